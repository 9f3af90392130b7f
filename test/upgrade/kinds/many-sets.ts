import { leaveFile } from '../../../src/practice/sandbox/partner-responder.js';
import { interchange, set } from '../../edi/trading.js';
import type { Kind } from '../kind.js';
import { operationsOf } from '../scene.js';
import { route } from '../site.js';

const STATES = operationsOf('sets', 'ledger_invoice');

export const manySets: Kind = {
  behaviour: "a 997 settles each member of a batch's X12 file by its own set",
  since: '0.2.0',
  routes: [
    route(
      'sets',
      'channel:sets?ledger=invoices&batchSize=2&batchWait=1h',
      { to: 'jsonata:sets.jsonata?inputType=JsonString' },
      { to: 'edi:shipper' },
    ),
  ],
  files: {
    'sets.jsonata': '[$.{"set": "990", "header": {"scac": "PAQX", "shipmentId": id, "date": "2026-02-03"}}]',
  },

  async leave({ store }) {
    for (const id of ['e1', 'e2']) await store({ ledger: 'invoices', id, event: 'issued', channels: 'sets' });
  },
  left: { [STATES]: ['e1 aceptada', 'e2 aceptada'], 'SELECT count(*) FROM edi_conjunto': ['2'] },

  async finish({ partner, reaches }) {
    const verdicts = set('997', 1, 'AK1*GF*1~AK2*990*0001~AK5*A~AK2*990*0002~AK5*R*5~AK9*P*2*2*1');
    leaveFile(partner.salida, 'verdicts.edi', interchange(90, [verdicts], { group: 'FA' }));
    await reaches(STATES, 'e1 confirmada', 'e2 rechazada');
    expect(partner.effects().filter(({ name }) => name.startsWith('990'))).toHaveLength(1);
  },
  records: ['SELECT envio, posicion, control, operacion FROM edi_conjunto'],
};

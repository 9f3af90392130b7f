import type { Kind } from '../kind.js';
import { operationsOf } from '../scene.js';
import { channel } from '../site.js';

const STATES = operationsOf('spent');

export const stoppedBatch: Kind = {
  behaviour: 'a batch that ran out of attempts goes whole, under its key, when one member is retried',
  since: '0.2.0',
  routes: [channel('spent', '&batchSize=2&batchWait=1h&retryAttempts=1')],

  async leave({ site, store }) {
    site.answers.spent = () => 500;
    for (const id of ['d1', 'd2']) await store({ id, channels: 'spent' });
  },
  left: { [STATES]: ['d1 conciliacion_pendiente', 'd2 conciliacion_pendiente'] },

  async finish({ site, sql, ask, reaches }) {
    const [{ llave }] = await sql("SELECT llave FROM lote WHERE canal = 'spent'");
    const [{ id }] = await sql("SELECT id FROM operacion WHERE orden = 'd2'");
    await ask(`/api/operations/${id}/retry?ledger=orders`);
    await reaches(STATES, 'd1 aceptada', 'd2 aceptada');
    expect(site.keys('spent')).toEqual([llave]);
    expect(site.bodies('spent')).toMatchObject([[{ id: 'd1' }, { id: 'd2' }]]);
  },
};

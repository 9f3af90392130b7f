import { until } from '../../support/until.js';
import type { Kind } from '../kind.js';
import { operationsOf } from '../scene.js';
import { channel, type Call } from '../site.js';

const hasBadMember = ({ body }: Call) => body.includes('"n4"');

export const narrowedBatch: Kind = {
  behaviour: 'a refused batch goes on being halved until its bad member is alone',
  since: '0.2.0',
  // With one batch at a time, the half that has the bad member waits behind the unanswered one.
  routes: [channel('picky', '&batchSize=4&batchWait=1h&concurrency=1')],

  async leave({ site, store }) {
    site.answers.picky = (call) => (hasBadMember(call) ? 422 : 'silence');
    for (const id of ['n1', 'n2', 'n3', 'n4']) await store({ id, channels: 'picky' });
    await until(() => site.calls('picky').length === 1);
  },
  left: {
    "SELECT estado, jsonb_array_length(miembros) FROM lote WHERE canal = 'picky' ORDER BY id": [
      'cerrado 4',
      'enviando 2',
      'pendiente 2',
    ],
  },

  async restore({ site }) {
    site.answers.picky = (call) => (hasBadMember(call) ? 422 : undefined);
  },
  async finish({ site, reaches }) {
    await reaches(operationsOf('picky'), 'n1 aceptada', 'n2 aceptada', 'n3 aceptada', 'n4 rechazada');
    const members = site.bodies('picky').map((bodies) => bodies.map(({ id }) => id).join());
    expect(members.toSorted()).toEqual(['n1,n2', 'n1,n2', 'n3']);
    expect(site.keys('picky')[members.lastIndexOf('n1,n2')]).toBe(site.keys('picky')[0]);
  },
};

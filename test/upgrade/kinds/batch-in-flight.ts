import { until } from '../../support/until.js';
import type { Kind } from '../kind.js';
import { operationsOf } from '../scene.js';
import { channel } from '../site.js';

export const batchInFlight: Kind = {
  behaviour: 'a batch in flight goes again under its key, and one that was gathering fills up',
  since: '0.2.0',
  routes: [channel('bulk', '&batchSize=2&batchWait=1h')],

  async leave({ site, store }) {
    site.answers.bulk = () => 'silence';
    for (const id of ['b1', 'b2', 'b3']) await store({ id, channels: 'bulk' });
    await until(() => site.calls('bulk').length === 1);
  },
  left: { "SELECT estado, jsonb_array_length(miembros) FROM lote WHERE canal = 'bulk'": ['enviando 2'] },

  async finish({ site, store, reaches }) {
    await reaches(operationsOf('bulk'), 'b1 aceptada', 'b2 aceptada', 'b3 pendiente');
    await store({ id: 'b4', channels: 'bulk' });
    await reaches(operationsOf('bulk'), 'b1 aceptada', 'b2 aceptada', 'b3 aceptada', 'b4 aceptada');
    expect(site.bodies('bulk').map((members) => members.map(({ id }) => id).join())).toEqual([
      'b1,b2',
      'b1,b2',
      'b3,b4',
    ]);
    const [first, again, next] = site.calls('bulk');
    expect([again.key, again.body]).toEqual([first.key, first.body]);
    expect(next.key).not.toBe(first.key);
  },
  records: ['SELECT id, canal, llave, miembros FROM lote'],
};

import type { Kind } from '../kind.js';
import { route, toSite } from '../site.js';

export const seenKeys: Kind = {
  behaviour: 'an idempotent consumer still knows the keys that it has seen',
  since: '0.2.0',
  routes: [
    { beans: [{ name: 'seen', type: 'arriero.PostgresIdempotentRepository' }] },
    route('form', 'inbound:/form?verify=none', {
      idempotentConsumer: { jsonpath: '$.id', idempotentRepository: 'seen', steps: [toSite('form')] },
    }),
  ],

  async leave({ post }) {
    await post('form', { id: 'old' });
  },
  left: { 'SELECT ambito FROM clave_vista WHERE titular IS NULL': ['seen'] },

  async finish({ site, post }) {
    for (const id of ['old', 'new']) await post('form', { id });
    expect(site.bodies('form')).toEqual([{ id: 'old' }, { id: 'new' }]);
  },
};

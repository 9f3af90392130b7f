import type { Kind } from '../kind.js';
import { channel } from '../site.js';

export const search: Kind = {
  behaviour: 'the search index finds an order by a field of its body',
  since: '0.2.0',
  routes: [channel('found')],

  async leave({ store }) {
    await store({ id: 's1', channels: 'found', note: 'Ñandú' });
  },
  left: { "SELECT campo FROM busqueda WHERE orden = 's1'": ['note'] },

  async finish({ admin }) {
    const { items } = await admin.get(`/api/orders?ledger=orders&q=${encodeURIComponent('ñANDÚ')}`);
    expect(items).toMatchObject([{ orden: 's1' }]);
  },
  records: ['SELECT * FROM busqueda'],
};

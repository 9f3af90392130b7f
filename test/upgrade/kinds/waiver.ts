import type { Kind } from '../kind.js';
import { channel } from '../site.js';

const STATES = "SELECT momento, estado FROM operacion WHERE orden = 'w1' ORDER BY momento";

export const waiver: Kind = {
  behaviour: 'an order still does not wait for a waived moment, nor send it when it comes',
  since: '0.2.0',
  routes: [channel('waived')],

  async leave({ store, ask }) {
    await store({ id: 'w1', channels: 'waived' });
    await ask('/api/orders/w1/moments/embarcada/skip?ledger=orders');
  },
  left: {
    "SELECT estado FROM operacion WHERE orden = 'w1' AND momento = 'creada'": ['aceptada'],
    "SELECT accion, momento FROM decision WHERE orden = 'w1'": ['waive embarcada'],
  },

  async finish({ site, store, reaches }) {
    for (const event of ['entregada', 'embarcada']) await store({ id: 'w1', event, channels: 'waived' });
    await reaches(STATES, 'creada aceptada', 'embarcada omitida', 'entregada aceptada');
    expect(site.keys('waived')).toEqual(['orden-w1-creada', 'orden-w1-entregada']);
  },
};

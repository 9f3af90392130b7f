import { ANA } from '../../admin/admin-client.js';
import type { Kind } from '../kind.js';
import { operationsOf } from '../scene.js';
import { channel } from '../site.js';

export const movedChannel: Kind = {
  behaviour: "a channel that was moved hands its work, and its orders' later moments, to its successor",
  since: '0.2.0',
  routes: [channel('successor')],

  earlier: { routes: [channel('retired')] },
  async begin({ store, ask }) {
    await ask('/api/channels/retired/pause?ledger=orders');
    await store({ id: 'm1', channels: 'retired' });
  },
  async leave({ ask }) {
    await ask('/api/channels/successor/pause?ledger=orders');
    await ask('/api/channels/retired/move?ledger=orders', { ...ANA, to: 'successor' });
  },
  left: {
    'SELECT canal, sucesor FROM canal WHERE sucesor IS NOT NULL': ['retired successor'],
    [operationsOf('successor')]: ['m1 pendiente'],
  },

  async finish({ site, store, ask, reaches }) {
    await ask('/api/channels/successor/resume?ledger=orders');
    await store({ id: 'm1', event: 'embarcada', channels: 'successor' });
    await reaches(operationsOf('successor'), 'm1 aceptada', 'm1 aceptada');
    expect(site.keys('successor')).toEqual(['orden-m1-creada', 'orden-m1-embarcada']);
  },
};

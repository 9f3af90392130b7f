import type { Kind } from '../kind.js';
import { route, toSite } from '../site.js';

const EXECUTIONS = '/api/workflows/listener/executions';

export const codeAwaitingSignal: Kind = {
  behaviour: 'a function gets the signal that it waited for, and another the signal that was kept for it',
  since: '0.2.0',
  routes: [route('listener', 'direct:listener', toSite('listener'))],

  async leave({ ask }) {
    await ask(EXECUTIONS, { name: 'waiting', input: {} });
    await ask(`${EXECUTIONS}/unborn/signals/answer`, { says: 'early' });
  },
  left: {
    "SELECT tipo FROM suceso JOIN ejecucion e ON e.id = ejecucion WHERE nombre = 'waiting' ORDER BY n DESC LIMIT 1":
      ['SignalAwaited'],
    'SELECT count(*) FROM senal': ['1'],
  },

  async finish({ site, ask, reaches }) {
    const states = "SELECT estado FROM ejecucion WHERE flujo = 'listener'";
    await ask(`${EXECUTIONS}/waiting/signals/answer`, { says: 'late' });
    await reaches(states, 'SUCCEEDED');
    await ask(EXECUTIONS, { name: 'unborn', input: {} });
    await reaches(states, 'SUCCEEDED', 'SUCCEEDED');
    expect(site.bodies('listener')).toEqual([
      { name: 'waiting', answer: { says: 'late' } },
      { name: 'unborn', answer: { says: 'early' } },
    ]);
  },
};

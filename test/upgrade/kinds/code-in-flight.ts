import { until } from '../../support/until.js';
import type { Kind } from '../kind.js';
import { route, toSite } from '../site.js';

export const codeInFlight: Kind = {
  behaviour: "a function's step that was cut short runs again under its key",
  since: '0.2.0',
  routes: [route('caller', 'direct:caller', toSite('caller'))],

  async leave({ site, ask }) {
    site.answers.caller = () => 'silence';
    await ask('/api/workflows/caller/executions', { name: 'one', input: { total: 7 } });
    await until(() => site.calls('caller').length === 1);
  },
  left: { "SELECT count(*) FROM paso WHERE flujo = 'caller'": ['1'] },

  async finish({ site, reaches }) {
    await reaches("SELECT estado FROM ejecucion WHERE flujo = 'caller'", 'SUCCEEDED');
    const [key] = site.keys('caller');
    expect(site.keys('caller')).toEqual([expect.any(String), key]);
    expect(site.bodies('caller')).toEqual([{ total: 7 }, { total: 7 }]);
  },
};

import { until } from '../../support/until.js';
import type { Kind } from '../kind.js';
import { route, toSite } from '../site.js';

const EXECUTIONS = '/api/workflows/sleeper/executions';

export const codeAsleep: Kind = {
  behaviour: 'a function wakes from its sleep with the version and the random number that it had',
  since: '0.2.0',
  routes: [route('sleeper', 'direct:sleeper', toSite('sleeper'))],

  async leave({ ask }) {
    await ask(EXECUTIONS, { name: 'one', input: {} });
  },
  left: { "SELECT count(*) FROM paso WHERE flujo = 'sleeper' AND vence > now() + '13 days'": ['1'] },

  async finish({ site, admin, sql }) {
    expect(await admin.get(`${EXECUTIONS}/one`)).toMatchObject({ status: 'RUNNING', at: ['Pause'] });
    await sql("UPDATE paso SET vence = now() WHERE flujo = 'sleeper'");
    await until(async () =>
      expect(await admin.get(`${EXECUTIONS}/one`)).toMatchObject({ status: 'SUCCEEDED', output: 1 }),
    );
    const [{ drawn }] = site.bodies('sleeper');
    expect(site.bodies('sleeper')).toEqual([
      { step: 'charge', drawn: expect.any(Number) },
      { step: 'ship', drawn },
    ]);
  },
};

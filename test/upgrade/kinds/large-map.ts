import { until } from '../../support/until.js';
import type { Kind, Scene } from '../kind.js';
import { route, toSite } from '../site.js';

const EXECUTIONS = '/api/workflows/each/executions';
const ITEMS = Array.from({ length: 12 }, (_, n) => n);
/** It is long enough to be stored as a part of its own. */
const LABEL = 'a long value, '.repeat(200);
const ASLEEP = "flujo LIKE 'each%' AND tarea IS NULL AND vence BETWEEN now() + '1 hour' AND now() + '1 day'";

const ASK = {
  Type: 'Task',
  Resource: 'direct:item.waitForTaskToken',
  Arguments: { n: '{% $states.input %}', token: '{% $states.context.Task.Token %}' },
  Next: 'Pause',
};
const PAUSE = { Type: 'Wait', Seconds: '{% $states.input = 10 ? 86400 : 0 %}', End: true };
const WORKFLOW = {
  QueryLanguage: 'JSONata',
  StartAt: 'Note',
  States: {
    Note: { Type: 'Pass', Assign: { label: '{% $states.input.label %}' }, Next: 'Each' },
    Each: {
      Type: 'Map',
      Items: '{% $states.input.items %}',
      MaxConcurrency: 9,
      ItemProcessor: { StartAt: 'Ask', States: { Ask: ASK, Pause: PAUSE } },
      Output: { label: '{% $label %}', results: '{% $states.result %}' },
      End: true,
    },
  },
};

async function answer({ site, ask }: Scene, n: number) {
  const { token } = await until(() => site.bodies('item').find((body) => body.n === n) ?? false);
  await ask('/api/workflows/answers', { token, output: n * 10 });
}

export const largeMap: Kind = {
  behaviour:
    'a Map in parts keeps its results and variables, takes its old tokens, and starts its other items',
  since: '0.2.0',
  routes: [route('item', 'direct:item', toSite('item'))],
  files: { 'each.asl.json': JSON.stringify(WORKFLOW) },

  // One item is done, one is asleep, eight wait for their answers, and two have not started.
  async leave(scene) {
    await scene.ask(EXECUTIONS, { name: 'one', input: { label: LABEL, items: ITEMS } });
    await scene.reaches("SELECT count(*) FROM suceso WHERE tipo = 'TaskSubmitted'", '9');
    for (const n of [0, 1]) await answer(scene, n);
  },
  left: {
    [`SELECT count(*) FROM paso WHERE ${ASLEEP}`]: ['1'],
    "SELECT count(*) FROM suceso WHERE tipo = 'TaskSubmitted'": ['10'],
    [`SELECT count(*) FROM pieza WHERE contenido::text = '"${LABEL}"'`]: ['1'],
  },

  async finish(scene) {
    const { site, admin, sql, reaches } = scene;
    await sql(`UPDATE paso SET vence = now() WHERE ${ASLEEP}`);
    for (const n of ITEMS.slice(2)) await answer(scene, n);
    await reaches("SELECT estado FROM ejecucion WHERE flujo = 'each'", 'SUCCEEDED');
    expect((await admin.get(`${EXECUTIONS}/one`)).output).toEqual({
      label: LABEL,
      results: ITEMS.map((n) => n * 10),
    });
    expect(
      site
        .bodies('item')
        .map(({ n }) => n)
        .sort((a, b) => a - b),
    ).toEqual(ITEMS);
  },
};

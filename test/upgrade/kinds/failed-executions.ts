import type { Kind } from '../kind.js';
import { route, toSite } from '../site.js';

/** The first is a graph, and the second a function. */
const WORKFLOWS = ['refused-graph', 'refused-code'];
const STATES = "SELECT estado FROM ejecucion WHERE flujo LIKE 'refused-%'";
const task = (step: string) => ({ Type: 'Task', Resource: 'direct:refused', Parameters: { step } });
const GRAPH = {
  StartAt: 'Charge',
  States: { Charge: { ...task('graph charge'), Next: 'Ship' }, Ship: { ...task('graph ship'), End: true } },
};

export const failedExecutions: Kind = {
  behaviour: 'an execution that failed is retried from the step that failed, as a graph or as a function',
  since: '0.2.0',
  routes: [route('refused', 'direct:refused', toSite('refused'))],
  files: { 'refused-graph.asl.json': JSON.stringify(GRAPH) },

  async leave({ site, ask }) {
    site.answers.refused = ({ body }) => (body.includes('ship') ? 422 : undefined);
    for (const name of WORKFLOWS) await ask(`/api/workflows/${name}/executions`, { name: 'one', input: {} });
  },
  left: { [STATES]: ['FAILED', 'FAILED'] },

  async finish({ site, ask, reaches }) {
    for (const name of WORKFLOWS) await ask(`/api/workflows/${name}/executions/one/retry`);
    await reaches(STATES, 'SUCCEEDED', 'SUCCEEDED');
    const steps = site.bodies('refused').map(({ step }) => step);
    expect(steps.sort()).toEqual(['code charge', 'code ship', 'graph charge', 'graph ship']);
  },
};

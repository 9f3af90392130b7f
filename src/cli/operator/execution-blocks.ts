import { stringifyJson } from '../../engine/json.js';
import type { ExecutionView } from '../../workflows/workflows.js';
import type { Wire } from './admin-client.js';
import { excerpt, table, time, type Block } from './blocks.js';

type Execution = Wire<ExecutionView>;

export function standing({ workflow, name, status, at }: Execution): string {
  return `Execution ${name} of ${workflow}: ${status}${at.length > 0 ? ` at ${at.join(', ')}` : ''}`;
}

/** The graph as a list: each state, how far the execution got in it, and where it leads. */
function states({ graph, history, at, status }: Execution): Block {
  const visited = new Set(history.map(({ state }) => state));
  const markOf = (id: string): string => {
    if (!at.includes(id)) return visited.has(id) ? 'visited' : '';
    return { RUNNING: 'current', ABORTED: 'stopped' }[status as string] ?? 'failed';
  };
  return table(graph.nodes, {
    state: ({ id }) => id,
    type: ({ kind }) => kind,
    mark: ({ id }) => markOf(id),
    next: ({ id }) =>
      [...new Set(graph.edges.filter(({ from }) => from === id).map(({ to }) => to))].join(', '),
  });
}

export function executionBlocks(execution: Execution): Block[] {
  const { status, version, started, ended, wakes, input, output, error, cause, history } = execution;
  return [
    standing(execution),
    `Started at ${time(started)}, on version ${version.slice(0, 12)}`,
    ...(ended === null ? [] : [`Ended at ${time(ended)}`]),
    ...(wakes === null ? [] : [`Wakes at ${time(wakes)}`]),
    `Input: ${stringifyJson(input)}`,
    ...(status === 'SUCCEEDED' ? [`Output: ${stringifyJson(output)}`] : []),
    ...(error === null ? [] : [`Error: ${error}${cause ? `: ${cause}` : ''}`]),
    '',
    states(execution),
    '',
    table(history, {
      n: ({ n }) => n,
      time: (entry) => time(entry.time),
      event: ({ type }) => type,
      state: ({ state }) => state,
      details: ({ details }) => details && excerpt(stringifyJson(details)),
    }),
  ];
}

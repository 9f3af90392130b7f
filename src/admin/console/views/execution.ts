import { get } from '../api.js';
import { h, type Child } from '../dom.js';
import { ago, clock, NOTHING, termBadge, type Tone } from '../format.js';
import { drawGraph } from '../graph.js';
import { say } from '../language.js';
import { href, type View } from '../navigation.js';
import { card, code, disclosure, facts, heading, table } from '../parts.js';
import { Reveal } from '../reveal.js';
import type { Execution, HistoryEntry, Page, Workflow } from '../shapes.js';
import { executionActions } from './execution-actions.js';

const FAILURES = ['StateFailed', 'ErrorCaught'];

function markOf(state: string, { at, status, history }: Execution): [Tone, string] | undefined {
  const failed: [Tone, string] = ['bad', say('failed', 'falló')];
  const stopped: [Tone, string] = ['warn', say('stopped', 'detenido')];
  if (at.includes(state)) {
    if (status === 'RUNNING') return ['busy', say('current', 'actual')];
    return status === 'ABORTED' ? stopped : failed;
  }
  const own = history.filter((entry) => entry.state === state).map(({ type }) => type);
  // A caught error is followed by the state's exit.
  const last = own.at(-1) === 'StateExited' && own.at(-2) === 'ErrorCaught' ? own.at(-2) : own.at(-1);
  if (last === undefined) return undefined;
  if (last === 'StateCancelled') return stopped;
  return FAILURES.includes(last) ? failed : ['good', say('visited', 'visitado')];
}

/** Each mark is a word as well as a colour. */
function markedGraph(execution: Execution): Child {
  const { nodes, edges } = execution.graph;
  const marks = new Map(nodes.map(({ id }) => [id, markOf(id, execution)]));
  const marked = nodes.map((node) => {
    const word = marks.get(node.id)?.[1];
    return word === undefined ? node : { ...node, kind: `${node.kind} · ${word}` };
  });
  return drawGraph({ nodes: marked, edges }, execution.workflow, ({ id }) => marks.get(id)?.[0] ?? '');
}

function details({ n, details: fields }: HistoryEntry): Child {
  if (!fields) return null;
  const gist = [fields.error, fields.name, fields.resource, fields.until].find(
    (one) => typeof one === 'string',
  );
  return disclosure(String(n), gist ?? Object.keys(fields).join(', '), code(fields));
}

function historyCard({ history }: Execution): Child {
  const rows = table(history, ({ n }) => n, [
    ['#', ({ n }) => n, 'number'],
    [say('When', 'Cuándo'), ({ time }) => clock(time)],
    [say('Event', 'Evento'), ({ type }) => h('code', {}, type)],
    [say('State', 'Estado'), ({ state }) => state],
    [say('Details', 'Detalles'), details, 'wide'],
  ]);
  return card(say('History', 'Historial'), rows);
}

export function executionView(workflow: string, name: string): View {
  const path = ['workflows', workflow, 'executions', name];
  const reveal = new Reveal<Execution>(path);
  let signals: string[] | undefined;
  return async () => {
    const execution = await get<Execution>(path);
    signals ??= (await get<Page<Workflow>>(['workflows'])).items.find(
      (each) => each.name === workflow,
    )?.signals;
    return () => {
      // What was revealed stays so, and what has happened since is masked.
      const revealed = new Map(reveal.shown?.history.map((entry) => [entry.n, entry]));
      const history = execution.history.map((entry) => revealed.get(entry.n) ?? entry);
      const isCurrent = revealed.has(history.at(-1)?.n ?? 0);
      const { status, error, cause, output } = (isCurrent ? reveal.shown : undefined) ?? execution;
      const back = h('a', { href: href(['workflows', workflow]) }, workflow);
      return [
        heading(
          name,
          [termBadge(status), ' ', back],
          reveal.button(),
          executionActions(path, status, signals ?? []),
        ),
        error !== null && h('p', { class: 'notice bad' }, cause ? `${error}: ${cause}` : error),
        facts([
          [say('Started', 'Inicio'), ago(execution.started)],
          [say('Ended', 'Fin'), ago(execution.ended)],
          [say('Wakes', 'Despierta'), ago(execution.wakes)],
          [say('At', 'En'), execution.at.join(', ') || NOTHING],
          [say('Version', 'Versión'), h('code', {}, execution.version.slice(0, 12))],
        ]),
        card(say('States', 'Estados'), markedGraph(execution)),
        card(say('Data', 'Datos'), [
          disclosure('input', say('Input', 'Entrada'), code((reveal.shown ?? execution).input)),
          status === 'SUCCEEDED' && disclosure('output', say('Output', 'Salida'), code(output)),
        ]),
        historyCard({ ...execution, history }),
      ];
    };
  };
}

import { get } from '../api.js';
import { h, type Child } from '../dom.js';
import { ago, count, term, termBadge } from '../format.js';
import { drawGraph } from '../graph.js';
import { say } from '../language.js';
import { href, type Place, type Section, type View } from '../navigation.js';
import { card, choice, empty, heading, pager, table, type Column } from '../parts.js';
import type { ExecutionSummary, Page, Status, Workflow } from '../shapes.js';
import { executionView } from './execution.js';

const STATUSES: Status[] = ['RUNNING', 'FAILED', 'TIMED_OUT', 'ABORTED', 'SUCCEEDED'];

function workflowTable(rows: Workflow[]): Child {
  if (rows.length === 0) {
    return empty(
      say('No workflows', 'No hay flujos'),
      say(
        'No *.asl.yaml or *.asl.json file is loaded.',
        'No se cargó ningún archivo *.asl.yaml ni *.asl.json.',
      ),
    );
  }
  const counts = STATUSES.map((status): Column<Workflow> => [
    term(status),
    (row) => count(row.counts[status]),
    'number',
  ]);
  return table(rows, (row) => row.name, [
    [say('Workflow', 'Flujo'), ({ name }) => h('a', { href: href(['workflows', name]) }, name), 'wide'],
    ...counts,
  ]);
}

function executionTable(rows: ExecutionSummary[]): Child {
  if (rows.length === 0) {
    return empty(
      say('No executions here', 'No hay ejecuciones aquí'),
      say('A route, the API or the command line starts one.', 'Las inicia una ruta, la API o la terminal.'),
    );
  }
  return table(rows, (row) => row.id, [
    [
      say('Name', 'Nombre'),
      ({ workflow, name }) => h('a', { href: href(['workflows', workflow, name]) }, name),
    ],
    [say('Status', 'Situación'), (row) => termBadge(row.status)],
    [say('At', 'En'), (row) => row.at.join(', ')],
    ['Error', (row) => row.error, 'wide'],
    [say('Started', 'Inicio'), (row) => ago(row.started), 'number'],
    [say('Ended', 'Fin'), (row) => ago(row.ended), 'number'],
  ]);
}

const listView: View = async () => {
  const { items } = await get<Page<Workflow>>(['workflows']);
  return () => [
    heading(workflows.label(), say('Executions by status.', 'Ejecuciones por situación.')),
    h('div', { class: 'card' }, workflowTable(items)),
  ];
};

function workflowView(place: Place, name: string): View {
  let loaded: Workflow | undefined;
  return async () => {
    const { status, cursor } = place.query;
    const page = await get<Page<ExecutionSummary>>(['workflows', name, 'executions'], {
      status,
      cursor,
      limit: 50,
    });
    loaded ??= (await get<Page<Workflow>>(['workflows'])).items.find((each) => each.name === name);
    return () => [
      heading(
        name,
        say('Its executions, newest first.', 'Sus ejecuciones, desde la más reciente.'),
        choice(place, 'status', say('Status', 'Situación'), [
          ['', say('All', 'Todas')],
          ...STATUSES.map((each): [string, string] => [each, term(each)]),
        ]),
      ),
      h('div', { class: 'card' }, executionTable(page.items), pager(place, page)),
      loaded && card(say('States', 'Estados'), drawGraph(loaded.graph, name)),
    ];
  };
}

export const workflows: Section = {
  name: 'workflows',
  label: () => say('Workflows', 'Flujos'),
  icon: 'M4 2h8M4 14h8M5 2v2.5L8 8l3-3.5V2M5 14v-2.5L8 8l3 3.5V14',
  open(place) {
    const [workflow, name] = place.parts;
    if (workflow === undefined) return listView;
    return name === undefined ? workflowView(place, workflow) : executionView(workflow, name);
  },
};

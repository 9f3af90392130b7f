import { get } from '../api.js';
import { h, type Child } from '../dom.js';
import { ago, count, duration } from '../format.js';
import { say } from '../language.js';
import { href, type Section, type View } from '../navigation.js';
import { empty, heading, table } from '../parts.js';
import type { Page, Route } from '../shapes.js';
import { routeState, routeView } from './route.js';

function list(rows: Route[]): Child {
  if (rows.length === 0)
    return empty(
      say('No routes', 'No hay rutas'),
      say('No route file is loaded.', 'No se cargó ningún archivo de rutas.'),
    );
  return table(rows, (row) => row.id, [
    [say('Route', 'Ruta'), (row) => h('a', { href: href(['routes', row.id]) }, row.id)],
    [say('From', 'Desde'), (row) => h('code', {}, row.from), 'wide'],
    [say('State', 'Estado'), routeState],
    [say('Runs', 'Ejecuciones'), (row) => count(row.counts.total), 'number'],
    [say('Failed', 'Fallidas'), (row) => count(row.counts.failed), 'number'],
    [say('In flight', 'En curso'), (row) => count(row.counts.inFlight), 'number'],
    [say('Mean', 'Media'), (row) => duration(row.counts.total > 0 ? row.counts.meanMs : null), 'number'],
    [say('Next run', 'Próxima'), (row) => ago(row.nextRuns[0]), 'number'],
  ]);
}

const listView: View = async () => {
  const { items } = await get<Page<Route>>(['routes']);
  return () => [
    heading(
      routes.label(),
      say(
        'Counts are this replica’s, since it started.',
        'Las cuentas son de esta réplica, desde que arrancó.',
      ),
    ),
    h('div', { class: 'card' }, list(items)),
  ];
};

export const routes: Section = {
  name: 'routes',
  label: () => say('Routes', 'Rutas'),
  icon: 'M6 2h4v3H6zM2 11h4v3H2zM10 11h4v3h-4zM8 5v3M4 11V8h8v3',
  open: ({ parts: [id] }) => (id ? routeView(id) : listView),
};

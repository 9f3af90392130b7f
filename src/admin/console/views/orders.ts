import { get } from '../api.js';
import { h, type Child } from '../dom.js';
import { ago, termBadge } from '../format.js';
import { say } from '../language.js';
import type { Place, Section, View } from '../navigation.js';
import { empty, heading, orderLink, pager, table } from '../parts.js';
import type { Operation, Page } from '../shapes.js';
import { orderView } from './order.js';

function list(rows: Operation[]): Child {
  if (rows.length === 0) {
    return empty(
      say('No orders yet', 'Aún no hay órdenes'),
      say(
        'One shows here once a channel is owed a message.',
        'Aparecen cuando se le debe un mensaje a un canal.',
      ),
    );
  }
  return table(rows, (row) => row.id, [
    [say('Order', 'Orden'), (row) => orderLink(row.orden)],
    [say('Moment', 'Momento'), (row) => row.momento],
    [say('Channel', 'Canal'), (row) => row.canal],
    [say('State', 'Estado'), (row) => termBadge(row.estado)],
    [say('Owed since', 'Se debe desde'), (row) => ago(row.desde), 'number'],
  ]);
}

function listView(place: Place): View {
  return async () => {
    const page = await get<Page<Operation>>(['operations'], { cursor: place.query.cursor, limit: 50 });
    return () => [
      heading(
        orders.label(),
        say(
          'The latest deliveries. Press / to find any order by its number.',
          'Las últimas entregas. Pulsa / para buscar cualquier orden por su número.',
        ),
      ),
      h('div', { class: 'card' }, list(page.items), pager(place, page)),
    ];
  };
}

export const orders: Section = {
  name: 'orders',
  label: () => say('Orders', 'Órdenes'),
  icon: 'M8 1.8 13.5 5v6L8 14.2 2.5 11V5zM2.5 5 8 8l5.5-3M8 8v6.2',
  open: (place) => (place.parts[0] ? orderView(place.parts[0]) : listView(place)),
};

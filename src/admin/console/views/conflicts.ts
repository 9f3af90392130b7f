import { get } from '../api.js';
import { h, type Child } from '../dom.js';
import { ago, count, termBadge } from '../format.js';
import { say } from '../language.js';
import { href, type Place, type Section, type View } from '../navigation.js';
import { choice, empty, heading, orderLink, pager, table } from '../parts.js';
import type { Conflict, Page } from '../shapes.js';
import { conflictView } from './conflict.js';

const FIELDS_LISTED = 5;

function fields({ campos }: Conflict): Child {
  const more = campos.length - FIELDS_LISTED;
  return h('code', {}, campos.slice(0, FIELDS_LISTED).join(', '), more > 0 && ` +${more}`);
}

function list(rows: Conflict[]): Child {
  if (rows.length === 0) {
    return empty(
      say('No conflicts here', 'No hay conflictos aquí'),
      say(
        'A message with a known key and other content waits here for a decision.',
        'Un mensaje con una llave conocida y otro contenido espera aquí una decisión.',
      ),
    );
  }
  return table(rows, (row) => row.id, [
    [say('Key', 'Llave'), (row) => h('a', { href: href(['conflicts', row.id]) }, row.llave)],
    [say('State', 'Estado'), (row) => termBadge(row.decision ?? 'open')],
    [say('Fields that differ', 'Campos que difieren'), fields, 'wide'],
    [say('Order', 'Orden'), (row) => orderLink(row.orden)],
    [say('Times seen', 'Veces'), (row) => count(row.veces), 'number'],
    [say('Received', 'Recibido'), (row) => ago(row.recibido), 'number'],
  ]);
}

function listView(place: Place): View {
  return async () => {
    const { state, cursor } = place.query;
    const page = await get<Page<Conflict>>(['conflicts'], { state, cursor, limit: 25 });
    return () => [
      heading(
        conflicts.label(),
        say('The same key came with other content.', 'La misma llave llegó con otro contenido.'),
        choice(place, 'state', say('State', 'Estado'), [
          ['open', say('Open', 'Abiertos')],
          ['resolved', say('Decided', 'Decididos')],
          ['all', say('All', 'Todos')],
        ]),
      ),
      h('div', { class: 'card' }, list(page.items), pager(place, page)),
    ];
  };
}

export const conflicts: Section = {
  name: 'conflicts',
  label: () => say('Conflicts', 'Conflictos'),
  icon: 'M2.5 6h11M2.5 10h11M10.5 2.5l-5 11',
  waiting: (attention) => attention.conflictos,
  open: (place) => (place.parts[0] ? conflictView(place.parts[0]) : listView(place)),
};

import { get } from '../api.js';
import { h, type Child } from '../dom.js';
import { clock, count, NOTHING, term, termBadge } from '../format.js';
import { say } from '../language.js';
import { varied, type Place, type Section } from '../navigation.js';
import { choice, empty, heading, pager, table } from '../parts.js';
import type { Page, Reception } from '../shapes.js';

const RESULTS = ['accepted', 'repeat', 'conflict', 'bad signature', 'stale', 'refused'];

function list(place: Place, rows: Reception[]): Child {
  if (rows.length === 0) {
    return empty(
      say('No requests here', 'No hay solicitudes aquí'),
      say(
        'Requests to inbound: doors show within seconds.',
        'Las solicitudes a puertas inbound: aparecen en segundos.',
      ),
    );
  }
  return table(rows, (row) => row.id, [
    [say('When', 'Cuándo'), (row) => clock(row.cuando)],
    [say('Door', 'Puerta'), (row) => h('a', { href: varied(place, { door: row.puerta }) }, row.puerta)],
    [say('Result', 'Resultado'), (row) => termBadge(row.resultado)],
    ['HTTP', (row) => row.codigo ?? NOTHING],
    [
      say('Event', 'Evento'),
      (row) => h('code', { class: 'clamp', title: row.evento }, row.evento ?? NOTHING),
    ],
    [say('Cause', 'Causa'), (row) => row.motivo, 'wide'],
    [say('Times', 'Veces'), (row) => count(row.veces), 'number'],
  ]);
}

export const intake: Section = {
  name: 'intake',
  label: () => say('Intake', 'Recepción'),
  icon: 'M8 2v7.5M5 6.5l3 3 3-3M2.5 10v3.5h11V10',
  open: (place) => async () => {
    const { result, door, cursor } = place.query;
    const page = await get<Page<Reception>>(['intake'], { result, door, cursor, limit: 50 });
    const doors = [...new Set(page.items.map(({ puerta }) => puerta))].sort();
    return () => [
      heading(
        intake.label(),
        say('What became of each request to a door.', 'Qué pasó con cada solicitud a una puerta.'),
        choice(place, 'result', say('Result', 'Resultado'), [
          ['', say('All', 'Todos')],
          ...RESULTS.map((each): [string, string] => [each, term(each)]),
        ]),
        choice(place, 'door', say('Door', 'Puerta'), [
          ['', say('All', 'Todas')],
          ...doors.map((each): [string, string] => [each, each]),
        ]),
      ),
      h('div', { class: 'card' }, list(place, page.items), pager(place, page)),
    ];
  },
};

import { get } from '../api.js';
import { messageChart } from '../chart.js';
import { h, type Child } from '../dom.js';
import { count, type Tone } from '../format.js';
import { say } from '../language.js';
import { href, type Section } from '../navigation.js';
import { card, choice, heading } from '../parts.js';
import type { Attention, Overview } from '../shapes.js';
import { channelTable } from './channels.js';

function needs(attention: Attention): Child {
  const inState = (state: string): string => href(['operations'], { state });
  const all: [keyof Attention, Tone, string, string][] = [
    ['conflictos', 'warn', say('Conflicts to decide', 'Conflictos por decidir'), href(['conflicts'])],
    ['rechazadas', 'bad', say('Rejected', 'Rechazadas'), inState('rechazada')],
    [
      'conciliacion_pendiente',
      'bad',
      say('Attempts spent', 'Intentos agotados'),
      inState('conciliacion_pendiente'),
    ],
    ['atrasadas', 'warn', say('Overdue', 'Atrasadas'), inState('estacionada,pendiente,enviando')],
    ['sin_orden', 'warn', say('Waiting for their order', 'Esperan su orden'), href(['orders'])],
    ['sin_acuse', 'warn', say('Not acknowledged', 'Sin acuse'), inState('aceptada')],
  ];
  const tiles = all
    .filter(([key]) => attention[key] > 0)
    .map(([key, tone, label, link]) =>
      h('a', { key, class: `tile ${tone}`, href: link }, h('strong', {}, count(attention[key])), ' ', label),
    );
  if (tiles.length === 0)
    return h(
      'p',
      { class: 'calm notice good' },
      say('Nothing needs a person.', 'Nada necesita a una persona.'),
    );
  return h(
    'section',
    { class: 'tiles', 'aria-label': say('Needs a person', 'Necesita a una persona') },
    tiles,
  );
}

export const overview: Section = {
  name: 'overview',
  label: () => say('Overview', 'Resumen'),
  icon: 'M2.5 13.5v-5M6.2 13.5v-11M9.8 13.5v-7M13.5 13.5v-9',
  open: (place) => async () => {
    const { atencion, mensajes, canales } = await get<Overview>(['overview'], {
      hours: place.query.hours ?? 24,
    });
    return () => [
      heading(
        overview.label(),
        say('What needs a person comes first.', 'Primero, lo que necesita a una persona.'),
      ),
      needs(atencion),
      card(
        say('Messages', 'Mensajes'),
        messageChart(mensajes),
        choice(place, 'hours', say('Period', 'Periodo'), [
          ['24', say('24 hours', '24 horas')],
          ['1', say('1 hour', '1 hora')],
          ['168', say('7 days', '7 días')],
        ]),
      ),
      card(say('Channels', 'Canales'), channelTable(canales)),
    ];
  },
};

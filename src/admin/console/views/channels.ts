import { get, post } from '../api.js';
import { decide } from '../decide.js';
import { h, type Child } from '../dom.js';
import { ago, badge, count, duration, NOTHING } from '../format.js';
import { say } from '../language.js';
import { href, type Section } from '../navigation.js';
import { button, empty, heading, table } from '../parts.js';
import type { Channel, Page } from '../shapes.js';

function switchButton({ canal, pausado, abierto_hasta }: Channel, action: 'pause' | 'resume'): Child {
  if (action === 'pause' ? pausado : !pausado && !abierto_hasta) return null;
  const [verb, consequence, done] =
    action === 'pause'
      ? [
          say('Pause', 'Pausar'),
          say(
            'No replica starts an attempt. Messages are still taken, and wait their turn.',
            'Ninguna réplica inicia intentos. Los mensajes se siguen recibiendo y esperan su turno.',
          ),
          say(`${canal} is paused.`, `${canal} está en pausa.`),
        ]
      : [
          say('Resume', 'Reanudar'),
          say(
            'What is waiting leaves now, and the breaker closes.',
            'Lo que espera sale ya, y el disyuntor se cierra.',
          ),
          say(`${canal} is running.`, `${canal} está activo.`),
        ];
  const title = `${verb} ${canal}`;
  const act = (author: object): Promise<string> => post(['channels', canal, action], author).then(() => done);
  return button(
    verb,
    () => decide({ title, consequence, verb, isReasonOptional: true, act }),
    'small',
    title,
  );
}

function tally(amount: number, channel: string, state?: string): Child {
  return amount === 0 ? '0' : h('a', { href: href(['operations'], { channel, state }) }, count(amount));
}

function breaker({ abierto_hasta }: Channel): Child {
  if (!abierto_hasta) return say('Closed', 'Cerrado');
  return [badge('bad', say('Open', 'Abierto')), ' ', ago(abierto_hasta)];
}

export function channelTable(rows: Channel[]): Child {
  if (rows.length === 0) {
    const how = say('A route from channel:NAME makes one.', 'Una ruta desde channel:NOMBRE crea uno.');
    return empty(say('No channels', 'No hay canales'), how);
  }
  return table(rows, (row) => row.canal, [
    [say('Channel', 'Canal'), (row) => h('strong', {}, row.canal)],
    [
      say('State', 'Estado'),
      (row) =>
        row.pausado ? badge('warn', say('Paused', 'En pausa')) : badge('good', say('Running', 'Activo')),
    ],
    [say('Breaker', 'Disyuntor'), breaker],
    [say('Backlog', 'En cola'), (row) => tally(row.pendientes, row.canal, 'pendiente,enviando'), 'number'],
    [say('Parked', 'Estacionadas'), (row) => tally(row.estacionadas, row.canal, 'estacionada'), 'number'],
    [say('Stopped', 'Detenidas'), (row) => tally(row.detenidas, row.canal), 'number'],
    [
      say('Oldest wait', 'Mayor espera'),
      (row) => (row.desde ? duration(Date.now() - Date.parse(row.desde)) : NOTHING),
      'number',
    ],
    [say('Latency p50', 'Latencia p50'), (row) => duration(row.latencia_ms?.p50), 'number'],
    ['p95', (row) => duration(row.latencia_ms?.p95), 'number'],
    ['', (row) => h('div', { class: 'actions' }, switchButton(row, 'pause'), switchButton(row, 'resume'))],
  ]);
}

export const channels: Section = {
  name: 'channels',
  label: () => say('Channels', 'Canales'),
  icon: 'M2 8h12M10.5 4.5 14 8l-3.5 3.5M2 4h4M2 12h4',
  open: () => async () => {
    const { items } = await get<Page<Channel>>(['channels']);
    return () => [
      heading(
        channels.label(),
        say('Each destination, and what it is owed.', 'Cada destino y lo que se le debe.'),
      ),
      h('div', { class: 'card' }, channelTable(items)),
    ];
  },
};

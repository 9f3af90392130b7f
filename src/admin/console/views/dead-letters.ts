import { get, post } from '../api.js';
import { decide, type Question } from '../decide.js';
import { h, type Child } from '../dom.js';
import { ago, count, term, termBadge } from '../format.js';
import { say } from '../language.js';
import type { Place, Section, View } from '../navigation.js';
import { button, choice, empty, field, filterBy, heading, orderLink, pager, table } from '../parts.js';
import type { Channel, Operation, Page } from '../shapes.js';
import { stage } from '../stage.js';
import { wordsOf, type Remedy } from './deliveries.js';

const DEAD = 'rechazada,conciliacion_pendiente';
const WAITING = 'estacionada,pendiente,enviando';
const STATES = ['rechazada', 'conciliacion_pendiente', 'pendiente', 'estacionada', 'omitida', 'aceptada'];

interface BulkStep {
  done: number;
  refused: number;
  next: string | null;
}

/** The API does a bounded page a call. Closing the dialog stops the work after the page in hand. */
function inBulk(remedy: Remedy, target: object, total: number): Question['act'] {
  return async (author, report, signal) => {
    let [done, refused] = [0, 0];
    let cursor: string | undefined;
    do {
      const step = await post<BulkStep>(['operations', remedy], { ...author, ...target, cursor });
      done += step.done;
      refused += step.refused;
      cursor = step.next ?? undefined;
      report(`${count(done + refused)} / ${count(total)}`);
    } while (cursor !== undefined && !signal.aborted);
    const verb = remedy === 'retry' ? say('Retried', 'Reintentadas') : say('Skipped', 'Omitidas');
    const rest = refused > 0 ? ` ${say('Did not apply', 'No aplicó')}: ${count(refused)}.` : '';
    return `${verb}: ${count(done)}.${rest}`;
  };
}

/** The address holds an instant; the box shows it in the browser's time zone. */
function timeFilter(place: Place, name: string, label: string): Child {
  const given = new Date(place.query[name] ?? NaN);
  const local = new Date(given.getTime() - given.getTimezoneOffset() * 60_000);
  const value = Number.isNaN(local.getTime()) ? '' : local.toISOString().slice(0, 16);
  const change = (event: Event): void => {
    const typed = (event.target as HTMLInputElement).value;
    filterBy(place, name, typed && new Date(typed).toISOString());
  };
  return field(label, h('input', { type: 'datetime-local', max: '9999-12-31T23:59', value, change }));
}

function filters(place: Place, channels: Channel[]): Child {
  return h(
    'div',
    { class: 'filters' },
    choice(place, 'state', say('State', 'Estado'), [
      [DEAD, say('Needs a person', 'Necesita a una persona')],
      [WAITING, say('Waiting', 'En espera')],
      ...STATES.map((state): [string, string] => [state, term(state)]),
    ]),
    choice(place, 'channel', say('Channel', 'Canal'), [
      ['', say('All', 'Todos')],
      ...channels.map(({ canal }): [string, string] => [canal, canal]),
    ]),
    timeFilter(place, 'since', say('Since', 'Desde')),
    timeFilter(place, 'until', say('Until', 'Hasta')),
  );
}

function tick(label: string, ids: number[], selected: Set<number>): Child {
  const checked = ids.every((id) => selected.has(id));
  const change = (): void => {
    for (const id of ids) selected[checked ? 'delete' : 'add'](id);
    stage.redraw();
  };
  return h('input', { type: 'checkbox', 'aria-label': label, checked, change });
}

function list(rows: Operation[], selected: Set<number>): Child {
  if (rows.length === 0) {
    const none = say('No operation matches these filters.', 'Ninguna operación coincide con estos filtros.');
    return empty(say('Nothing is stuck here', 'Nada está detenido aquí'), none);
  }
  const ids = rows.map(({ id }) => id);
  return table(rows, (row) => row.id, [
    [
      tick(say('Select this page', 'Seleccionar esta página'), ids, selected),
      (row) => tick(`${row.orden} ${row.momento} ${row.canal}`, [row.id], selected),
      'tight',
    ],
    [say('Order', 'Orden'), (row) => orderLink(row.orden)],
    [say('Moment', 'Momento'), (row) => row.momento],
    [say('Channel', 'Canal'), (row) => row.canal],
    [say('State', 'Estado'), (row) => termBadge(row.estado)],
    [say('Cause', 'Causa'), (row) => h('span', { class: 'clamp', title: row.motivo }, row.motivo), 'wide'],
    [say('Attempts', 'Intentos'), (row) => count(row.intentos), 'number'],
    [say('Owed since', 'Se debe desde'), (row) => ago(row.desde), 'number'],
  ]);
}

/** Acts on the ticked operations, or with none ticked on all that the filters match. */
function bulkButton(remedy: Remedy, filter: object, matching: number, selected: Set<number>): Child {
  const words = wordsOf(remedy);
  const { size } = selected;
  const which = size > 0 ? say('selection', 'selección') : say('all', 'todas');
  const title = `${words.verb} ${which} (${count(size || matching)})`;
  const work = inBulk(remedy, size > 0 ? { ids: [...selected] } : filter, size || matching);
  const act: Question['act'] = (...given) => work(...given).finally(() => selected.clear());
  return button(title, () => decide({ ...words, title, act }), remedy === 'retry' ? 'primary' : '');
}

function open(place: Place): View {
  const { state = DEAD, channel, since, until, cursor } = place.query;
  const filter = { state, channel, since, until };
  const selected = new Set<number>();
  return async () => {
    const [page, matching, channels] = await Promise.all([
      get<Page<Operation>>(['operations'], { ...filter, cursor, limit: 50 }),
      get<{ count: number }>(['operations', 'count'], filter),
      get<Page<Channel>>(['channels']),
    ]);
    // A tick that is out of sight could not be undone.
    for (const id of selected) if (!page.items.some((row) => row.id === id)) selected.delete(id);
    return () => [
      heading(
        deadLetters.label(),
        say(
          'What a destination rejected, or never answered for.',
          'Lo que un destino rechazó o dejó sin respuesta.',
        ),
        matching.count > 0 &&
          (['skip', 'retry'] as const).map((remedy) => bulkButton(remedy, filter, matching.count, selected)),
      ),
      filters(place, channels.items),
      h('div', { class: 'card' }, list(page.items, selected), pager(place, page)),
    ];
  };
}

export const deadLetters: Section = {
  name: 'operations',
  label: () => say('Dead letters', 'Detenidas'),
  icon: 'M2 3.5h12v9H2zM2 4.5 8 9l6-4.5',
  waiting: (attention) => attention.rechazadas + attention.conciliacion_pendiente,
  open,
};

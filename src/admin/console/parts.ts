// The pieces that views are made of.
import { parseJson } from './api.js';
import { h, type Child } from './dom.js';
import { say } from './language.js';
import { href, varied, type Place } from './navigation.js';
import type { Page } from './shapes.js';

export function heading(title: string, subtitle: Child, ...actions: Child[]): Child {
  return h(
    'header',
    { class: 'heading' },
    h('div', {}, h('h1', {}, title), h('p', {}, subtitle)),
    h('div', { class: 'actions' }, actions),
  );
}

export function card(title: string, content: Child, ...actions: Child[]): Child {
  const top = h('header', {}, h('h2', {}, title), h('div', { class: 'actions' }, actions));
  return h('section', { class: 'card', key: title, 'aria-label': title }, top, content);
}

export function empty(title: string, explanation: string, action?: Child): Child {
  return h('div', { class: 'empty' }, h('strong', {}, title), h('p', {}, explanation), action);
}

export function button(label: string, click: () => void, look = '', name?: string): Child {
  return h('button', { type: 'button', class: `button ${look}`, 'aria-label': name, click }, label);
}

export function orderLink(orden: string): Child {
  return h('a', { href: href(['orders', orden]) }, orden);
}

export function field(label: string, control: Child): Child {
  return h('label', { class: 'field' }, h('span', {}, label), control);
}

export function facts(pairs: [label: string, value: Child][]): Child {
  const items = pairs.map(([label, value]) => h('div', {}, h('dt', {}, label), h('dd', {}, value)));
  return h('dl', { class: 'facts' }, items);
}

/** Indents the JSON that ends a text, such as a body after its status or request line. */
function indented(text: string): string {
  const start = text.search(/(?<=^|\s)[{[]/);
  if (start < 0) return text;
  try {
    return text.slice(0, start) + JSON.stringify(parseJson(text.slice(start)), null, 2);
  } catch {
    return text;
  }
}

export function code(value: unknown): Child {
  return h(
    'pre',
    { tabindex: 0 },
    typeof value === 'string' ? indented(value) : JSON.stringify(value, null, 2),
  );
}

export function disclosure(key: string, summary: Child, content: Child): Child {
  return h('details', { key }, h('summary', {}, summary), content);
}

export type Column<Row> = [title: Child, cell: (row: Row) => Child, look?: 'number' | 'wide' | 'tight'];

export function table<Row>(rows: Row[], keyOf: (row: Row) => string | number, columns: Column<Row>[]): Child {
  const titles = columns.map(([title, , look]) => h('th', { scope: 'col', class: look }, title));
  const lines = rows.map((row) =>
    h(
      'tr',
      { key: keyOf(row) },
      columns.map(([, cell, look]) => h('td', { class: look }, cell(row))),
    ),
  );
  const whole = h('table', {}, h('thead', {}, h('tr', {}, titles)), h('tbody', {}, lines));
  return h('div', { class: 'scroll' }, whole);
}

export function pager(place: Place, { next }: Page<unknown>): Child {
  const link = (label: string, cursor?: string): Child =>
    h('a', { class: 'button', key: label, href: varied(place, { cursor }) }, label);
  const links = [
    place.query.cursor !== undefined && link(say('Newest', 'Más recientes')),
    next !== null && link(say('Older', 'Anteriores'), next),
  ];
  return links.some(Boolean) && h('footer', { class: 'actions' }, links);
}

/** Filters live in the address, so that a filtered list can be shared. */
export function filterBy(place: Place, name: string, value: string): void {
  location.hash = varied(place, { [name]: value });
}

/** The first choice is the default. A value from the address that is not among them is added. */
export function choice(place: Place, name: string, label: string, choices: [string, string][]): Child {
  const chosen = place.query[name] ?? choices[0]?.[0] ?? '';
  const all = choices.some(([value]) => value === chosen) ? choices : [...choices, [chosen, chosen]];
  const options = all.map(([value, text]) => h('option', { value, selected: value === chosen }, text));
  const change = (event: Event): void => filterBy(place, name, (event.target as HTMLSelectElement).value);
  return field(label, h('select', { 'aria-label': label, change }, options));
}

import { h, svg, type Child } from './dom.js';
import { count } from './format.js';
import { say } from './language.js';
import { href, type Section } from './navigation.js';
import type { Attention } from './shapes.js';
import { stage } from './stage.js';
import { channels } from './views/channels.js';
import { conflicts } from './views/conflicts.js';
import { deadLetters } from './views/dead-letters.js';
import { decisions } from './views/decisions.js';
import { intake } from './views/intake.js';
import { orders } from './views/orders.js';
import { overview } from './views/overview.js';
import { routes } from './views/routes.js';
import { workflows } from './views/workflows.js';

/** A section listed here has its menu entry and its addresses. */
export const SECTIONS: Section[] = [
  overview,
  conflicts,
  deadLetters,
  orders,
  channels,
  intake,
  routes,
  workflows,
  decisions,
];

function entry(section: Section, current: string, attention: Attention | undefined): Child {
  const waiting = (attention && section.waiting?.(attention)) ?? 0;
  return h(
    'a',
    { href: href([section.name]), 'aria-current': section.name === current && 'page' },
    svg('svg', { viewBox: '0 0 16 16', 'aria-hidden': 'true' }, svg('path', { d: section.icon })),
    section.label(),
    waiting > 0 && h('span', { class: 'tally warn' }, count(waiting)),
  );
}

function findOrder(event: Event): void {
  event.preventDefault();
  const form = event.target as HTMLFormElement;
  const orden = form.querySelector('input')?.value.trim();
  if (orden) location.hash = href(['orders', orden]);
  form.reset();
}

export function menu(current: string, attention: Attention | undefined, tools: Child): Child {
  const find = say('Find an order', 'Buscar una orden');
  const search = h('input', {
    type: 'search',
    placeholder: find,
    'aria-label': find,
    'aria-keyshortcuts': '/',
  });
  const skip = (): void => stage.element.focus();
  return [
    h('button', { class: 'skip button', click: skip }, say('Skip to content', 'Ir al contenido')),
    h('div', { class: 'brand' }, h('img', { src: 'console/icon.svg', alt: '' }), 'Arriero'),
    h('form', { role: 'search', submit: findOrder }, search, h('kbd', { 'aria-hidden': 'true' }, '/')),
    h(
      'nav',
      {},
      SECTIONS.map((section) => entry(section, current, attention)),
    ),
    h('footer', {}, tools),
  ];
}

import { get } from '../api.js';
import { h, type Child } from '../dom.js';
import { clock } from '../format.js';
import { say } from '../language.js';
import { href, type Section } from '../navigation.js';
import { empty, heading, pager, table } from '../parts.js';
import type { Decision, Page } from '../shapes.js';

function subject({ objeto, orden }: Decision): Child {
  const conflict = /^conflicto\/(\d+)$/.exec(objeto)?.[1];
  if (conflict) return h('a', { href: href(['conflicts', conflict]) }, objeto);
  const [, workflow, name] = /^flujo\/([^/]+)\/(.+)$/.exec(objeto) ?? [];
  if (workflow && name) return h('a', { href: href(['workflows', workflow, name]) }, objeto);
  return orden === null ? objeto : h('a', { href: href(['orders', orden]) }, objeto);
}

export function decisionTable(rows: Decision[]): Child {
  if (rows.length === 0) {
    return empty(
      say('No decisions yet', 'Aún no hay decisiones'),
      say(
        'Every change and every reveal is listed here.',
        'Aquí aparece cada cambio y cada consulta de datos ocultos.',
      ),
    );
  }
  return table(rows, (row) => row.id, [
    [say('When', 'Cuándo'), (row) => clock(row.cuando)],
    [say('Who', 'Quién'), (row) => row.quien],
    [say('Action', 'Acción'), (row) => h('code', {}, row.accion)],
    [say('On', 'Sobre'), subject],
    [say('Reason', 'Motivo'), (row) => row.motivo, 'wide'],
  ]);
}

export const decisions: Section = {
  name: 'decisions',
  label: () => say('Decisions', 'Decisiones'),
  icon: 'M3.5 2h9v12h-9zM6 8l1.5 1.5L10.2 6',
  open: (place) => async () => {
    const page = await get<Page<Decision>>(['decisions'], { cursor: place.query.cursor, limit: 50 });
    return () => [
      heading(decisions.label(), say('Who did what, and why.', 'Quién hizo qué y por qué.')),
      h('div', { class: 'card' }, decisionTable(page.items), pager(place, page)),
    ];
  },
};

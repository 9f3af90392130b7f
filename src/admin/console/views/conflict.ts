import { get, post } from '../api.js';
import { decide } from '../decide.js';
import { h, type Child } from '../dom.js';
import { ago, badge, count, NOTHING, termBadge } from '../format.js';
import { say } from '../language.js';
import type { View } from '../navigation.js';
import { button, card, code, disclosure, empty, facts, heading, orderLink, table } from '../parts.js';
import { Reveal } from '../reveal.js';
import type { Conflict, Difference, Order } from '../shapes.js';
import { decisionTable } from './decisions.js';
import { deliveries } from './deliveries.js';

function choices({ id, llave }: Conflict): Child {
  const offer = (decision: string, verb: string, consequence: string, done: string, look: string): Child => {
    const act = (author: object): Promise<string> =>
      post(['conflicts', id, 'resolve'], { ...author, decision }).then(() => done);
    return button(verb, () => decide({ title: `${verb}: ${llave}`, consequence, verb, act }), look);
  };
  return [
    offer(
      'keep',
      say('Keep stored', 'Conservar el guardado'),
      say('The case closes and nothing is sent.', 'El caso se cierra y no se envía nada.'),
      say('The stored version stands.', 'Se conserva la versión guardada.'),
      '',
    ),
    offer(
      'replace',
      say('Replace with new', 'Reemplazar por el nuevo'),
      say(
        'The new content becomes the next revision, and every channel gets it as a correction. The old one is kept.',
        'El contenido nuevo pasa a ser la siguiente revisión y cada canal lo recibe como corrección. El anterior se conserva.',
      ),
      say('Replaced. The correction is on its way.', 'Reemplazado. La corrección va en camino.'),
      'primary',
    ),
  ];
}

function side(tag: 'del' | 'ins', value: string | null): Child {
  return value === null ? h('em', {}, say('absent', 'ausente')) : h(tag, {}, value);
}

function differences(rows: Difference[]): Child {
  if (rows.length === 0) {
    return empty(
      say('No difference to show', 'No hay diferencia que mostrar'),
      say(
        'The stored version now says the same, or retention has removed a body.',
        'La versión guardada ya dice lo mismo, o la retención eliminó un cuerpo.',
      ),
    );
  }
  const name = ({ campo, enmascarado }: Difference): Child => [
    h('code', {}, campo),
    enmascarado && [' ', badge('plain', say('Masked', 'Oculto'))],
  ];
  const columns = table(rows, (row) => row.campo, [
    [say('Field', 'Campo'), name],
    [say('Stored', 'Guardado'), (row) => side('del', row.guardado)],
    [say('New', 'Nuevo'), (row) => side('ins', row.nuevo)],
  ]);
  return h('div', { class: 'difference' }, columns);
}

function bothVersions({ cuerpo_guardado, cuerpo }: Conflict): Child {
  const versions = h(
    'div',
    { class: 'pair' },
    h('div', {}, h('h3', {}, say('Stored', 'Guardado')), code(cuerpo_guardado)),
    h('div', {}, h('h3', {}, say('New', 'Nuevo')), code(cuerpo)),
  );
  return disclosure('versions', say('Both versions in full', 'Las dos versiones completas'), versions);
}

export function conflictView(id: string): View {
  const reveal = new Reveal<Conflict>(['conflicts', id]);
  return async () => {
    const conflict = await get<Conflict>(['conflicts', id]);
    const order = await get<Order>(['orders', conflict.orden]);
    const operations = order.operaciones.filter(({ momento }) => momento === conflict.momento);
    const record = order.decisiones.filter(({ objeto }) => objeto === `conflicto/${id}`);
    return () => {
      // Once another case has replaced the stored version, the revealed copy compares with the wrong one.
      if (reveal.shown?.revision !== conflict.revision) reveal.shown = undefined;
      const shown = reveal.shown ?? conflict;
      return [
        heading(
          conflict.llave,
          [termBadge(conflict.decision ?? 'open'), ' ', say(`Conflict ${id}`, `Conflicto ${id}`)],
          conflict.decision === null && choices(conflict),
        ),
        facts([
          [say('Order', 'Orden'), orderLink(conflict.orden)],
          [say('Stored revision', 'Revisión guardada'), conflict.revision ?? NOTHING],
          [say('Received', 'Recibido'), ago(conflict.recibido)],
          [say('Times seen', 'Veces'), count(conflict.veces)],
          [say('Correlation', 'Correlación'), h('code', {}, conflict.correlacion ?? NOTHING)],
        ]),
        card(
          say('What differs', 'Qué difiere'),
          [differences(shown.diferencias), bothVersions(shown)],
          reveal.button(),
        ),
        card(say('Deliveries', 'Entregas'), deliveries(operations)),
        record.length > 0 && card(say('On record', 'Registro'), decisionTable(record)),
      ];
    };
  };
}

import { get, post } from '../api.js';
import { decide } from '../decide.js';
import { h, type Child } from '../dom.js';
import { clock, NOTHING, termBadge } from '../format.js';
import { say } from '../language.js';
import { href, type View } from '../navigation.js';
import { button, card, code, disclosure, field, heading } from '../parts.js';
import { Reveal } from '../reveal.js';
import type { Moment, OperationHistory, Order } from '../shapes.js';
import { decisionTable } from './decisions.js';
import { deliveries } from './deliveries.js';

/** The live operation, with the revealed text of the attempts that had ended by the reveal. */
function unmasked(operation: OperationHistory, revealed: Order | undefined): OperationHistory {
  const then = revealed?.operaciones.find(({ id }) => id === operation.id);
  if (!then) return operation;
  return {
    ...operation,
    motivo:
      then.intentos === operation.intentos && then.estado === operation.estado
        ? then.motivo
        : operation.motivo,
    historial: operation.historial.map(
      (now) => then.historial.find(({ n, fin }) => n === now.n && fin) ?? now,
    ),
  };
}

function message(moment: Moment, revealed: Order | undefined): Child {
  const { momento, revision, correlacion } = moment;
  const versions = revealed ? [...revealed.momentos, ...revealed.anteriores] : [];
  const { cuerpo } =
    versions.find((each) => each.momento === momento && each.revision === revision) ?? moment;
  const summary = [
    h('span', {}, say(`Message, revision ${revision}`, `Mensaje, revisión ${revision}`)),
    h('code', {}, correlacion),
  ];
  return disclosure(`revision ${revision}`, summary, code(cuerpo));
}

function step(order: Order, moment: Moment, revealed: Order | undefined): Child {
  const isOwn = ({ momento }: { momento: string }): boolean => momento === moment.momento;
  const cases = order.conflictos
    .filter(isOwn)
    .map(({ id, decision }) =>
      h(
        'a',
        { key: id, href: href(['conflicts', id]) },
        say(`Conflict ${id} `, `Conflicto ${id} `),
        termBadge(decision ?? 'open'),
      ),
    );
  const content = [
    deliveries(order.operaciones.filter(isOwn).map((operation) => unmasked(operation, revealed))),
    [...order.anteriores.filter(isOwn), moment].map((version) => message(version, revealed)),
  ];
  const when = h('time', { datetime: moment.recibido }, clock(moment.recibido));
  return h('li', { key: moment.momento }, card(moment.momento, content, cases, when));
}

function stopWaiting(orden: string): void {
  const momento = h('input', { required: true, autofocus: true });
  const verb = say('Stop waiting', 'Dejar de esperar');
  decide({
    title: verb,
    verb,
    consequence: say(
      'The moments parked behind one that never came go ahead. If it comes later, it is stored and not sent.',
      'Los momentos estacionados tras uno que nunca llegó avanzan. Si llega después, se guarda y no se envía.',
    ),
    fields: field(say('The missing moment', 'El momento que falta'), momento),
    act: (author) =>
      post(['orders', orden, 'moments', momento.value.trim(), 'skip'], author).then(() =>
        say('Done.', 'Hecho.'),
      ),
  });
}

export function orderView(orden: string): View {
  const reveal = new Reveal<Order>(['orders', orden]);
  return async () => {
    const order = await get<Order>(['orders', orden]);
    const isWaiting = order.operaciones.some(({ estado }) => estado === 'estacionada');
    const waived = order.dispensados.join(', ');
    return () => [
      heading(
        say(`Order ${orden}`, `Orden ${orden}`),
        [
          `${say('Channels', 'Canales')}: ${order.canales?.replaceAll(',', ', ') ?? NOTHING}`,
          waived && ` · ${say('No longer awaited', 'Ya no se espera')}: ${waived}`,
        ],
        reveal.button(),
        isWaiting &&
          button(say('Stop waiting for a moment', 'Dejar de esperar un momento'), () => stopWaiting(orden)),
      ),
      h(
        'ol',
        { class: 'timeline' },
        order.momentos.map((moment) => step(order, moment, reveal.shown)),
      ),
      order.decisiones.length > 0 && card(say('On record', 'Registro'), decisionTable(order.decisiones)),
    ];
  };
}

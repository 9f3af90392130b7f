// One moment's operations, each with its attempts.
import { post } from '../api.js';
import { decide } from '../decide.js';
import { h, type Child } from '../dom.js';
import { ago, clock, duration, termBadge } from '../format.js';
import { say } from '../language.js';
import { button, code, disclosure } from '../parts.js';
import type { Attempt, Operation, OperationHistory } from '../shapes.js';

export type Remedy = 'retry' | 'skip';

const APPLIES: Record<Remedy, string[]> = {
  retry: ['rechazada', 'conciliacion_pendiente', 'pendiente', 'omitida'],
  skip: ['rechazada', 'conciliacion_pendiente', 'pendiente', 'estacionada'],
};

export function wordsOf(remedy: Remedy): { verb: string; consequence: string } {
  if (remedy === 'retry') {
    return {
      verb: say('Retry', 'Reintentar'),
      consequence: say(
        'Each is due at once, with all its attempts.',
        'Cada una sale ya, con todos sus intentos.',
      ),
    };
  }
  return {
    verb: say('Skip', 'Omitir'),
    consequence: say(
      'The destination does not get it, and the later moments of its order go ahead.',
      'El destino no la recibe, y los momentos siguientes de su orden avanzan.',
    ),
  };
}

function remedyButton({ id, estado, momento, canal }: Operation, remedy: Remedy): Child {
  if (!APPLIES[remedy].includes(estado)) return null;
  const words = wordsOf(remedy);
  const title = `${words.verb} ${momento} → ${canal}`;
  const act = (author: object): Promise<string> =>
    post(['operations', id, remedy], author).then(() => say('Done.', 'Hecho.'));
  // Keyed, so that one button never turns into the other under the operator's finger.
  return h(
    'span',
    { key: remedy },
    button(words.verb, () => decide({ ...words, title, act }), 'small', title),
  );
}

function exchanged(title: string, value: unknown): Child {
  const isAbsent = value === null || value === undefined || value === '';
  const content = isAbsent ? h('em', {}, say('Nothing on record', 'Nada registrado')) : code(value);
  return h('div', {}, h('h3', {}, title), content);
}

function attemptOf({ n, revision, desenlace, inicio, fin, enviado, respuesta }: Attempt): Child {
  const summary = h(
    'p',
    {},
    h('strong', {}, say(`Attempt ${n}`, `Intento ${n}`)),
    termBadge(desenlace ?? 'enviando'),
    h('span', {}, say(`revision ${revision}`, `revisión ${revision}`)),
    h('span', {}, clock(inicio)),
    fin && h('span', {}, duration(Date.parse(fin) - Date.parse(inicio))),
  );
  const both = [
    exchanged(say('Sent', 'Enviado'), enviado),
    exchanged(say('Answered', 'Respuesta'), respuesta),
  ];
  return h('li', { key: n }, summary, h('div', { class: 'pair' }, both));
}

function delivery(operation: OperationHistory): Child {
  const { id, canal, estado, revision, intentos, motivo, vence, historial } = operation;
  const summary = [
    h('strong', { class: 'channel' }, canal),
    h('span', { class: 'state' }, termBadge(estado)),
    h('span', { class: 'revision' }, say(`revision ${revision}`, `revisión ${revision}`)),
    h(
      'span',
      { class: 'tries' },
      intentos,
      ' ',
      intentos === 1 ? say('attempt', 'intento') : say('attempts', 'intentos'),
    ),
    h('span', { class: 'reason', title: motivo }, motivo),
    h('span', { class: 'when' }, vence ? [say('due ', 'toca '), ago(vence)] : ago(historial.at(-1)?.fin)),
  ];
  const attempts =
    historial.length > 0
      ? h('ol', { class: 'attempts' }, historial.map(attemptOf))
      : h('p', { class: 'aside' }, say('No attempt yet.', 'Aún no hay intentos.'));
  const remedies = h(
    'div',
    { class: 'actions' },
    remedyButton(operation, 'retry'),
    remedyButton(operation, 'skip'),
  );
  return h('div', { class: 'delivery', key: id }, disclosure('attempts', summary, attempts), remedies);
}

export function deliveries(operations: OperationHistory[]): Child {
  if (operations.length === 0)
    return h(
      'p',
      { class: 'aside' },
      say('No channel is owed this yet.', 'Aún no se le debe a ningún canal.'),
    );
  return operations.toSorted((one, other) => one.canal.localeCompare(other.canal)).map(delivery);
}

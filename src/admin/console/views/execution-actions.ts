import { parseJson, post } from '../api.js';
import { decide } from '../decide.js';
import { h, type Child } from '../dom.js';
import { say } from '../language.js';
import { button, field } from '../parts.js';
import type { Status } from '../shapes.js';

function payloadIn(text: string): unknown {
  try {
    return text.trim() === '' ? {} : parseJson(text);
  } catch {
    throw new Error(say('The payload is not JSON.', 'Los datos no son JSON.'));
  }
}

function signal(path: string[], known: string[]): void {
  const name = h('input', { required: true, maxlength: 200, list: 'signals', autofocus: true });
  const payload = h('textarea', { rows: 4, spellcheck: 'false' });
  const options = known.map((value) => h('option', { value }));
  decide({
    title: say('Send a signal', 'Enviar una señal'),
    consequence: say(
      'A state that waits for it goes on now. Otherwise it is kept until one does.',
      'Un estado que la espera sigue ahora. Si no, se guarda hasta que alguno la espere.',
    ),
    verb: say('Send', 'Enviar'),
    isAnonymous: true,
    fields: [
      field(say('Signal', 'Señal'), name),
      h('datalist', { id: 'signals' }, options),
      field(say('Payload, as JSON (optional)', 'Datos, en JSON (opcional)'), payload),
    ],
    act: async () => {
      await post([...path, 'signals', name.value.trim()], payloadIn(payload.value));
      return say('The signal was sent.', 'Se envió la señal.');
    },
  });
}

function retry(path: string[]): void {
  decide({
    title: say('Retry the execution', 'Reintentar la ejecución'),
    consequence: say(
      'It goes on from the state that failed. What had finished does not run again.',
      'Sigue desde el estado que falló. Lo que ya terminó no se repite.',
    ),
    verb: say('Retry', 'Reintentar'),
    act: (author) => post([...path, 'retry'], author).then(() => say('Retried.', 'Reintentada.')),
  });
}

function stop(path: string[]): void {
  decide({
    title: say('Stop the execution', 'Detener la ejecución'),
    consequence: say(
      'It ends for good. Nothing is undone, and no compensation runs.',
      'Termina para siempre. Nada se deshace y no corre ninguna compensación.',
    ),
    verb: say('Stop', 'Detener'),
    act: (author) => post([...path, 'stop'], author).then(() => say('Stopped.', 'Detenida.')),
  });
}

export function executionActions(path: string[], status: Status, signals: string[]): Child {
  if (status === 'SUCCEEDED' || status === 'ABORTED') return null;
  return [
    button(say('Send a signal', 'Enviar una señal'), () => signal(path, signals)),
    status === 'RUNNING'
      ? button(say('Stop', 'Detener'), () => stop(path))
      : button(say('Retry', 'Reintentar'), () => retry(path), 'primary'),
  ];
}

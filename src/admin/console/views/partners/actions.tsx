// The decisions on a partner's rows. Each sends the state that the person saw, so it is refused if that has changed.
import type { ComponentChildren } from 'preact';
import { ANSWER_REMEDIES, RULINGS, SET_REMEDIES, type Remedy } from '../../../../edi/queries/states.js';
import { get, post, type Query } from '../../api.js';
import { decide, DecisionButton } from '../../decide.js';
import { count } from '../../format.js';
import { say } from '../../language.js';
import type { Answer, Interchange, ReceivedFile, SetCount, TransactionSet } from '../../shapes/partners.js';
import type { Words } from '../plural.js';

const VERBS = {
  retry: [
    ['Retry', 'Reintentar'],
    ['Retried', 'Se reintentó'],
  ],
  skip: [
    ['Skip', 'Omitir'],
    ['Skipped', 'Se omitió'],
  ],
  admit: [
    ['Admit', 'Admitir'],
    ['Admitted', 'Se admitió'],
  ],
  discard: [
    ['Discard', 'Desechar'],
    ['Discarded', 'Se desechó'],
  ],
  dismiss: [
    ['Dismiss', 'Descartar'],
    ['Dismissed', 'Se descartó'],
  ],
} satisfies Record<string, [verb: Words, done: Words]>;

type Action = keyof typeof VERBS;
/** An action that applies, with what it will do. */
type Offer = [Action, string] | false;

const verbOf = (action: Action): string => say(...VERBS[action][0]);
const doneOf = (action: Action): string => say(...VERBS[action][1]);

function buttons(
  path: (string | number)[],
  subject: string,
  state: string | undefined,
  offers: Offer[],
  look: string,
): ComponentChildren {
  const drawn = offers.flatMap((offer) => {
    if (!offer) return [];
    const [action, consequence] = offer;
    const title = `${verbOf(action)} ${subject}`;
    const ask = (): void =>
      decide({
        title,
        consequence,
        verb: verbOf(action),
        act: (author) => post([...path, action], { ...author, state }).then(() => `${doneOf(action)}.`),
      });
    return (
      <DecisionButton key={action} name={title} look={look} onClick={ask}>
        {verbOf(action)}
      </DecisionButton>
    );
  });
  return drawn.length > 0 ? <div class="actions">{drawn}</div> : null;
}

/** What the remedy does to a set in any of these states. */
function consequenceFor(remedy: Remedy, states: string[]): string {
  if (remedy === 'skip')
    return say(
      'No route gets it, and the partner is not told. It can still be retried while it is stored.',
      'Ninguna ruta lo recibe y no se avisa al socio. Aún se puede reintentar mientras esté guardado.',
    );
  const sentences = [
    say(
      'Its route gets it now, with all its attempts, whatever its guide says.',
      'Su ruta lo recibe ahora, con todos sus intentos, diga lo que diga su guía.',
    ),
    states.includes('entregado') &&
      say(
        'One that was delivered runs a second time, with the same key.',
        'Uno ya entregado corre por segunda vez, con la misma llave.',
      ),
    states.includes('rechazado') &&
      say(
        'The partner was told of a rejection, and may send the set again too.',
        'Al socio se le avisó del rechazo, y puede que también lo envíe de nuevo.',
      ),
  ];
  return sentences.filter(Boolean).join(' ');
}

export function setActions(
  { id, conjunto, control, estado, guardado }: TransactionSet,
  look = '',
): ComponentChildren {
  const offer = (remedy: Remedy): Offer =>
    SET_REMEDIES[remedy].includes(estado) && [remedy, consequenceFor(remedy, [estado])];
  const subject = say(`set ${conjunto} ${control}`, `el conjunto ${conjunto} ${control}`);
  return buttons(['edi', 'sets', id], subject, estado, [offer('skip'), guardado && offer('retry')], look);
}

export function interchangeActions(interchange: Interchange, look = ''): ComponentChildren {
  const { id, control, estado, atendido, purgado } = interchange;
  const admitting =
    estado === 'rechazado'
      ? say(
          "It is judged again under the partner's present settings.",
          'Se juzga de nuevo con la configuración actual del socio.',
        )
      : say(
          'It is read as a new revision, and the routes get its sets under new keys, except those that they already got unchanged. What the first one did is not undone.',
          'Se lee como una revisión nueva, y las rutas reciben sus conjuntos con llaves nuevas, salvo los que ya recibieron sin cambios. Lo que hizo el primero no se deshace.',
        );
  const offers: Offer[] = [
    RULINGS.discard.includes(estado) && [
      'discard',
      say(
        'No route gets its sets. The partner is sent a TA1 that rejects it as a duplicate number.',
        'Ninguna ruta recibe sus conjuntos. Al socio se le envía un TA1 que lo rechaza por número duplicado.',
      ),
    ],
    RULINGS.dismiss.includes(estado) &&
      !atendido && [
        'dismiss',
        say(
          'It stays rejected, and no longer needs a person.',
          'Sigue rechazado y deja de necesitar a una persona.',
        ),
      ],
    RULINGS.admit.includes(estado) && !purgado && ['admit', admitting],
  ];
  const subject = say(`interchange ${control ?? id}`, `el intercambio ${control ?? id}`);
  return buttons(['edi', 'interchanges', id], subject, estado, offers, look);
}

export function fileActions({ id, archivo, atendido }: ReceivedFile, look = ''): ComponentChildren {
  const consequence = say(
    'What was not understood stays unread, and no longer needs a person. Ask the partner for a sound file.',
    'Lo que no se entendió queda sin leer y deja de necesitar a una persona. Pide al socio un archivo correcto.',
  );
  return buttons(['edi', 'received', id], archivo, undefined, [!atendido && ['dismiss', consequence]], look);
}

export function answerActions({ id, tipo, estado }: Answer, look = ''): ComponentChildren {
  const offers: Offer[] = [
    ANSWER_REMEDIES.skip.includes(estado) && [
      'skip',
      say(
        'It is never sent, and this cannot be undone.',
        'No se enviará nunca, y esto no se puede deshacer.',
      ),
    ],
    ANSWER_REMEDIES.retry.includes(estado) && [
      'retry',
      say(
        'It is sent now. If the partner already has it, it gets it twice.',
        'Se envía ahora. Si el socio ya la tiene, la recibe dos veces.',
      ),
    ],
  ];
  return buttons(['edi', 'answers', id], say(`our ${tipo}`, `nuestro ${tipo}`), estado, offers, look);
}

export interface SetChoice {
  state?: string;
  set?: string;
  file?: string;
  attention?: string;
}

/**
 * The states that a bulk remedy covers. With none chosen, they are those that are stuck, so that one click can neither
 * deliver again what was delivered nor skip what only waits for its turn.
 */
function bulkStates(remedy: Remedy, { state, attention }: SetChoice): string[] {
  const chosen = state?.split(',') ?? [
    'detenido',
    'sin_ruta',
    ...(attention === 'true' ? ['pendiente'] : []),
  ];
  return SET_REMEDIES[remedy].filter((one) => chosen.includes(one));
}

export async function countFor(
  partner: string,
  remedy: Remedy,
  choice: SetChoice,
): Promise<SetCount | undefined> {
  const state = bulkStates(remedy, choice).join();
  const query: Query = { ...choice, state };
  return state === '' ? undefined : get<SetCount>(['partners', partner, 'sets', 'count'], query);
}

interface Step {
  done: number;
  refused: number;
  next: string | null;
  group: number | null;
}

/** It covers the sets that were counted, and none that changes afterwards. Closing the dialog stops it between calls. */
export function bulkButton(
  partner: string,
  remedy: Remedy,
  choice: SetChoice,
  counted: SetCount | undefined,
): ComponentChildren {
  if (!counted?.[remedy]) return null;
  const states = bulkStates(remedy, choice);
  const title = say(
    `${verbOf(remedy)} all (${count(counted[remedy])})`,
    `${verbOf(remedy)} todos (${count(counted[remedy])})`,
  );
  const request = {
    ...choice,
    state: states.join(),
    attention: choice.attention === 'true',
    until: counted.until,
  };
  let [done, last]: [number, Step | undefined] = [0, undefined];
  const ask = (): void =>
    decide({
      title,
      consequence: `${say('For each set in', 'Para cada conjunto en')} ${states.join(', ')}: ${consequenceFor(remedy, states)}`,
      verb: verbOf(remedy),
      act: async (author, { report, signal }) => {
        do {
          const more = { cursor: last?.next ?? undefined, group: last?.group };
          last = await post<Step>(['partners', partner, 'sets', remedy], { ...author, ...request, ...more });
          done += last.done;
          report(`${count(done)} / ${count(counted[remedy])}`);
        } while (last.next !== null && !signal.aborted);
        return say(
          `${doneOf(remedy)}: ${count(done)} of ${count(counted[remedy])}.`,
          `${doneOf(remedy)}: ${count(done)} de ${count(counted[remedy])}.`,
        );
      },
    });
  return (
    <DecisionButton key={remedy} onClick={ask}>
      {title}
    </DecisionButton>
  );
}

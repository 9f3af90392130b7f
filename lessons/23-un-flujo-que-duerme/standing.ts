// How an order's execution stands, and how that is judged and told.
import type { Language, Text } from '../../src/practice/course/language.js';
import type { LessonSystem } from '../runner/lesson-system.js';
import type { Finding } from '../runner/lesson.js';
import type { Sale } from './sales.js';

export const OF_ORDER = 'ejecucion IN (SELECT id FROM ejecucion WHERE nombre = $1)';

const STATUSES = {
  asleep: { en: 'asleep', es: 'duerme' },
  succeeded: { en: 'ended well', es: 'terminó bien' },
  failed: { en: 'failed', es: 'falló' },
  missing: { en: 'no execution', es: 'sin ejecución' },
  /** Only ever expected. An order that was not sold may as well end in a Fail state. */
  over: { en: 'no longer running', es: 'ya no corre' },
};

export interface Standing {
  status: keyof typeof STATUSES;
  /** What the tasks did, in sequence. A task that got another order's value has it after an `=`. */
  done: string;
  /** Why the execution failed, if it did. */
  failure?: { error: string; cause: string };
}

/** A door's answer, or how the execution stood at that point. */
type Part = string | Standing;

export const asleep = (done: string): Standing => ({ status: 'asleep', done });
export const sold = (done: string): Standing => ({ status: 'succeeded', done });
export const ended = (done: string): Standing => ({ status: 'over', done });

function statusOf(status: string | undefined): Standing['status'] {
  if (status === undefined) return 'missing';
  if (status === 'RUNNING') return 'asleep';
  return status === 'SUCCEEDED' ? 'succeeded' : 'failed';
}

/** Waits until the execution has ended or sleeps: it is owed no task, and no timer that is due or taken. */
export async function atRest(system: LessonSystem, { orden, sku, cp, referencia }: Sale): Promise<Standing> {
  const owed = `paso WHERE ${OF_ORDER} AND (tarea IS NOT NULL OR ficha > 0 OR vence <= now())`;
  await system.waitFor(async () => (await system.count(owed, [orden])) === 0);
  const reply = await system.router.admin(`/api/workflows/pedido/executions/${orden}`);
  const execution: { status?: string; error?: string | null; cause?: string | null } =
    reply.status === 404 ? {} : (JSON.parse(reply.text) as object);
  const rows = await system.query<{ tipo: string; detalle: string }>(
    'SELECT tipo, detalle FROM movimiento WHERE orden = $1 ORDER BY id',
    [orden],
  );
  const done = rows.map(({ tipo, detalle }) =>
    [sku, cp, referencia].includes(detalle) ? tipo : `${tipo}=${detalle}`,
  );
  return {
    status: statusOf(execution.status),
    done: done.join(', ') || '-',
    ...(execution.error && { failure: { error: execution.error, cause: execution.cause ?? '' } }),
  };
}

function fits(wanted: Part, seen: Part | undefined): boolean {
  if (typeof wanted === 'string' || typeof seen !== 'object') return wanted === seen;
  const statuses = wanted.status === 'over' ? ['succeeded', 'failed'] : [wanted.status];
  return wanted.done === seen.done && statuses.includes(seen.status);
}

function show(parts: Part[], language: Language): string {
  return parts
    .map((part) => (typeof part === 'string' ? part : `${part.done} (${STATUSES[part.status][language]})`))
    .join(' → ');
}

function dataWasReplaced(path: string): Text {
  return {
    en: `A task found nothing at ${path}. Each Task and each Catch needs a ResultPath, or its result takes the place of the data, and that of the payment is $.pago.`,
    es: `Una tarea no encontró nada en ${path}. Cada Task y cada Catch necesita su ResultPath, o su resultado sustituye a los datos, y el del pago es $.pago.`,
  };
}

const VALUE_IS_WRITTEN_IN: Text = {
  en: "A task got the value after the =, which is not this order's. Write no value into the workflow: each task reads the execution's data.",
  es: 'Una tarea recibió el valor que sigue al =, que no es el de esta orden. No escribas valores en el flujo: cada tarea lee los datos de la ejecución.',
};

/** Green when each part that was seen fits the one expected. A red finding also tells what the execution failed with. */
export function judge(
  expected: Part[],
  saw: Part[],
  { done, failure }: Standing,
  cause: Text,
): Finding | undefined {
  if (expected.length === saw.length && expected.every((part, index) => fits(part, saw[index])))
    return undefined;
  const missingPath = /has nothing at (\$\S*\w)/.exec(failure?.cause ?? '')?.[1];
  const otherCause = done.includes('=') ? VALUE_IS_WRITTEN_IN : cause;
  return {
    expected: { en: show(expected, 'en'), es: show(expected, 'es') },
    saw: {
      en: show(saw, 'en') + (failure ? `; ${[failure.error, failure.cause].filter(Boolean).join(': ')}` : ''),
      // The router words a failure's cause only in English.
      es: show(saw, 'es') + (failure ? `; ${failure.error}` : ''),
    },
    cause: missingPath === undefined ? otherCause : dataWasReplaced(missingPath),
  };
}

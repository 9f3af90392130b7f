// How an order stands at the API, and how a check tells that to the learner.
import { joined, verbatim, words, type Words } from '../../src/message/words.js';
import type { LessonSystem } from '../runner/lesson-system.js';

interface Refusal {
  status: string | null;
  /** A correction has a revision above 1. */
  revision: number;
}

export interface Standing {
  totals: string[];
  /** Present when the API refused the last call about the order. */
  refusal?: Refusal | undefined;
}

/** The total of each order that the API has under this number: a POST adds one, and a PUT replaces the last. */
function totalsAtApi({ sandbox }: LessonSystem, orden: string): string[] {
  const totals: string[] = [];
  for (const { pedido, method, body } of sandbox.api.effects()) {
    if (pedido !== orden) continue;
    if (method === 'PUT') totals.pop();
    totals.push(typeof body.total === 'number' ? body.total.toFixed(2) : '?');
  }
  return totals;
}

export async function standingOf(system: LessonSystem, orden: string): Promise<Standing> {
  const [refusal] = await system.query<Refusal>(
    `SELECT substring(respuesta FROM '\\m4\\d\\d\\M') AS status, o.revision
     FROM intento JOIN operacion o ON o.id = operacion
     WHERE orden = $1 AND estado = 'rechazada' ORDER BY intento.id DESC LIMIT 1`,
    [orden],
  );
  return { totals: totalsAtApi(system, orden), refusal };
}

function showRefusal({ status }: Refusal): Words {
  return status === null
    ? words('(its last call was rejected)', '(su última llamada fue rechazada)')
    : words(
        `(the API rejected its last call with HTTP ${status})`,
        `(la API rechazó su última llamada con HTTP ${status})`,
      );
}

/** Such as `4001: 259.00` or `4003: not at the API (the API rejected its last call with HTTP 404)`. */
export function showStanding(orden: string, { totals, refusal }: Standing): Words {
  const held = totals.length > 0 ? verbatim(totals.join(', ')) : words('not at the API', 'no está en la API');
  return joined([verbatim(`${orden}:`), held, refusal && showRefusal(refusal)]);
}

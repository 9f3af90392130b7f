import type { PoolClient } from 'pg';
import type { Log } from '../../environment/log.js';
import { insertDecisions, logDecision, type Decision } from '../../ledger/decisions/decide.js';
import { notFound, obstructed } from '../../ledger/decisions/refusal.js';
import { DEFAULT_ENTITY } from '../../ledger/rules.js';
import { coded, type Coded } from '../../message/coded.js';
import { capitalised, words, type Words } from '../../message/words.js';
import type { Queryable } from '../../storage/queryable.js';
import type { RowKind } from '../queries/partners.js';

export interface DecisionContext {
  database: Queryable;
  log: Log;
  /** The partner's present name. */
  partner: string;
}

const NOUNS: Record<RowKind, [table: string, english: string, spanish: string]> = {
  received: ['recibo', 'received file', 'el archivo recibido'],
  sent: ['envio', 'sent file', 'el archivo enviado'],
  interchange: ['intercambio', 'interchange', 'el intercambio'],
  set: ['conjunto', 'set', 'el conjunto'],
  answer: ['respuesta', 'answer', 'la respuesta'],
};

/** What the record calls a row, such as `socio/acme/conjunto/12`. */
export function subjectOf(partner: string, kind: RowKind, id: string): string {
  return `socio/${partner}/${NOUNS[kind][0]}/${id}`;
}

export function nameOf(kind: RowKind, id: string): Words {
  const [, english, spanish] = NOUNS[kind];
  return words(`${english} ${id}`, `${spanish} ${id}`);
}

/** The obstacle to a decision on a row in `state`, if any. `seen` is what the person took its state to be. */
export function obstacleIn(
  state: string,
  allowed: readonly string[],
  seen: readonly string[] | undefined,
): Coded | null {
  if (!allowed.includes(state))
    return coded(
      'not-applicable',
      `is ${state}, and this applies only to one that is ${allowed.join(' or ')}.`,
      `está en ${state}, y esto solo aplica en ${allowed.join(' o ')}.`,
    );
  if (seen === undefined || seen.includes(state)) return null;
  return coded(
    'changed-meanwhile',
    `is ${state} now, and not ${seen.join(' or ')}. Look at it again.`,
    `ahora está en ${state}, y no en ${seen.join(' ni ')}. Míralo de nuevo.`,
  );
}

export const ALREADY_DISMISSED = coded(
  'already-decided',
  'has no fault that waits for a person.',
  'no tiene ninguna falla que espere a una persona.',
);

/**
 * Makes a change and its record in one transaction. `apply` locks the row, and then either changes it and gives null,
 * or changes nothing and gives the obstacle. It gives undefined if the row is gone.
 */
export async function decide(
  { database, log, partner }: DecisionContext,
  { kind, id, action, author }: { kind: RowKind; id: string } & Pick<Decision, 'action' | 'author'>,
  apply: (client: PoolClient) => Promise<Coded | null | undefined>,
): Promise<void> {
  const decision = { action, subject: subjectOf(partner, kind, id), author };
  const obstacle = await database.entityTransaction(async (tables, client) => {
    const found = await apply(client);
    if (found === null) await insertDecisions(tables, DEFAULT_ENTITY, [decision]);
    return found;
  });
  const name = nameOf(kind, id);
  if (obstacle === undefined) throw notFound(name);
  if (obstacle !== null) throw obstructed(words(capitalised(name.en), capitalised(name.es)), obstacle);
  logDecision(log, decision);
}

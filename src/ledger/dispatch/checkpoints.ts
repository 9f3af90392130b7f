import type { PoolClient } from 'pg';
import { Batcher } from '../../durable/batcher.js';
import { leaseLost } from '../../durable/tenure.js';
import { columnsOf, failsEveryone, type Database } from '../../storage/database.js';
import { Turnstile } from './turnstile.js';

const FENCE = `
  SELECT bool_and(o.estado = 'enviando' AND o.intentos = k.n) AS vigentes
  FROM unnest($1::bigint[], $2::int[]) k (id, n), LATERAL (SELECT * FROM operacion WHERE id = k.id LIMIT 1 FOR SHARE) o`;

/** Transactions that wait on a lock hold a connection each, and must leave most of the pool to others. */
const TRANSACTIONS_AT_ONCE = 3;

export interface Checkpoint {
  id: string;
  n: number;
  work: (client: PoolClient) => Promise<unknown>;
}

/**
 * Commits what attempts save on their way, unless they have lost their lease. Checkpoints that come together
 * share a transaction and its round trips; if it fails, each runs again alone.
 */
export function checkpoints(database: Database): Batcher<Checkpoint, unknown> {
  const turnstile = new Turnstile(TRANSACTIONS_AT_ONCE);
  const save = async (batch: Checkpoint[], client: PoolClient): Promise<unknown[]> => {
    const results = await Promise.all(batch.map(({ work }) => work(client)));
    // The fence comes last, so that the operations' rows are locked for as short a time as can be.
    const { rows } = await client.query<{ vigentes: boolean | null }>(FENCE, columnsOf(batch, 'id', 'n'));
    if (!rows[0]?.vigentes) throw leaseLost();
    return results;
  };
  return new Batcher({
    failsAll: failsEveryone,
    run: (batch) => turnstile.run(() => database.transaction((client) => save(batch, client))),
  });
}

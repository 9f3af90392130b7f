import pLimit from 'p-limit';
import type { PoolClient } from 'pg';
import { Batcher } from '../../durable/batcher.js';
import { leaseLost } from '../../durable/lease-timer.js';
import { isDatabaseAway } from '../../storage/database.js';
import type { Queryable } from '../../storage/queryable.js';
import { column, scanIn } from '../../storage/sql.js';
import { fenceAttempts } from '../sql/fence-attempts.js';

/** Transactions that wait on a lock hold a connection each, and must leave most of the pool to others. */
const TRANSACTIONS_AT_ONCE = 3;

export interface Checkpoint {
  id: string;
  n: number;
  work: (client: PoolClient) => Promise<unknown>;
}

/**
 * Commits attempts' checkpoints, unless an attempt has lost its lease. Checkpoints that arrive together share one
 * transaction. If it fails, each runs again alone.
 */
export function checkpoints(database: Queryable): Batcher<Checkpoint, unknown> {
  const limit = pLimit(TRANSACTIONS_AT_ONCE);
  const save = async (batch: Checkpoint[], client: PoolClient): Promise<unknown[]> => {
    const results = await Promise.all(batch.map(({ work }) => work(client)));
    // The fence comes last, so that the operations' rows are locked for as short a time as can be.
    const [fence] = await scanIn(
      client,
      fenceAttempts({ ids: column(batch, 'id'), attempts: column(batch, 'n') }),
    );
    if (!fence?.areCurrent) throw leaseLost();
    return results;
  };
  return new Batcher({
    failsAll: isDatabaseAway,
    run: (batch) => limit(() => database.transaction((client) => save(batch, client))),
  });
}

import type { Queryable } from '../storage/queryable.js';
import type { EntityWork } from '../storage/entity-source.js';
import { column, type Query, type RowsOf } from '../storage/sql.js';
import { addPrerequisites } from './sql/add-prerequisites.js';
import { bindOperations } from './sql/bind-operations.js';
import { lockOrders } from './sql/lock-orders.js';
import { resequence, type DueOperation } from './sql/resequence.js';

/** The id of the rules of a writer that records none. */
const NO_RULES = 0;
const NO_NEW_ORDERS = { channels: [], rules: NO_RULES };

export interface Change {
  orders: string[];
  /** For each order, the one channel whose operations change. Unset when any may. */
  onlyChannels?: string[];
  /** The channels and the rules of those orders that do not exist yet. */
  newOrders?: { channels: (string | null)[]; rules: number };
}

/**
 * The one way to change an order: under its lock, followed by its sequence, in one transaction. Without the lock,
 * two changes could each miss the operation that they release together. The rule itself is in `sql/parts/turn.ts`.
 */
export class Sequencer {
  constructor(
    private readonly database: Queryable,
    /** Called after the commit, with the operations that the change made due. */
    private readonly announce: (operations: DueOperation[]) => void,
  ) {}

  /** Runs the queries as one change to the orders, and returns the rows of each. */
  async change<Queries extends Query<unknown>[]>(
    { orders, onlyChannels = [], newOrders = NO_NEW_ORDERS }: Change,
    ...queries: Queries
  ): Promise<RowsOf<Queries>> {
    const [, ...results] = await this.database.pipelined<unknown[]>(
      lockOrders({ orders, ...newOrders }),
      ...queries,
      resequence({ orders, channels: onlyChannels }),
    );
    this.announce(results.pop() as DueOperation[]);
    return results as RowsOf<Queries>;
  }

  /** Locks, but does not resequence. The query must change no operation that exists, and give each new one its state. */
  async append<Row extends { due: DueOperation[] | null }>(
    { orders, newOrders = NO_NEW_ORDERS }: Change,
    query: Query<Row>,
  ): Promise<Row[]> {
    const [, rows] = await this.database.pipelined<[never, Row]>(lockOrders({ orders, ...newOrders }), query);
    this.announce(rows.flatMap(({ due }) => due ?? []));
    return rows;
  }

  /** As `change`, for a query that reads the operations' terms. Those that have none yet get them first. */
  async bindAndChange<Row>(orders: string[], query: Query<Row>): Promise<Row[]> {
    const [, rows] = await this.change({ orders }, bindOperations({ orders }), query);
    return rows;
  }

  /** Gives these operations' lanes the terms and prerequisites that plain SQL or other rules left out. */
  async repairLanes(operations: { id: string; orden: string }[]): Promise<void> {
    const [orders, ids] = [column(operations, 'orden'), column(operations, 'id')];
    await this.change({ orders }, bindOperations({ orders }), addPrerequisites({ ids }));
  }

  /**
   * As `bindAndChange`, for a decision or a replay, which reads and writes through entities. It holds the locks
   * across several round trips, so if this replica freezes, they last until PostgreSQL ends the idle transaction.
   */
  async changeEntities<T>(orders: string[], work: EntityWork<T>): Promise<T> {
    const { result, due } = await this.database.entityTransaction(async (tables, client) => {
      await client.query(lockOrders({ orders, ...NO_NEW_ORDERS }));
      await client.query(bindOperations({ orders }));
      const result = await work(tables, client);
      return { result, due: await client.query<DueOperation>(resequence({ orders, channels: [] })) };
    });
    this.announce(due.rows);
    return result;
  }
}

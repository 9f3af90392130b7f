import type { Queryable } from '../storage/queryable.js';
import { scan } from '../storage/sql.js';
import type { BatchSettlements } from './batches/batch-settlements.js';
import type { LedgerEvents } from './events.js';
import type { Replica } from './replica.js';
import type { Sequencer } from './sequence.js';
import { findOrdersToMove } from './sql/find-orders-to-move.js';
import { findRoutelessChannels } from './sql/find-routeless-channels.js';
import { moveOrders } from './sql/move-orders.js';

/** One transaction locks this many orders at most, so that intake never waits long for one. */
const PAGE = 200;
/** A longer move is continued by the next `watch`, so that neither a request nor a shutdown waits for all of it. */
const MOVE_FOR_MS = 3_000;

/** Watches for work that is owed to a channel with no route, as after a rename, and moves it where a person said. */
export class RoutelessChannels {
  private reported = new Set<string>();

  constructor(
    private readonly database: Queryable,
    private readonly sequencer: Sequencer,
    private readonly events: LedgerEvents,
    private readonly batches: BatchSettlements,
    private readonly replica: Replica,
  ) {}

  async watch(): Promise<void> {
    const found = await scan(this.database, findRoutelessChannels({}));
    if (this.replica.canTellWhoStopped)
      this.report(found.filter(({ sucesor }) => sucesor === null).map(({ canal }) => canal));
    for (const { canal, sucesor } of found) {
      if (sucesor !== null) await this.move(canal, sucesor);
    }
  }

  async move(from: string, to: string): Promise<void> {
    const deadline = performance.now() + MOVE_FOR_MS;
    await this.batches.move(from, to);
    while (performance.now() < deadline) {
      const page = await scan(this.database, findOrdersToMove({ channel: from, limit: PAGE }));
      const orders = page.map(({ orden }) => orden);
      const moved = await this.sequencer.bindAndChange(orders, moveOrders({ orders, from, to }));
      if (moved.length === 0) return;
      for (const operation of moved.filter(({ motivo }) => motivo !== null)) {
        this.events.emit({ tipo: 'conciliacion_pendiente', canal: to, ...operation });
      }
    }
  }

  private report(undecided: string[]): void {
    for (const canal of undecided.filter((name) => !this.reported.has(name))) {
      const motivo = `Give it a route, or run: arriero channel ${canal} move --to NAME`;
      this.events.emit({ tipo: 'sin_ruta', canal, motivo });
    }
    this.reported = new Set(undecided);
  }
}

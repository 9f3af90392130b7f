import type { Log } from '../environment/log.js';
import type { Database } from '../storage/database.js';
import { SchemaScope } from '../storage/schema-scope.js';
import { scan } from '../storage/sql.js';
import type { Ledger } from './ledger.js';
import { checkAbandoned } from './sql/check-abandoned.js';
import { findOtherLedgers } from './sql/find-other-ledgers.js';

/** Watches for work in a ledger that no running replica has a bean for, as after a change of `entity`. */
export class AbandonedLedgers {
  /** The entities of those ledgers, as of the last call to `watch`. */
  entities: string[] = [];

  constructor(
    private readonly database: Database,
    private readonly log: Log,
  ) {}

  async watch(loaded: Ledger[]): Promise<void> {
    const entities = loaded.map(({ rules }) => rules.entity);
    const abandoned: string[] = [];
    for (const { entity, schema } of await scan(this.database, findOtherLedgers({ entities }))) {
      const tables = new SchemaScope(this.database).use(schema ?? undefined);
      const [row] = await scan(tables, checkAbandoned({}));
      if (row?.isAbandoned) abandoned.push(entity);
    }
    if (!loaded.every(({ replica }) => replica.canTellWhoStopped)) return;
    for (const entity of abandoned.filter((name) => !this.entities.includes(name))) {
      this.log.warn(
        `SIN_LIBRO ${entity}: work waits in this ledger, and no running replica has a bean for it. ` +
          `Keep an arriero.Ledger with "entity: ${entity}", and its channels, until that work is through`,
      );
    }
    this.entities = abandoned;
  }
}

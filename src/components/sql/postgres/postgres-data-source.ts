import type { Pool, PoolClient } from 'pg';
import type { Service } from '../../../engine/ports.js';
import { createPool } from '../../../storage/pool.js';
import { DataSource, type Connection } from '../data-source.js';
import { cannotConnect } from '../failures.js';
import { PostgresConnection } from './connection.js';
import { driverException } from './failures.js';

interface PostgresSettings {
  name: string;
  /** Asked for at the first connection, when what the data source needs has started. */
  url: () => string;
  maxConnections: number;
  /** JDBC's `stringtype=unspecified`: the server decides the type of a text parameter. */
  infersText?: boolean;
  needs?: Service[];
}

/** Connects when a message first needs it, so a database that is away does not keep the router from starting. */
export class PostgresDataSource extends DataSource {
  override readonly needs: readonly Service[];
  private pool: Promise<Pool> | undefined;
  private readonly borrowed = new Set<PoolClient>();

  constructor(private readonly settings: PostgresSettings) {
    super();
    this.needs = settings.needs ?? [];
  }

  /** For a connection that cannot come from the pool. It may hold a password. */
  get url(): string {
    return this.settings.url();
  }

  /** What is still on loan has outlasted the drain, and would keep the pool from ever ending. */
  async stop(): Promise<void> {
    const pool = await this.pool;
    this.pool = undefined;
    const ending = pool?.end();
    if (this.borrowed.size === 0) return ending;
    await Promise.all([...this.borrowed].map((client) => client.end()));
  }

  protected async borrow(): Promise<Connection> {
    try {
      const pool = await (this.pool ??= this.openPool());
      return new PostgresConnection(await pool.connect(), this.settings.infersText ?? false);
    } catch (error) {
      throw cannotConnect(driverException(error), this.settings.name);
    }
  }

  private async openPool(): Promise<Pool> {
    const pool = await createPool(this.settings.url(), { max: this.settings.maxConnections });
    pool.on('acquire', (client) => this.borrowed.add(client));
    pool.on('release', (_error, client) => this.borrowed.delete(client));
    return pool;
  }
}

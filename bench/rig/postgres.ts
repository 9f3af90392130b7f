import { EmbeddedPostgres } from '../../src/storage/embedded/embedded-postgres.js';
import { migrate } from '../../src/storage/migrate.js';
import { stopAtEnd } from '../../test/support/cleanup.js';
import { temporaryFolder } from '../../test/support/folders.js';
import { query } from '../../test/support/postgres.js';
import type { Options } from './bench.js';
import { interruption } from './program.js';

const SETTINGS = { fsync: 'on', synchronous_commit: 'on', shared_buffers: '1GB', max_wal_size: '8GB' };

/** Marks the harness's own statements, which a profile leaves out. */
export const OWN = '/* bench */';

export async function sql<Result = Record<string, unknown>>(
  url: string,
  text: string,
  values?: unknown[],
): Promise<Result[]> {
  return (await query(url, text.replace(/\w+/, `$& ${OWN}`), values)) as Result[];
}

/** The one server on which every contender has a database of its own. */
export class Postgres {
  url = '';
  countsStatements = false;
  private readonly cluster = new EmbeddedPostgres(temporaryFolder(), { durable: true });
  private databases = 0;

  constructor(private readonly options: Options) {}

  async start(): Promise<void> {
    const url = await this.cluster.start();
    const available = await sql(url, `SELECT FROM pg_available_extensions WHERE name = 'pg_stat_statements'`);
    this.countsStatements = Boolean(this.options.profile) && available.length > 0;
    const preload = this.countsStatements ? { shared_preload_libraries: 'pg_stat_statements' } : {};
    for (const [name, value] of Object.entries({ ...SETTINGS, ...preload })) {
      await sql(url, `ALTER SYSTEM SET ${name} = '${value}'`);
    }
    await this.cluster.stop();
    interruption.signal.throwIfAborted();
    this.url = await this.cluster.start();
    if (this.countsStatements) await sql(this.url, 'CREATE EXTENSION pg_stat_statements');
  }

  /** A new database with the ledger's empty tables. It is dropped when the row ends. */
  async freshLedger(): Promise<string> {
    const name = `bench_${++this.databases}`;
    await sql(this.url, `CREATE DATABASE ${name}`);
    stopAtEnd(() => interruption.signal.aborted || sql(this.url, `DROP DATABASE ${name} WITH (FORCE)`));
    const url = new URL(`/${name}`, this.url).href;
    await migrate(url);
    return url;
  }

  stop(): Promise<void> {
    return this.cluster.stop();
  }
}

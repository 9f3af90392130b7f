import { DataSource, MigrationExecutor, type QueryRunner } from 'typeorm';
import { migrations } from './migrations/index.js';

const HISTORY_TABLE = 'migracion';

async function refuseUnfit(runner: QueryRunner, applied: string[]): Promise<void> {
  const known = new Set(migrations.map(({ name }) => name));
  const unknown = applied.filter((name) => !known.has(name));
  if (unknown.length > 0) {
    throw new Error(
      `The database was written by a newer Arriero (it has the migration ${unknown.join(', ')}). Upgrade this one.`,
    );
  }
  const [setting] = (await runner.query('SHOW server_encoding')) as { server_encoding: string }[];
  if (setting?.server_encoding !== 'UTF8') {
    throw new Error(
      "The ledger needs a database in UTF8. Create one with ENCODING 'UTF8' TEMPLATE template0.",
    );
  }
}

/** Brings the schema up to date, all or nothing. Replicas that start together take turns. */
export async function migrate(url: string): Promise<void> {
  const source = new DataSource({
    type: 'postgres',
    url,
    migrations,
    migrationsTableName: HISTORY_TABLE,
    installExtensions: false,
    poolErrorHandler: () => undefined,
  });
  await source.initialize();
  try {
    const runner = source.createQueryRunner();
    await runner.startTransaction('READ COMMITTED');
    await runner.query(`SET LOCAL idle_in_transaction_session_timeout = '30s'`);
    await runner.query(`SELECT pg_advisory_xact_lock(hashtext('arriero migrations'))`);
    const executor = new MigrationExecutor(source, runner);
    const applied = await executor.getExecutedMigrations();
    await refuseUnfit(
      runner,
      applied.map(({ name }) => name),
    );
    await executor.executePendingMigrations();
    await runner.commitTransaction();
  } finally {
    await source.destroy();
  }
}

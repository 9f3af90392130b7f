import { DataSource, MigrationExecutor, QueryFailedError, type QueryRunner } from 'typeorm';
import { coded, errorOf, mistake, wordsOf } from '../message/coded.js';
import { messageOf } from '../message/errors.js';
import { words } from '../message/words.js';
import { lacksPrivilege, sqlStateOf } from './failures.js';
import { LOCK_MIGRATIONS } from './migration-lock.js';
import { migrations } from './migrations/index.js';

const HISTORY_TABLE = 'migracion';

const OWN_DATABASE_ADVICE = words(
  "Give Arriero a database of its own, or a schema: add options=-csearch_path%3DNAME to DATABASE_URL's query.",
  'Dale a Arriero una base de datos propia, o un esquema: agrega options=-csearch_path%3DNOMBRE a los parámetros de DATABASE_URL.',
);
const NAME_TAKEN = new Set(['42P07', '42723', '42710']);

/**
 * The names of the applied migrations. A table that has rows but lacks Arriero's first migration belongs to another
 * program.
 */
async function readHistory(runner: QueryRunner): Promise<string[]> {
  const [table] = (await runner.query(
    `SELECT array_agg(attname::text ORDER BY attname) = '{id,name,timestamp}' AS "hasOurColumns"
     FROM pg_attribute WHERE attrelid = to_regclass(format('%I.%I', current_schema(), $1::text))
       AND attnum > 0 AND NOT attisdropped`,
    [HISTORY_TABLE],
  )) as { hasOurColumns: boolean | null }[];
  if (table?.hasOurColumns === null) return [];
  if (table?.hasOurColumns) {
    const rows = (await runner.query(`SELECT name FROM ${HISTORY_TABLE}`)) as { name: string }[];
    const names = rows.map(({ name }) => name);
    if (names.length === 0 || names.includes(migrations[0]?.name ?? '')) return names;
  }
  throw mistake(
    'unusable-database',
    `The database has another program's table "${HISTORY_TABLE}", a name that Arriero needs.`,
    `La base de datos tiene la tabla "${HISTORY_TABLE}" de otro programa, un nombre que Arriero necesita.`,
    OWN_DATABASE_ADVICE,
  );
}

function explain(thrown: unknown): unknown {
  const cause: unknown = thrown instanceof QueryFailedError ? thrown.driverError : thrown;
  if (NAME_TAKEN.has(sqlStateOf(cause) ?? '')) {
    return errorOf(
      coded(
        'unusable-database',
        `Another program uses a name that Arriero needs: ${messageOf(cause)}.`,
        `Otro programa usa un nombre que Arriero necesita: ${wordsOf(cause).es}.`,
        OWN_DATABASE_ADVICE,
      ),
      {
        cause,
      },
    );
  }
  if (!lacksPrivilege(cause)) return thrown;
  const remedy = words(
    "It needs CREATE on its schema, and must own Arriero's tables.",
    'Necesita CREATE en su esquema, y debe ser dueño de las tablas de Arriero.',
  );
  return errorOf(
    coded(
      'unusable-database',
      `The role in DATABASE_URL cannot migrate the database: ${messageOf(cause)}.`,
      `El rol de DATABASE_URL no puede migrar la base de datos: ${wordsOf(cause).es}.`,
      remedy,
    ),
    {
      cause,
    },
  );
}

async function checkCompatible(runner: QueryRunner): Promise<void> {
  const applied = await readHistory(runner);
  const known = new Set(migrations.map(({ name }) => name));
  const unknown = applied.filter((name) => !known.has(name));
  if (unknown.length > 0) {
    throw mistake(
      'unusable-database',
      `The database was written by a newer Arriero (it has the migration ${unknown.join(', ')}). Upgrade this one.`,
      `La base de datos la escribió un Arriero más nuevo (tiene la migración ${unknown.join(', ')}). Actualiza este.`,
    );
  }
  const [setting] = (await runner.query('SHOW server_encoding')) as { server_encoding: string }[];
  if (setting?.server_encoding !== 'UTF8') {
    throw mistake(
      'unusable-database',
      "The ledger needs a database in UTF8. Create one with ENCODING 'UTF8' TEMPLATE template0.",
      "El libro necesita una base de datos en UTF8. Crea una con ENCODING 'UTF8' TEMPLATE template0.",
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
    await runner.query(
      `SET LOCAL idle_in_transaction_session_timeout = '30s'; SET LOCAL standard_conforming_strings = on`,
    );
    await runner.query(LOCK_MIGRATIONS);
    await checkCompatible(runner);
    await new MigrationExecutor(source, runner).executePendingMigrations();
    await runner.commitTransaction();
  } catch (error) {
    throw explain(error);
  } finally {
    await source.destroy();
  }
}

// Makes what a ledger needs in the database beyond the migrations: its own tables, and its English views.
import type { PoolClient } from 'pg';
import { coded, errorOf, mistake, wordsOf } from '../../message/coded.js';
import { messageOf } from '../../message/errors.js';
import { words } from '../../message/words.js';
import type { Database } from '../../storage/database.js';
import { lacksPrivilege } from '../../storage/failures.js';
import { LOCK_MIGRATIONS } from '../../storage/migration-lock.js';
import { DEFAULT_ENTITY, type Rules } from '../rules.js';
import { englishViews } from './english-views.js';

/** The tables that each ledger has a copy of. */
export const LEDGER_TABLES = [
  'orden',
  'momento',
  'momento_anterior',
  'conflicto',
  'operacion',
  'intento',
  'canal',
  'conteo',
  'reglas',
  'replica',
  'llave',
  'busqueda',
  'campo_buscado',
  'reenvio',
  'lote',
];
/** Their ids come from one sequence for all ledgers, so a shared table or a log line can name a row by its id alone. */
const SHARING_IDS = ['operacion', 'conflicto'];
const MAX_IDENTIFIER_BYTES = 63;

const READ_SCHEMA_STATE = `
  -- The name follows that of the schema of "orden", so that two installations in one database stay apart.
  WITH wanted AS (
    SELECT nspname AS base, coalesce((SELECT esquema FROM libro WHERE entidad = $1),
      concat_ws('_', nullif(nspname, 'public'), 'ledger', replace($1, '-', '_'))) AS schema
    FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace WHERE pg_class.oid = 'libro'::regclass
  )
  SELECT base, schema, EXISTS (SELECT FROM pg_namespace WHERE nspname = schema) AS "hasSchema",
    ARRAY(SELECT entidad FROM libro) AS entities,
    ARRAY(SELECT viewname::text FROM pg_views WHERE schemaname = schema) AS views
  FROM wanted`;

interface SchemaState {
  base: string;
  schema: string;
  hasSchema: boolean;
  entities: string[];
  views: string[];
}

/**
 * Refuses entities whose keys or schema names could clash. With both `invoice` and `invoice-line`, the key
 * `invoice-line-7-paid` could be of either.
 */
export function refuseAlikeEntities(entity: string, others: string[]): void {
  const extend = (long: string, short: string): boolean => long.startsWith(`${short}-`);
  const spelt = (name: string): string => name.replaceAll('-', '_');
  const alike = others.find(
    (other) =>
      other !== entity && (extend(entity, other) || extend(other, entity) || spelt(other) === spelt(entity)),
  );
  if (alike === undefined) return;
  throw mistake(
    'duplicate-name',
    `The entities "${entity}" and "${alike}" could not be told apart in keys. Give one of them another name.`,
    `Las entidades "${entity}" y "${alike}" no se podrían distinguir en las llaves. Dale otro nombre a una.`,
  );
}

async function copyTables(client: PoolClient, entity: string, { base, schema }: SchemaState): Promise<void> {
  const [from, to] = [client.escapeIdentifier(base), client.escapeIdentifier(schema)];
  for (const table of LEDGER_TABLES)
    await client.query(`CREATE TABLE ${to}.${table} (LIKE ${from}.${table} INCLUDING ALL)`);
  for (const table of SHARING_IDS) {
    const { rows } = await client.query<{ name: string }>(`SELECT pg_get_serial_sequence($1, 'id') AS name`, [
      table,
    ]);
    await client.query(`
      ALTER TABLE ${to}.${table} ALTER id DROP IDENTITY;
      ALTER TABLE ${to}.${table} ALTER id SET DEFAULT nextval(${client.escapeLiteral(rows[0]?.name ?? '')})`);
  }
  // LIKE copies no trigger. This one reserves the key of a correction.
  await client.query(`
    CREATE FUNCTION ${to}.entidad() RETURNS text LANGUAGE sql IMMUTABLE AS $$ SELECT ${client.escapeLiteral(entity)} $$;
    CREATE TRIGGER momento_sin_llave AFTER UPDATE OF revision ON ${to}.momento FOR EACH ROW
      WHEN (NEW.revision > 1) EXECUTE FUNCTION reservar_llave()`);
  await client.query('INSERT INTO libro VALUES ($1, $2)', [entity, schema]);
}

async function prepare(client: PoolClient, { entity, language }: Rules): Promise<string | undefined> {
  // Tables must not be copied half migrated, and no migration may miss a ledger that is being made.
  await client.query(LOCK_MIGRATIONS);
  const [found] = (await client.query<SchemaState>(READ_SCHEMA_STATE, [entity])).rows as [SchemaState];
  const { base, schema, hasSchema, entities, views } = found;
  const isDefault = entity === DEFAULT_ENTITY;
  if (Buffer.byteLength(schema) > MAX_IDENTIFIER_BYTES)
    throw mistake(
      'over-limit',
      `The schema name "${schema}" is too long for PostgreSQL. Give the ledger a shorter "entity".`,
      `El nombre de esquema "${schema}" es demasiado largo para PostgreSQL. Dale al libro una "entity" más corta.`,
    );
  try {
    if (!hasSchema) await client.query(`CREATE SCHEMA ${client.escapeIdentifier(schema)}`);
    if (!isDefault && !entities.includes(entity)) {
      refuseAlikeEntities(entity, [DEFAULT_ENTITY, ...entities]);
      await copyTables(client, entity, found);
    }
    if (language === 'en' && views.length === 0) {
      const [own, shared] = [client.escapeIdentifier(schema), client.escapeIdentifier(base)];
      await client.query(
        englishViews({
          views: own,
          tables: isDefault ? shared : own,
          shared,
          entity: client.escapeLiteral(entity),
        }),
      );
    }
  } catch (error) {
    if (!lacksPrivilege(error)) throw error;
    const remedy = words(
      `Have the database's owner run CREATE SCHEMA ${schema} AUTHORIZATION with this role's name.`,
      `Pide al dueño de la base de datos que ejecute CREATE SCHEMA ${schema} AUTHORIZATION con el nombre de este rol.`,
    );
    throw errorOf(
      coded(
        'unusable-database',
        `The role in DATABASE_URL cannot set up the ledger "${entity}": ${messageOf(error)}.`,
        `El rol de DATABASE_URL no puede preparar el libro "${entity}": ${wordsOf(error).es}.`,
        remedy,
      ),
      {
        cause: error,
      },
    );
  }
  return isDefault ? undefined : schema;
}

/** Returns the schema of the ledger's tables, or undefined for `orden`, whose tables are those of the migrations. */
export async function prepareLedger(database: Database, rules: Rules): Promise<string | undefined> {
  if (rules.entity === DEFAULT_ENTITY && rules.language === 'es') return undefined;
  return database.transaction((client) => prepare(client, rules));
}

// A fast wrong answer fails: after each run, the tables must hold exactly what was sent.
import { deepStrictEqual } from 'node:assert';
import { createPool } from '../../src/storage/pool.js';
import { OWN, sql } from './postgres.js';
import { until } from './program.js';
import type { Traffic } from './traffic.js';

type Expected = Pick<Traffic, 'prefix' | 'channels' | 'orders' | 'moments' | 'operations' | 'conflicts'>;

const STORED = `
  SELECT (SELECT count(*) FROM orden WHERE orden LIKE $1 AND canales = $2)::int AS orders,
    (SELECT count(*) FROM momento WHERE orden LIKE $1 AND cuerpo ->> 'orden' = orden
      AND NOT cuerpo ? 'nota' AND huella = huella_de(cuerpo))::int AS moments,
    (SELECT count(*) FROM operacion WHERE orden LIKE $1 AND huella IS NOT NULL
      AND canal = ANY (string_to_array($2, ',')))::int AS operations,
    (SELECT count(*) FROM conflicto WHERE orden LIKE $1 AND cuerpo ? 'nota'
      AND huella_nueva <> huella_guardada)::int AS conflicts`;

const WAITING = `
  SELECT ${OWN} FROM operacion WHERE orden LIKE $1 AND estado IN ('estacionada', 'pendiente', 'enviando')
  ORDER BY orden LIMIT 1`;

/** The conflicts are few, so the moments are counted only once those are all there. */
const UNSTORED = `
  SELECT ${OWN} WHERE CASE WHEN (SELECT count(*) FROM conflicto WHERE orden LIKE $1) < $2 THEN true
    ELSE (SELECT count(*) FROM momento WHERE orden LIKE $1) < $3 END`;

const ATTEMPTED = `
  SELECT count(*)::int AS attempts,
    count(*) FILTER (WHERE estado = 'aceptada' AND desenlace = 'aceptada' AND fin >= inicio)::int AS accepted
  FROM operacion o JOIN intento ON operacion = o.id WHERE orden LIKE $1`;

export async function checkStored(database: string, expected: Expected): Promise<void> {
  const { prefix, channels, orders, moments, operations, conflicts } = expected;
  const [stored] = await sql(database, STORED, [`${prefix}%`, channels.join()]);
  deepStrictEqual({ ...stored }, { orders, moments, operations, conflicts });
}

/** It asks on one connection, since the clock is running. */
async function untilNoRow(what: string, database: string, text: string, values: unknown[]): Promise<void> {
  const pool = await createPool(database, { max: 1 });
  const hasNoRow = async (): Promise<boolean> => (await pool.query(text, values)).rowCount === 0;
  await until(what, hasNoRow, 25).finally(() => pool.end());
}

export function settled(database: string, { prefix }: Expected): Promise<void> {
  return untilNoRow('every operation to settle', database, WAITING, [`${prefix}%`]);
}

export function hasStored(database: string, { prefix, moments, conflicts }: Expected): Promise<void> {
  return untilNoRow('every message to be stored', database, UNSTORED, [`${prefix}%`, conflicts, moments]);
}

/** Each operation was accepted at its one attempt. */
export async function checkAttempts(database: string, { prefix, operations }: Expected): Promise<void> {
  const [attempted] = await sql(database, ATTEMPTED, [`${prefix}%`]);
  deepStrictEqual({ ...attempted }, { attempts: operations, accepted: operations });
}

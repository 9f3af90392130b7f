import assert from 'node:assert/strict';
import type { Sql } from '../kind.js';

/** Has the form of a token, and is no secret. */
export const publicToken = (word: string) => `arriero_${word.padEnd(43, '-')}`;

/**
 * A test needs a token to sign in with, and a dump may hold no real one. So the stored hash becomes that of a public
 * token. The row is found by the real token's hash, which proves that the router hashes in the same way.
 */
export async function replaceToken(sql: Sql, table: string, real: unknown, replacement: string) {
  const hash = (parameter: string) => `sha256(convert_to(${parameter}, 'UTF8'))`;
  const update = `UPDATE ${table} SET resumen = ${hash('$2')} WHERE resumen = ${hash('$1')} RETURNING nombre`;
  assert.equal((await sql(update, [real, replacement])).length, 1);
}

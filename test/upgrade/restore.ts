import { query } from '../support/postgres.js';

/**
 * Loads a dump into an empty database, and moves its times so that it is five minutes old whatever today's date is.
 * Gives the milliseconds by which they moved.
 */
export async function restore(url: string, dump: string): Promise<number> {
  await query(url, dump);
  const takenAt = /^-- Taken at (\S+Z)/.exec(dump)![1];
  const shiftMs = Date.now() - 5 * 60_000 - Date.parse(takenAt);
  const columns = await query(
    url,
    `SELECT attrelid::regclass::text AS "table", attname FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
     WHERE atttypid = 'timestamptz'::regtype AND relkind = 'r' AND relnamespace <> 'pg_catalog'::regnamespace`,
  );
  const updates = columns.map(
    ({ table, attname }) => `UPDATE ${table} SET ${attname} = ${attname} + interval '${shiftMs} ms'`,
  );
  await query(url, updates.join(';'));
  return shiftMs;
}

/** Moves the times in the destinations' logs likewise, since their effects are put in order by them. */
export function withLogsMoved(files: Record<string, string>, shiftMs: number) {
  const move = (log: string) =>
    log.replace(/(?<="at":")[^"]+/g, (time) => new Date(Date.parse(time) + shiftMs).toISOString());
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, move(text)]));
}

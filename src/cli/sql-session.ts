import { existsSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { showUri } from '../engine/model/uri.js';
import { oneLine } from '../environment/line-log.js';
import { Settings } from '../environment/settings.js';
import { mistake, wordsOf } from '../message/coded.js';
import { messageOf } from '../message/errors.js';
import { embeddedFolder } from '../storage/database.js';
import { EmbeddedPostgres } from '../storage/embedded/embedded-postgres.js';
import { findPostmaster } from '../storage/embedded/postmaster.js';
import { say } from './language.js';
import { listenForStop, untilStopped } from './stop-request.js';
import { showTable } from './table.js';

type Result = pg.QueryArrayResult<(string | null)[]>;

interface OpenDatabase {
  url: string;
  wasDown: boolean;
  close: () => Promise<void>;
}

/**
 * Only a cluster that this call creates is migrated, since querying an existing database must not change its schema.
 */
export async function openDatabase(): Promise<OpenDatabase> {
  const settings = new Settings(process.env);
  const { DATABASE_URL } = settings.values;
  if (DATABASE_URL !== undefined)
    return { url: DATABASE_URL, wasDown: false, close: () => Promise.resolve() };

  const folder = embeddedFolder(settings);
  const data = join(folder, 'data');
  const [isNew, wasDown] = [!existsSync(data), !findPostmaster(data)];
  const cluster = new EmbeddedPostgres(folder);
  const url = await cluster.start();
  if (isNew) {
    console.error(
      say(
        `There was no database in ${folder}, so this is a new one.`,
        `No había una base de datos en ${folder}, así que esta es nueva.`,
      ),
    );
    const { migrate } = await import('../storage/migrate.js');
    await migrate(url);
  }
  return { url, wasDown, close: () => cluster.stop() };
}

/** An embedded server that was started for this is left running, since its address is of no use otherwise. */
export async function printUrl(): Promise<void> {
  const { url, wasDown } = await openDatabase();
  if (wasDown)
    console.error(
      say(
        'The embedded PostgreSQL is now up. The next `arriero run` or query stops it on ending.',
        'El PostgreSQL integrado quedó en marcha. El siguiente `arriero run`, o la siguiente consulta, lo detiene al terminar.',
      ),
    );
  console.log(url);
}

function showResult({ command, rowCount, fields, rows }: Result): string {
  if (fields.length === 0) return [command, rowCount].join(' ').trim();
  const cells = rows.map((row) => row.map((value) => oneLine(value ?? '')));
  return showTable(
    fields.map(({ name }) => oneLine(name)),
    cells,
  );
}

export function unusable(error: unknown, url: string): Error {
  return mistake(
    'unusable-database',
    `Cannot use the database at ${showUri(url)}: ${messageOf(error)}`,
    `No se puede usar la base de datos en ${showUri(url)}: ${wordsOf(error).es}`,
  );
}

/** The server's refusal of a query is its answer, so it is shown as `psql` shows it, with no code of ours. */
function showRefusal({ message, detail, hint }: pg.DatabaseError): string {
  return Object.entries({
    ERROR: message,
    [say('DETAIL', 'DETALLE')]: detail,
    [say('HINT', 'SUGERENCIA')]: hint,
  })
    .flatMap(([label, text]) => (text ? [`${label}: ${oneLine(text)}`] : []))
    .join('\n');
}

export async function printRows(text: string): Promise<void> {
  const stop = listenForStop();
  const { url, close } = await openDatabase();
  const client = new pg.Client({
    connectionString: url,
    application_name: 'arriero sql',
    connectionTimeoutMillis: 10_000,
    types: { getTypeParser: () => String },
  });
  // A lost connection also fails the query.
  client.on('error', () => undefined);
  try {
    await client.connect();
    const backend = await client.query<{ pid: string }>('SELECT pg_backend_pid() AS pid');
    const results = await Promise.race([client.query({ text, rowMode: 'array' }), untilStopped(stop)]);
    if (results) return console.log([results].flat().map(showResult).join('\n\n'));
    await cancel(backend.rows[0]?.pid, url);
    console.error(say('The query was cancelled.', 'Se canceló la consulta.'));
    process.exitCode = 1;
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) throw unusable(error, url);
    console.error(showRefusal(error));
    process.exitCode = 1;
  } finally {
    stop.abort();
    await client.end();
    await close();
  }
}

async function cancel(backendPid: string | undefined, url: string): Promise<void> {
  const other = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5_000 });
  await other.connect();
  await other.query('SELECT pg_cancel_backend($1)', [backendPid]).finally(() => other.end());
}

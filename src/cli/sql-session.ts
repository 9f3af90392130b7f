import { existsSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { messageOf } from '../engine/errors.js';
import { oneLine } from '../engine/line-log.js';
import { showUri } from '../engine/loading/uri.js';
import { Settings } from '../engine/settings.js';
import { embeddedFolder } from '../storage/database.js';
import { EmbeddedPostgres } from '../storage/embedded/embedded-postgres.js';
import { findPostmaster } from '../storage/embedded/postmaster.js';
import { listenForStop, untilStopped } from './stop-request.js';
import { showTable } from './table.js';

type Result = pg.QueryArrayResult<(string | null)[]>;

interface OpenDatabase {
  url: string;
  wasDown: boolean;
  close: () => Promise<void>;
}

/** Only a cluster made just now is migrated: looking at a database must not change it. */
async function openDatabase(): Promise<OpenDatabase> {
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
    console.error(`There was no database in ${folder}, so this is a new one.`);
    const { migrate } = await import('../storage/migrate.js');
    await migrate(url);
  }
  return { url, wasDown, close: () => cluster.stop() };
}

/** An address is of no use without its server, so one started for this is left up. */
export async function printUrl(): Promise<void> {
  const { url, wasDown } = await openDatabase();
  if (wasDown)
    console.error('The embedded PostgreSQL is now up. The next `arriero run` or query stops it on ending.');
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

function explain(error: unknown, url: string): Error {
  if (!(error instanceof pg.DatabaseError)) {
    return new Error(`Cannot use the database at ${showUri(url)}: ${messageOf(error)}`);
  }
  const parts = { ERROR: error.message, DETAIL: error.detail, HINT: error.hint };
  const lines = Object.entries(parts).flatMap(([label, text]) =>
    text ? [`${label}: ${oneLine(text)}`] : [],
  );
  return new Error(lines.join('\n'));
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
    const results = await Promise.race([client.query({ text, rowMode: 'array' }), untilStopped(stop)]);
    if (results) return console.log([results].flat().map(showResult).join('\n\n'));
    await cancel(client, url);
    console.error('The query was cancelled.');
    process.exitCode = 1;
  } catch (error) {
    throw explain(error, url);
  } finally {
    stop.abort();
    await client.end();
    await close();
  }
}

async function cancel(busy: pg.Client, url: string): Promise<void> {
  const other = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5_000 });
  await other.connect();
  const { processID } = busy as pg.Client & { processID: number };
  await other.query('SELECT pg_cancel_backend($1)', [processID]).finally(() => other.end());
}

import pg from 'pg';

/** Runs `work` on a connection of its own, so that nothing is left to close or to break when a server stops. */
export async function withConnection<T>(url: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = new pg.Client({ connectionString: url });
  // A lost connection also fails the query, which is where it is reported.
  client.on('error', () => undefined);
  await client.connect();
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}

export function queryOnce<Row extends object>(url: string, text: string, values?: unknown[]): Promise<Row[]> {
  return withConnection(url, async (client) => (await client.query<Row>(text, values)).rows);
}

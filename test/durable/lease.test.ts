import { once } from 'node:events';
import pg from 'pg';
import { Lease } from '../../src/durable/lease.js';
import { query, startPostgres } from '../support/postgres.js';
import { startRoutes } from '../support/routes.js';
import { until } from '../support/until.js';

let url, first, second;
beforeAll(async () => {
  url = await (await startPostgres()).createDatabase();
  const start = async () => {
    const environment = { DATABASE_URL: url, LEASE_MS: '4500' };
    return (
      await startRoutes('- from: { uri: "direct:a", steps: [to: "ledger:order"] }', { environment })
    ).app.get(Lease);
  };
  [first, second] = await Promise.all([start(), start()]);
});

test('one replica holds a lease, past its length, and the next finds how far it came', async () => {
  await first.run('poll', async (lease) => {
    expect(lease.progress).toBeNull();
    await lease.save({ page: 2 });
    const [{ vence }] = await query(url, `SELECT vence FROM arrendamiento WHERE nombre = 'poll'`);
    await until(() => Date.now() > vence.getTime());
    expect(await second.run('poll', async () => undefined)).toBe(false);
  });
  let found;
  expect(await second.run('poll', async ({ progress }) => void (found = progress))).toBe(true);
  expect(found).toEqual({ page: 2 });
});

test('a holder whose lease was taken over is told, and can save nothing', async () => {
  await first.run('taken', async (lease) => {
    const told = once(lease.signal, 'abort');
    await until(async () => {
      await query(url, `UPDATE arrendamiento SET vence = now() WHERE nombre = 'taken'`);
      return second.run('taken', (next) => next.save('theirs'));
    });
    await told;
    await expect(lease.save('mine')).rejects.toThrow(/lease ran out/);
  });
  expect(await query(url, `SELECT avance FROM arrendamiento WHERE nombre = 'taken'`)).toEqual([
    { avance: 'theirs' },
  ]);
});

test("the database's clock lies between a lease's two readings of it, also when the lease was slow to come", async () => {
  await first.run('slow', async () => undefined);
  const blocker = new pg.Client(url);
  await blocker.connect();
  await blocker.query(`BEGIN; SELECT FROM arrendamiento WHERE nombre = 'slow' FOR UPDATE`);
  const taking = first.take('slow');
  const waiting = `SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND xact_start < now() - interval '300 ms'`;
  await until(async () => (await query(url, waiting)).length > 0);
  await blocker.end();

  const lease = await taking;
  const earliest = lease.now();
  const [{ now }] = await query(url, 'SELECT now()');
  const latest = lease.nowAtLatest();
  await lease.release();
  expect(earliest).toBeLessThanOrEqual(now.getTime());
  expect(latest).toBeGreaterThanOrEqual(now.getTime());
});

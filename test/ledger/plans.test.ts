import { query, startPostgres } from '../support/postgres.js';
import { until } from '../support/until.js';
import { startLedger } from './harness.js';

const ORDERS = 40;
const HISTORY = 5_000;
const TABLES = ['orden', 'momento', 'operacion', 'intento'];

const FILL = `
  INSERT INTO orden (orden, canales) SELECT 'h' || n, 'a' FROM generate_series(1, ${HISTORY}) n;
  INSERT INTO momento (orden, momento, huella) SELECT orden, 'made', '' FROM generate_series(1, ${HISTORY}) n, concat('h', n) orden;
  WITH o AS (
    INSERT INTO operacion (orden, momento, canal, estado)
    SELECT 'h' || n, 'made', 'a', 'aceptada' FROM generate_series(1, ${HISTORY}) n RETURNING id)
  INSERT INTO intento (operacion, n) SELECT id, 1 FROM o`;

const READ = `
  SELECT relname, (seq_tup_read + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes i WHERE i.relid = t.relid))::int AS rows
  FROM pg_stat_user_tables t WHERE relname = ANY ($1)`;

test('statements that were planned on empty tables read none of the history that follows', async () => {
  const ledger = await startLedger(await startPostgres(), { moments: { made: [], shipped: ['made'] } });
  const deliver = async (orden) => {
    await ledger.store(orden, 'shipped');
    await ledger.store(orden, 'made', {}, { canales: 'a' });
    await until(() => ledger.sent(orden).length === 2);
  };
  for (const table of TABLES) await ledger.sql(`ALTER TABLE ${table} SET (autovacuum_enabled = off)`);
  await ledger.sql('ANALYZE');
  await deliver('first');
  await ledger.sql(FILL);
  await Promise.all(Array.from({ length: ORDERS }, (_, n) => deliver(String(n))));

  // A connection reports what it read when it closes.
  await ledger.stop();
  const sql = (text, values?) => query(ledger.DATABASE_URL, text, values);
  await until(
    async () => (await sql(`SELECT FROM pg_stat_activity WHERE application_name = 'arriero'`)).length === 0,
  );
  const read = await sql(READ, [TABLES]);
  expect(read.filter(({ rows }) => rows > 0 && rows < HISTORY)).toEqual(read);
  expect(read).toHaveLength(TABLES.length);
});

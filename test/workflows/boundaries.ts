// What the crash tests of both forms share. One execution is held at each boundary of a workflow of four steps, so that
// a single kill falls on them all. `before_X` has worked out its way into X and cannot commit that, nor the outcome
// before it; `after_X` has committed it and X has not begun; `during_X` is in X's call.
import { query } from '../support/postgres.js';
import { until } from '../support/until.js';
import { startDestination } from './harness.js';

export const STEPS = ['Charge', 'Pause', 'Ship', 'Notify'];
export const TASKS = ['Charge', 'Ship', 'Notify'];

const BEFORE = [...STEPS, 'End'].map((step) => `before_${step}`);
const AFTER = STEPS.map((step) => `after_${step}`);
const DURING = TASKS.map((step) => `during_${step}`);
export const NAMES = [...BEFORE, ...AFTER, ...DURING];
const REPEATED: Record<string, string> = {
  before_Pause: 'Charge',
  before_Notify: 'Ship',
  before_End: 'Notify',
  ...Object.fromEntries(TASKS.map((step) => [`during_${step}`, step])),
};

const brakesAt = (entries: string[]): string => `
  ${BEFORE.map((name) => `CREATE SEQUENCE ${name};`).join('')}
  CREATE FUNCTION brake() RETURNS trigger LANGUAGE plpgsql AS $$
  DECLARE e ejecucion := (SELECT x FROM ejecucion x WHERE id = NEW.ejecucion);
    place text := CASE WHEN NEW.tipo = ANY ('{${entries.join()}}') THEN NEW.estado
      WHEN NEW.tipo = 'ExecutionSucceeded' THEN 'End' END;
  BEGIN
    IF e.nombre = 'before_' || place THEN
      PERFORM nextval(e.nombre);
      RAISE lock_not_available;
    ELSIF e.nombre = 'after_' || place THEN
      UPDATE paso SET vence = 'infinity' WHERE ejecucion = e.id;
    END IF;
    RETURN NULL;
  END $$;
  CREATE TRIGGER brake AFTER INSERT ON suceso FOR EACH ROW EXECUTE FUNCTION brake()`;
const BRAKED = `
  SELECT (SELECT count(last_value) FROM pg_sequences WHERE sequencename LIKE 'before%')::int AS before,
    (SELECT count(*) FROM paso WHERE vence = 'infinity')::int AS after`;

/** Starts the execution of that name through a door, and gives the verdict, or else the status of the failure. */
type Start = (name: string) => Promise<string | number>;

/** `entries` are the kinds of history entry with which this form begins a step. */
export async function startBoundaries(databaseUrl: string, entries: string[]) {
  let isKilled = false;
  const { url, calls } = await startDestination(
    ({ path, body }) => !isKilled && body.name === `during_${path}`,
  );
  return {
    url,
    calls,

    async killAtEach(start: Start, router: { kill(signal: 'SIGKILL'): Promise<unknown> }): Promise<void> {
      await query(databaseUrl, brakesAt(entries));
      for (const name of NAMES) expect(await start(name)).toBe(name === 'before_Charge' ? 503 : 'nuevo');
      await until(async () => {
        expect(await query(databaseUrl, BRAKED)).toEqual([{ before: BEFORE.length, after: AFTER.length }]);
        expect(calls.filter(({ response }) => !response.writableEnded)).toHaveLength(DURING.length);
      });
      expect(await router.kill('SIGKILL')).toBeNull();
      isKilled = true;
      // Lifts the brakes, and skips the time that the dead worker's leases have left.
      await query(databaseUrl, 'DROP TRIGGER brake ON suceso');
      await query(databaseUrl, 'UPDATE paso SET vence = now()');
    },

    /** Only the start that was never committed is new. */
    async startAgain(start: Start): Promise<void> {
      for (const name of NAMES)
        expect(await start(name)).toBe(name === 'before_Charge' ? 'nuevo' : 'repetido');
    },

    /** Call it once every execution has ended. */
    expectOnlyUnfinishedCallsRepeated(): void {
      for (const name of NAMES) {
        const own = calls.filter(({ body }) => body.name === name);
        const expected = TASKS.flatMap((step) => (REPEATED[name] === step ? [step, step] : [step]));
        expect({ name, calls: own.map(({ path }) => path) }).toEqual({ name, calls: expected });
        // A destination that honours the key has had each effect once.
        expect([...new Map(own.map(({ key, path }) => [key, path])).values()]).toEqual(TASKS);
      }
      expect(new Set(calls.map(({ key }) => key)).size).toBe(NAMES.length * TASKS.length);
    },
  };
}

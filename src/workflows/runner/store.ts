// A transition is worked out from a plain read, and written in one round trip on condition that nothing has
// moved since. No lock is held while the process thinks, so a frozen replica holds up nobody.
import { parseJson, stringifyJson } from '../../engine/json.js';
import type { Database, Statement } from '../../storage/database.js';
import { MAX_EARLY_SIGNAL_BYTES, MAX_EARLY_SIGNALS } from '../machine/limits.js';
import type { Effect, Snapshot, Transition, WorkflowEvent } from '../machine/protocol.js';

export interface Address {
  workflow: string;
  name: string;
}

interface Stored {
  id: string;
  version: string;
  seed: string;
  snapshot: Snapshot;
  events: number;
  /** The database's clock, which is the only one that executions see. */
  now: number;
}

/** One claim on a row of `paso`. */
export interface Fence {
  id: string;
  ficha: number;
}

interface Decision {
  accion: 'retry' | 'stop';
  by: string;
  reason?: string | undefined;
}

/** What goes in the same commit as a transition. */
export interface Along {
  fence?: Fence;
  decision?: Decision;
}

const NOW = 'floor(extract(epoch FROM clock_timestamp()) * 1000)::float8 AS now';
const HERE = 'flujo = $1 AND nombre = $2';

const READ = `
  SELECT id, version, semilla AS seed, memoria::text, sucesos AS events, ${NOW} FROM ejecucion WHERE ${HERE}`;

const LOOK = `
  SELECT (SELECT entrada = $3::jsonb FROM ejecucion WHERE ${HERE}) AS same, ${NOW},
    ARRAY(SELECT senal FROM senal WHERE ${HERE} ORDER BY id) AS names,
    ARRAY(SELECT cuerpo::text FROM senal WHERE ${HERE} ORDER BY id) AS payloads`;

// What follows the writing of an execution's row, `e`, and happens only if that did.
const CONSEQUENCES = `
  historia AS (
    INSERT INTO suceso (ejecucion, n, tipo, estado, detalles)
    SELECT e.id, e.sucesos - cardinality($5::text[]) + h.n, h.tipo, h.estado, h.detalles::json
    FROM e, unnest($5::text[], $6::text[], $7::text[]) WITH ORDINALITY h (tipo, estado, detalles, n)
  ), debidos AS (
    INSERT INTO paso (ejecucion, flujo, clave, tarea, vence)
    SELECT e.id, $1, p.clave, p.tarea::json, coalesce(to_timestamp(p.ms / 1000), now())
    FROM e, unnest($8::text[], $9::text[], $10::float8[]) p (clave, tarea, ms)
    RETURNING id, vence
  )
  SELECT ARRAY(SELECT id::text FROM debidos WHERE vence <= now()) AS due FROM e`;
const ENDED = `CASE WHEN $3::text <> 'RUNNING' THEN now() END`;

const CREATE = `
  WITH e AS (
    INSERT INTO ejecucion (flujo, nombre, estado, memoria, sucesos, fin, version, semilla, entrada)
    SELECT $1::text, $2::text, $3::text, $4::json, cardinality($5::text[]), ${ENDED}, $11::text, $12::text, $13::jsonb
    WHERE (SELECT count(*) FROM senal WHERE ${HERE}) = $14
    ON CONFLICT (flujo, nombre) DO NOTHING RETURNING id, sucesos
  ), entregadas AS (
    DELETE FROM senal WHERE ${HERE} AND EXISTS (TABLE e)
  ), ${CONSEQUENCES}`;

const MOVE = `
  WITH e AS (
    UPDATE ejecucion SET estado = $3, memoria = $4::json, sucesos = sucesos + cardinality($5::text[]), fin = ${ENDED}
    WHERE id = $11 AND sucesos = $12
      AND ($13::bigint IS NULL OR EXISTS (SELECT FROM paso WHERE id = $13 AND ficha = $14 FOR UPDATE))
    RETURNING id, sucesos
  ), saldados AS (
    DELETE FROM paso WHERE ejecucion = $11 AND (id = $13 OR clave = ANY($15::text[])) AND EXISTS (TABLE e)
  ), anotada AS (
    INSERT INTO decision (accion, objeto, quien, motivo)
    SELECT $16::text, 'flujo/' || $1::text || '/' || $2::text, $17::text, $18::text FROM e WHERE $16 IS NOT NULL
  ), ${CONSEQUENCES}`;

// Within the machine's own limits, so that the start takes every one.
const KEEP_SIGNAL = `
  WITH caso AS (
    SELECT CASE WHEN EXISTS (SELECT FROM ejecucion WHERE ${HERE}) THEN 'started'
      WHEN count(*) >= ${MAX_EARLY_SIGNALS} THEN 'full'
      WHEN sum(octet_length(cuerpo::text)) + octet_length($4::text) > ${MAX_EARLY_SIGNAL_BYTES} THEN 'full'
      ELSE 'kept' END AS outcome
    FROM senal WHERE ${HERE}
  ), guardada AS (
    INSERT INTO senal (flujo, nombre, senal, cuerpo) SELECT $1, $2, $3::text, $4::json FROM caso WHERE outcome = 'kept'
  )
  TABLE caso`;

/** The last instant that a timer is set for, in the year 9999: PostgreSQL would refuse some later ones. */
const END_OF_TIME = 253_402_300_799_000;

function cancelled(effects: Effect[]): string[] {
  return effects.filter(({ type }) => type === 'cancel').map(({ step }) => step);
}

/** Parameters $1 to $10 of CREATE and MOVE. */
function valuesOf({ workflow, name }: Address, { snapshot, history, effects }: Transition): unknown[] {
  const dropped = new Set(cancelled(effects));
  const owed = effects.filter(({ step }) => !dropped.has(step));
  return [
    workflow,
    name,
    snapshot.status,
    stringifyJson(snapshot),
    history.map(({ type }) => type),
    history.map(({ state }) => state),
    history.map(({ details }) => details && stringifyJson(details)),
    owed.map(({ step }) => step),
    owed.map((effect) => (effect.type === 'task' ? stringifyJson(effect) : null)),
    owed.map((effect) => (effect.type === 'timer' ? Math.max(0, Math.min(effect.at, END_OF_TIME)) : null)),
  ];
}

/** The writes give the ids of the steps that are due now, or undefined if another write came first. */
export class Store {
  constructor(private readonly database: Database) {}

  async read({ workflow, name }: Address): Promise<Stored | undefined> {
    const [[row]] = await this.database.together<[Omit<Stored, 'snapshot'> & { memoria: string }]>({
      name: 'workflow-read',
      text: READ,
      values: [workflow, name],
    });
    return row && { ...row, snapshot: parseJson(row.memoria) as Snapshot };
  }

  /** Before a start. `same` is null if the name is free, and otherwise says whether the input is the same. */
  async look(
    { workflow, name }: Address,
    input: string,
  ): Promise<{ same: boolean | null; now: number; signals: WorkflowEvent[] }> {
    type Row = { same: boolean | null; now: number; names: string[]; payloads: string[] };
    const [rows] = await this.database.together<[Row]>({
      name: 'workflow-look',
      text: LOOK,
      values: [workflow, name, input],
    });
    const [{ same, now, names, payloads }] = rows as [Row];
    const signals = names.map((signal, at): WorkflowEvent => ({
      type: 'signal',
      name: signal,
      payload: parseJson(payloads[at] ?? 'null'),
    }));
    return { same, now, signals };
  }

  async create(
    address: Address,
    transition: Transition,
    origin: { version: string; seed: string; input: string; signals: number },
  ): Promise<string[] | undefined> {
    const values = [
      ...valuesOf(address, transition),
      origin.version,
      origin.seed,
      origin.input,
      origin.signals,
    ];
    return (await this.alone<{ due: string[] }>(address, { name: 'workflow-create', text: CREATE, values }))
      ?.due;
  }

  async move(
    address: Address,
    from: Stored,
    transition: Transition,
    { fence, decision }: Along,
  ): Promise<string[] | undefined> {
    const values = [
      ...valuesOf(address, transition),
      ...[from.id, from.events, fence?.id, fence?.ficha, cancelled(transition.effects)],
      ...[decision?.accion, decision?.by, decision?.reason],
    ];
    return (await this.alone<{ due: string[] }>(address, { name: 'workflow-move', text: MOVE, values }))?.due;
  }

  async keepSignal(address: Address, signal: string, payload: unknown): Promise<'kept' | 'started' | 'full'> {
    const values = [address.workflow, address.name, signal, stringifyJson(payload)];
    const statement = { name: 'workflow-keep-signal', text: KEEP_SIGNAL, values };
    return (
      (await this.alone<{ outcome: 'kept' | 'started' | 'full' }>(address, statement))?.outcome ?? 'started'
    );
  }

  async holds({ id, ficha }: Fence): Promise<boolean> {
    return (
      (await this.database.query('SELECT FROM paso WHERE id = $1 AND ficha = $2', [id, ficha])).length > 0
    );
  }

  async discard({ id, ficha }: Fence): Promise<void> {
    await this.database.query('DELETE FROM paso WHERE id = $1 AND ficha = $2', [id, ficha]);
  }

  /** The lock is on the name and not the row, since a start and an early signal race before there is one. */
  private async alone<Row>({ workflow, name }: Address, statement: Statement): Promise<Row | undefined> {
    const lock = {
      name: 'workflow-lock',
      text: 'SELECT pg_advisory_xact_lock(hashtextextended($1, 0))',
      values: [`flujo/${workflow}/${name}`],
    };
    const [, [row]] = await this.database.together<[unknown, Row]>(lock, statement);
    return row;
  }
}

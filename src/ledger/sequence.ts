// The sequence rule, written once. For each order and channel at most one operation has the turn: the one in
// flight, or else the earliest whose prerequisites are through. Every other one that has not left is parked.
import { keyed, type Database, type Statement } from '../storage/database.js';
import type { ChannelPolicy } from './channel-policy.js';
import type { Rules } from './rules.js';

/**
 * The rules as the SQL reads them, by channel; '' stands for a channel that no loaded route defines.
 * `needs` gives each kind its prerequisites as `{"creada": true}`, so that `@>` can test them all at once.
 */
export function planOf(rules: Rules, channels: ChannelPolicy[]): string {
  const entry = ({ moments: owed, awaitAck = false }: Partial<ChannelPolicy>): object => {
    const needs = [...(rules.prerequisites ?? [])].map(([kind, earlier]) => {
      const here = earlier.filter((first) => owed?.includes(first) ?? true);
      return [kind, Object.fromEntries(here.map((first) => [first, true]))] as const;
    });
    return { owed, awaitAck, needs: Object.fromEntries(needs) };
  };
  return JSON.stringify(Object.fromEntries([['', entry({})], ...channels.map((c) => [c.name, entry(c)])]));
}

/** For each open operation among `operations`, whether it has the turn (`toca`). $1 is the plan. */
export function turnsOf(operations: string): string {
  return `
    SELECT id, estado, libre AND row_number() OVER (
      PARTITION BY orden, canal ORDER BY estado <> 'enviando', NOT libre, ocurrido, id) = 1 AS toca
    FROM (
      SELECT *, dispensados || jsonb_object_agg(tipo, paso) OVER (PARTITION BY orden, canal) @> requisitos AS libre
      FROM (
        SELECT o.id, o.orden, o.canal, o.estado, o.ocurrido, tipo, o.dispensados,
          coalesce(plan -> 'needs' -> tipo, '{}') AS requisitos,
          bool_and(o.estado IN ('confirmada', 'omitida') OR o.estado = 'aceptada' AND plan -> 'awaitAck' = 'false')
            OVER (PARTITION BY o.orden, o.canal, tipo) AS paso
        FROM (${operations}) o,
          LATERAL (SELECT split_part(o.momento, '/', 1), coalesce($1::jsonb -> o.canal, $1::jsonb -> '')) x (tipo, plan)
      ) por_tipo
    ) por_canal
    WHERE estado IN ('estacionada', 'pendiente', 'enviando')`;
}

/** The operations of the orders that the query gives, each with its order's waived moments. */
export function operationsOf(orders: string, condition = 'true'): string {
  // OFFSET 0 and LIMIT 1 keep a subquery a look-up by key, whatever the planner believes of the table's size.
  return `
    SELECT o.*, coalesce(r.dispensados, '{}') AS dispensados
    FROM (${orders}) k (orden)
    LEFT JOIN LATERAL (SELECT dispensados FROM orden WHERE orden = k.orden LIMIT 1) r ON true,
    LATERAL (
      SELECT id, orden, momento, canal, estado, ocurrido FROM operacion WHERE orden = k.orden AND ${condition} OFFSET 0) o`;
}

// ON CONFLICT locks the existing row even though the condition keeps it from being written.
const LOCK = `
  INSERT INTO orden (orden, canales)
  SELECT DISTINCT ON (orden) * FROM unnest($1::text[], $2::text[]) k (orden, canales) ORDER BY orden
  ON CONFLICT (orden) DO UPDATE SET canales = orden.canales WHERE false`;

// An operation with no prerequisites usually has the turn, so it is born pending rather than updated at once.
const OWE = `
  INSERT INTO operacion (orden, momento, canal, huella, correlacion, revision, ocurrido, estado)
  SELECT k.orden, m.momento, c.canal, m.huella, m.correlacion, m.revision, coalesce(m.ocurrido, m.recibido),
    CASE WHEN r.dispensados ? m.momento THEN 'omitida'
         WHEN coalesce(plan -> 'needs' -> tipo, '{}') = '{}' THEN 'pendiente' ELSE 'estacionada' END
  FROM unnest($2::text[]) k (orden),
    LATERAL (SELECT canales, dispensados FROM orden WHERE orden = k.orden LIMIT 1) r,
    LATERAL (
      SELECT momento, huella, correlacion, revision, ocurrido, recibido FROM momento
      WHERE orden = k.orden AND cuerpo IS NOT NULL ORDER BY recibido) m,
    unnest(string_to_array(r.canales, ',')) c (canal),
    LATERAL (SELECT split_part(m.momento, '/', 1), coalesce($1::jsonb -> c.canal, $1::jsonb -> '')) x (tipo, plan)
  WHERE coalesce(plan -> 'owed' ? tipo, true)
    AND (SELECT id FROM operacion WHERE (orden, momento, canal) = (k.orden, m.momento, c.canal)) IS NULL
  ON CONFLICT (orden, momento, canal) DO NOTHING
  RETURNING id, canal, estado, orden, momento`;

// Comparing with the state that was read leaves alone a row that a worker claimed meanwhile.
const RESEQUENCE = `
  UPDATE operacion o SET estado = CASE WHEN t.toca THEN 'pendiente' ELSE 'estacionada' END
  FROM (${turnsOf(operationsOf('SELECT DISTINCT unnest($2::text[])'))}) t
  WHERE ${keyed('o.id', 't.id')} AND o.estado = t.estado
    AND t.estado <> 'enviando' AND t.toca <> (t.estado = 'pendiente')
  RETURNING o.id, o.canal, o.estado, o.orden, o.momento`;

export interface MovedOperation {
  id: string;
  canal: string;
  estado: string;
  orden: string;
  momento: string;
}

interface Change {
  orders: string[];
  /** Channels for those of the orders that do not exist yet. */
  channels?: (string | null)[];
  /** Whether operations may be owed. All of an order's moments are looked at, since the rules may have changed. */
  owes?: boolean;
}

/** The one way to change an order: under its lock, followed by its sequence, in one transaction. */
export class Sequencer {
  constructor(
    private readonly database: Database,
    public plan: string,
    private readonly moved: (operations: MovedOperation[]) => void,
  ) {}

  /** Gives the rows of the last of the statements. */
  async change<Row>({ orders, channels = [], owes }: Change, ...statements: Statement[]): Promise<Row[]> {
    const values = [this.plan, orders];
    const [, ...results] = await this.database.together<unknown[]>(
      { name: 'lock orders', text: LOCK, values: [orders, channels] },
      ...statements,
      ...(owes ? [{ name: 'owe', text: OWE, values }] : []),
      { name: 'resequence', text: RESEQUENCE, values },
    );
    const moves = results.slice(statements.length).flat() as MovedOperation[];
    this.moved([...new Map(moves.map((move) => [move.id, move])).values()]);
    return (results[statements.length - 1] ?? []) as Row[];
  }
}

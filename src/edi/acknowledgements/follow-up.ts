// What stored acknowledgements lead to. Each chore finds its work in the database, so a crash only delays it.
import { Exchange } from '../../engine/exchange.js';
import type { Route } from '../../engine/route.js';
import { acknowledge } from '../../ledger/acknowledgements.js';
import type { LedgerEvent } from '../../ledger/events.js';
import type { Ledger } from '../../ledger/ledger.js';
import type { Database } from '../../storage/database.js';
import type { Partner } from '../partner.js';

const PAGE = 200;

// Until an attempt has reached the route's end, or the file marked as its last, more files may be owed.
// A confirmation waits for that, or it would end the retries that send them.
const UNSETTLED = `
  SELECT e.id::text, e.acuse::text, o.orden
  FROM edi_envio e, LATERAL (SELECT * FROM operacion WHERE id = e.operacion LIMIT 1) o
  WHERE e.acuse IS DISTINCT FROM e.asentado AND e.operacion IS NOT NULL AND e.id > $1
    AND (o.ronda <> e.ronda OR o.estado IN ('aceptada', 'confirmada')
      OR (SELECT veredicto FROM edi_acuse WHERE id = e.acuse) = 'rechazada'
      OR (SELECT bool_or(ultimo) FROM edi_envio WHERE operacion = e.operacion AND ronda = e.ronda)
      OR (SELECT desenlace FROM intento WHERE operacion = o.id AND n = o.intentos) = 'aceptada')
  ORDER BY e.id LIMIT ${PAGE}`;

// One rejected file rejects the operation; it is confirmed when all its files are.
const VERDICTS = `
  asentado AS (
    UPDATE edi_envio SET asentado = acuse WHERE id = ANY ($1::bigint[]) AND acuse = ANY ($2::bigint[])
    RETURNING operacion, ronda
  ), veredicto AS (
    SELECT r.operacion, r.ronda, v.* FROM (SELECT DISTINCT * FROM asentado) r, LATERAL (
      SELECT CASE WHEN bool_or(a.veredicto = 'rechazada') THEN 'rechazada'
                  WHEN count(a.veredicto) = count(*) THEN 'confirmada' END AS acuse,
        (array_agg(a.motivo ORDER BY a.veredicto DESC, e.id) FILTER (WHERE a.codigo <> 'A'))[1] AS motivo
      FROM edi_envio e LEFT JOIN LATERAL (SELECT * FROM edi_acuse WHERE id = e.acuse LIMIT 1) a ON true
      WHERE e.operacion = r.operacion AND e.ronda = r.ronda) v
  )`;

const UNANNOUNCED = `
  SELECT a.id::text, a.socio, a.tipo, a.control::float8, a.grupo, a.conjunto, a.codigo, a.veredicto, a.motivo,
    a.emisor, a.receptor, (SELECT archivo FROM edi_recibo WHERE id = a.recibo) AS recibo, e.archivo,
    o.id::text AS operacion, o.orden, o.momento, o.canal, o.correlacion, e.revision, o.ronda = e.ronda AS vigente
  FROM (SELECT * FROM edi_acuse WHERE socio = $1 AND NOT anunciado ORDER BY id LIMIT ${PAGE}) a
    LEFT JOIN edi_envio e ON e.id = a.envio LEFT JOIN operacion o ON o.id = e.operacion
  ORDER BY a.id`;

// Nobody waits any longer for a file that was replaced, or whose operation was skipped or rejected.
const OVERDUE = `
  WITH vencido AS (
    UPDATE edi_envio SET avisado = true WHERE NOT avisado AND id IN (
      SELECT id FROM edi_envio
      WHERE socio = $1 AND acuse IS NULL AND NOT avisado AND entregado < now() - $2 * interval '1 ms' LIMIT ${PAGE})
    RETURNING id, operacion, ronda, archivo
  )
  SELECT o.id::text, o.canal, o.orden, o.momento, o.correlacion,
    concat_ws('; ', format('no 997 from %s for %s', $1::text, e.archivo),
      (SELECT motivo FROM edi_acuse WHERE envio = e.id ORDER BY id DESC LIMIT 1)) AS motivo,
    e.operacion IS NULL OR o.ronda = e.ronda AND o.estado NOT IN ('omitida', 'rechazada') AS esperado
  FROM vencido e LEFT JOIN operacion o ON o.id = e.operacion ORDER BY e.id`;

type Announcement = Record<'id' | 'tipo' | 'emisor' | 'receptor' | 'recibo' | 'motivo', string> & {
  control: number;
  archivo: string | null;
};

function withoutNulls(row: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null));
}

export class FollowUp {
  constructor(
    private readonly partner: Partner,
    private readonly route: Route,
    private readonly ledger: Ledger,
    private readonly database: Database,
  ) {}

  /** Passes the files' verdicts on to their operations. */
  async settle(): Promise<void> {
    for (let after: string | undefined = '0'; after !== undefined;) {
      const files: { id: string; orden: string; acuse: string }[] = await this.database.query(UNSETTLED, [
        after,
      ]);
      if (files.length === 0) return;
      await acknowledge(this.ledger, {
        orders: files.map(({ orden }) => orden),
        expressions: VERDICTS,
        values: [files.map(({ id }) => id), files.map(({ acuse }) => acuse)],
      });
      after = files[PAGE - 1]?.id;
    }
  }

  /** Runs the route for each new acknowledgement. One that fails it is logged, and holds up no other. */
  async announce(signal: AbortSignal): Promise<void> {
    for (let more = true; more;) {
      const rows = await this.database.query<Announcement>(UNANNOUNCED, [this.partner.name]);
      for (const row of rows) {
        signal.throwIfAborted();
        if (row.archivo === null) this.tellOfUnmatched(row);
        const fields = withoutNulls(row);
        const exchange = new Exchange({ body: fields, variables: fields });
        await this.route.run(exchange).catch((error: unknown) => this.route.report(exchange, error));
        await this.database.query('UPDATE edi_acuse SET anunciado = true WHERE id = $1', [row.id]);
      }
      more = rows.length === PAGE;
    }
  }

  /** Tells, once, of each file that has gone `afterMs` with no verdict. */
  async tellOfMissing(afterMs: number): Promise<void> {
    for (let more = true; more;) {
      const rows = await this.database.query<{ esperado: boolean | null }>(OVERDUE, [
        this.partner.name,
        afterMs,
      ]);
      for (const { esperado, ...file } of rows) {
        const event: LedgerEvent = { ...withoutNulls(file), tipo: 'sin_acuse' };
        if (esperado) this.ledger.events.emit(event);
      }
      more = rows.length === PAGE;
    }
  }

  private tellOfUnmatched({ tipo, control, emisor, receptor, recibo, motivo }: Announcement): void {
    const subject = `${recibo} has a ${tipo} for number ${control}, from ${emisor} to ${receptor}`;
    this.ledger.events.emit({ tipo: 'acuse_suelto', motivo: `${subject} (${motivo})` });
  }
}

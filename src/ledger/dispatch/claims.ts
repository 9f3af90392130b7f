// A channel's rows as a worker takes and keeps them. `settlements.ts` gives them back.
import type { Claim } from '../../durable/work-source.js';
import { columnsOf, keyed, type Database } from '../../storage/database.js';
import type { ChannelPolicy } from '../channel-policy.js';
import { operationsOf, turnsOf, type Sequencer } from '../sequence.js';

/** An operation under one attempt's lease. */
export interface Delivery {
  id: string;
  orden: string;
  momento: string;
  /** The attempt's number. */
  n: number;
  ronda: number;
  revision: number;
  gastados: number;
  correlacion: string | null;
  cuerpo: string | null;
  tardio: boolean;
  /** The breaker is open, and this attempt tries the channel without counting against the limit. */
  sonda: boolean;
}

// The gate is a subquery of its own so that a paused or broken channel's backlog is not even read.
const DUE = `
  SELECT id FROM operacion
  WHERE canal = $1 AND estado IN ('pendiente', 'enviando') AND vence <= now()
    AND NOT EXISTS (SELECT FROM canal WHERE canal = $1 AND (pausado OR abierto_hasta IS NOT NULL))
  ORDER BY vence LIMIT $2`;

const TAKE_TURNS = 'SELECT FROM canal WHERE canal = $1 FOR NO KEY UPDATE';

// $1 plan, $2 channel, $3 ids, $4 free slots, $5 lease, $6 concurrency or null, $7 spacing or null.
// A row still `enviando` here has lost its worker. A body older than its operation was replaced a moment ago.
const CLAIM = `
  WITH c AS (
    SELECT *, greatest(turno, clock_timestamp() - interval '25 ms') AS desde FROM canal WHERE canal = $2
  ), debida AS MATERIALIZED (
    SELECT o.*, k.n, m.cuerpo, coalesce(m.revision, o.revision) AS vigente,
      o.gastados + (NOT EXISTS (SELECT FROM c WHERE abierto_hasta IS NOT NULL))::int AS gasto
    FROM unnest($3::bigint[]) WITH ORDINALITY k (id, n),
      LATERAL (SELECT * FROM operacion WHERE id = k.id LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED) o
      LEFT JOIN LATERAL (SELECT * FROM momento WHERE (orden, momento) = (o.orden, o.momento) LIMIT 1) m ON true
    WHERE o.canal = $2 AND o.estado IN ('pendiente', 'enviando') AND o.vence <= now()
      AND coalesce(m.revision >= o.revision, true)
      AND NOT EXISTS (SELECT FROM c WHERE pausado OR abierto_hasta IS NOT NULL AND sonda IS DISTINCT FROM o.id)
  ), turno AS MATERIALIZED (
    ${turnsOf(operationsOf('SELECT DISTINCT orden FROM debida', 'canal = $2'))}
  ), cupo AS (
    SELECT least($4::int,
      CASE WHEN $6::int IS NOT NULL THEN $6 - (
        SELECT count(*) FROM operacion WHERE canal = $2 AND estado = 'enviando' AND vence > now()) END,
      (SELECT floor(extract(epoch FROM clock_timestamp() - desde) * 1000 / $7::float8) + 1 FROM c)) AS lugares
  ), juzgada AS MATERIALIZED (
    SELECT *, toca AND count(*) FILTER (WHERE toca) OVER (ORDER BY n) <= (TABLE cupo) AS tomada
    FROM (SELECT *, estado = 'enviando' OR id IN (SELECT id FROM turno WHERE toca) AS toca FROM debida) d
  ), arrendada AS (
    UPDATE operacion o SET estado = 'enviando', intentos = o.intentos + 1, gastados = j.gasto,
      vence = now() + $5 * interval '1 ms'
    FROM juzgada j WHERE ${keyed('o.id', 'j.id')} AND j.tomada
  ), abandonado AS (
    UPDATE intento i SET desenlace = 'no_se_sabe', fin = now(), respuesta = 'The worker went silent and lost its lease'
    FROM juzgada j WHERE ${keyed('i.operacion', 'j.id')} AND i.n = j.intentos AND j.tomada AND j.estado = 'enviando'
  ), escrito AS (
    INSERT INTO intento (operacion, n, revision) SELECT id, intentos + 1, vigente FROM juzgada WHERE tomada
  ), espaciado AS (
    UPDATE canal SET turno = c.desde + (SELECT count(*) FROM juzgada WHERE tomada) * $7 * interval '1 ms'
    FROM c WHERE canal.canal = $2 AND $7 IS NOT NULL
    RETURNING extract(epoch FROM canal.turno - clock_timestamp())::float8 * 1000 AS espera
  )
  SELECT id, orden, momento, intentos + 1 AS n, ronda, vigente AS revision, gasto AS gastados, correlacion,
    toca, tomada, (TABLE espaciado), (SELECT abierto_hasta FROM c) IS NOT NULL AS sonda,
    CASE WHEN tomada THEN cuerpo::text END AS cuerpo,
    tomada AND momento LIKE '%/%' AND (
      SELECT count(*) > 0 FROM operacion p
      WHERE p.orden = j.orden AND p.canal = $2 AND p.ocurrido > j.ocurrido AND p.intentos > 0
        AND split_part(p.momento, '/', 1) = split_part(j.momento, '/', 1)) AS tardio
  FROM juzgada j ORDER BY j.n`;

// A row that is locked is being settled or checkpointed, and is renewed next time if need be.
const RENEW = `
  WITH k AS (
    SELECT * FROM unnest($1::bigint[], $2::int[]) k (id, n)
  ), renovada AS (
    UPDATE operacion SET vence = now() + $3 * interval '1 ms'
    FROM k, LATERAL (SELECT * FROM operacion WHERE id = k.id LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED) o
    WHERE ${keyed('operacion.id', 'k.id')} AND o.estado = 'enviando' AND o.intentos = k.n
  )
  SELECT id, n FROM k WHERE (SELECT intentos FROM operacion WHERE id = k.id) IS DISTINCT FROM n`;

/** How often a worker asks again while other replicas fill the channel's concurrency. */
const RECHECK_MS = 25;
const LONGEST_WAIT_MS = 1_000;

type ClaimRow = Delivery & { toca: boolean; tomada: boolean; espera: number | null };

export class Claims {
  constructor(
    private readonly database: Database,
    private readonly sequencer: Sequencer,
    private readonly policy: ChannelPolicy,
    private readonly leaseMs: number,
  ) {}

  async due(limit: number): Promise<string[]> {
    const values = [this.policy.name, limit];
    const [rows] = await this.database.together<[{ id: string }]>({ name: 'due', text: DUE, values });
    return rows.map(({ id }) => id);
  }

  /** Writes the attempts before anything is sent. It checks the sequence again, whoever wrote the rows. */
  async claim(ids: string[], slots: number): Promise<Claim<Delivery>> {
    const { name, concurrency = null, spacingMs = null } = this.policy;
    const values = [this.sequencer.plan, name, ids, slots, this.leaseMs, concurrency, spacingMs];
    const isShared = concurrency !== null || spacingMs !== null;
    const results = await this.database.together<ClaimRow[]>(
      ...(isShared ? [{ name: 'take turns', text: TAKE_TURNS, values: [name] }] : []),
      { name: 'claim', text: CLAIM, values },
    );
    const rows = results.at(-1) ?? [];

    // Parking needs the order's lock, or a release could be missed. If this fails, the sweep brings them back.
    const outOfTurn = rows.filter(({ toca }) => !toca).map(({ orden }) => orden);
    if (outOfTurn.length > 0) await this.sequencer.change({ orders: outOfTurn }).catch(() => undefined);

    const claimed = rows.filter(({ tomada }) => tomada);
    const waitMs = Math.max(
      Math.ceil(rows[0]?.espera ?? 0),
      claimed.length === 0 && !spacingMs ? RECHECK_MS : 1,
    );
    return {
      claimed,
      held: rows.filter(({ toca, tomada }) => toca && !tomada).map(({ id }) => id),
      waitMs: claimed.length === slots ? 0 : Math.min(waitMs, LONGEST_WAIT_MS),
    };
  }

  async renew(deliveries: Delivery[]): Promise<Delivery[]> {
    const values = [...columnsOf(deliveries, 'id', 'n'), this.leaseMs];
    const [lost] = await this.database.together<[Pick<Delivery, 'id' | 'n'>]>({
      name: 'renew',
      text: RENEW,
      values,
    });
    return deliveries.filter((delivery) => lost.some(({ id, n }) => id === delivery.id && n === delivery.n));
  }
}

import { z } from 'zod';
import type { Database } from '../../storage/database.js';
import { readBacklog, type Backlog } from './backlog.js';

/** Latency is that of each channel's latest deliveries among the newest operations of all. */
const NEWEST_OPERATIONS = 10_000;
const DELIVERIES = 200;

export const channelView = z
  .object({
    canal: z.string(),
    pausado: z.boolean(),
    abierto_hasta: z.date().nullable().describe('While the breaker is open: when an operation may next try.'),
    pendientes: z.int().describe('Operations that have their turn: `pendiente` or `enviando`.'),
    desde: z.date().nullable().describe('Since when the oldest of those is owed.'),
    estacionadas: z.int().describe('Operations that wait for an earlier moment.'),
    atrasadas: z.int().describe('Waiting operations that were reported as overdue.'),
    detenidas: z.int().describe('Operations that need a person: `rechazada` or `conciliacion_pendiente`.'),
    latencia_ms: z
      .object({ p50: z.number(), p95: z.number() })
      .nullable()
      .describe('From owed to accepted, over recent deliveries.'),
  })
  .meta({ id: 'Channel' });

export type ChannelView = z.output<typeof channelView>;

const CHANNELS = `
  WITH reciente AS MATERIALIZED (
    SELECT id, canal, estado, intentos, desde FROM operacion ORDER BY id DESC LIMIT ${NEWEST_OPERATIONS}
  )
  SELECT c.canal, pausado, abierto_hasta, coalesce(detenidas, 0) AS detenidas, (
    SELECT json_build_object(
      'p50', percentile_disc(0.5) WITHIN GROUP (ORDER BY ms), 'p95', percentile_disc(0.95) WITHIN GROUP (ORDER BY ms))
    FROM (SELECT * FROM reciente WHERE canal = c.canal AND estado IN ('aceptada', 'confirmada')
          ORDER BY id DESC LIMIT ${DELIVERIES}) o,
      LATERAL (SELECT round(extract(epoch FROM fin - o.desde) * 1000) AS ms FROM intento
               WHERE (operacion, n) = (o.id, o.intentos) AND fin >= o.desde LIMIT 1) i
    HAVING count(*) > 0) AS latencia_ms
  FROM canal c LEFT JOIN (
    SELECT canal, count(*)::int AS detenidas FROM operacion
    WHERE estado IN ('rechazada', 'conciliacion_pendiente') GROUP BY canal) d USING (canal)
  WHERE $1::text IS NULL OR c.canal = $1 ORDER BY c.canal`;

const NOTHING_WAITS = { pendientes: 0, desde: null, estacionadas: 0, atrasadas: 0 };

/** Every channel that any replica has loaded, or only the named one. */
export async function listChannels(database: Database, name?: string): Promise<ChannelView[]> {
  const [channels, backlog] = await Promise.all([
    database.query<Omit<ChannelView, keyof Backlog> & { canal: string }>(CHANNELS, [name]),
    readBacklog(database),
  ]);
  return channels.map((channel) => ({
    ...channel,
    ...(backlog.find(({ canal }) => canal === channel.canal) ?? NOTHING_WAITS),
  }));
}

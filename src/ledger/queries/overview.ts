import { z } from 'zod';
import type { Database } from '../../storage/database.js';
import { readBacklog } from './backlog.js';
import { channelView, listChannels } from './channels.js';

const MAX_POINTS = 96;
const STEP_MINUTES = [1, 5, 15, 30, 60, 120, 360];
const WIDEST_STEP_MINUTES = 720;

export const overviewView = z
  .object({
    mensajes: z
      .array(z.object({ cuando: z.date(), nuevo: z.int(), repetido: z.int(), conflicto: z.int() }))
      .describe('Evenly spaced periods, oldest first. The last has not ended.'),
    atencion: z.object({
      conflictos: z.int().describe('Open conflicts.'),
      rechazadas: z.int(),
      conciliacion_pendiente: z.int(),
      atrasadas: z.int().describe('Operations reported as overdue that still wait.'),
      sin_orden: z
        .int()
        .describe('Orders reported as having moments and no channels, which still have none.'),
      sin_acuse: z.int().describe('Operations whose 997 was reported as missing, and still is.'),
    }),
    canales: z.array(channelView),
  })
  .meta({ id: 'Overview' });

export type OverviewView = z.output<typeof overviewView>;

// $1 is the step in seconds, and $2 the number of points.
const MESSAGES = `
  SELECT cuando, coalesce(sum(nuevo), 0)::float8 AS nuevo, coalesce(sum(repetido), 0)::float8 AS repetido,
    coalesce(sum(conflicto), 0)::float8 AS conflicto
  FROM generate_series(0, $2::int - 1) atras
    CROSS JOIN LATERAL to_timestamp((floor(extract(epoch FROM now()) / $1::int) - atras) * $1) cuando
    LEFT JOIN LATERAL (SELECT * FROM conteo
                       WHERE minuto >= cuando AND minuto < cuando + $1 * interval '1 s' OFFSET 0) c ON true
  GROUP BY cuando ORDER BY cuando`;

// Each count matches a partial index.
const ATTENTION = `
  SELECT
    (SELECT count(*)::int FROM conflicto WHERE decision IS NULL) AS conflictos,
    (SELECT count(*)::int FROM operacion WHERE estado = 'rechazada') AS rechazadas,
    (SELECT count(*)::int FROM operacion WHERE estado = 'conciliacion_pendiente') AS conciliacion_pendiente,
    (SELECT count(*)::int FROM orden WHERE canales IS NULL AND avisada) AS sin_orden,
    (SELECT count(DISTINCT o.id)::int FROM edi_envio e JOIN operacion o ON (o.id, o.ronda) = (e.operacion, e.ronda)
     WHERE e.acuse IS NULL AND e.avisado AND o.estado = 'aceptada') AS sin_acuse`;

export async function readOverview(database: Database, hours: number): Promise<OverviewView> {
  const minutes = hours * 60;
  const step = STEP_MINUTES.find((each) => minutes / each <= MAX_POINTS) ?? WIDEST_STEP_MINUTES;
  const [mensajes, attention, backlog, canales] = await Promise.all([
    database.query<OverviewView['mensajes'][number]>(MESSAGES, [step * 60, Math.ceil(minutes / step)]),
    database.query(ATTENTION),
    readBacklog(database),
    listChannels(database),
  ]);
  // The backlog also has the channels that no route defines.
  const atrasadas = backlog.reduce((sum, channel) => sum + channel.atrasadas, 0);
  return { mensajes, atencion: { ...attention[0], atrasadas } as OverviewView['atencion'], canales };
}

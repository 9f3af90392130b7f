import type { Database } from '../../storage/database.js';
import { family, samples, type Family } from './family.js';

interface ChannelRow {
  canal: string;
  pausado: boolean;
  abierto: boolean;
  pendientes: number;
  espera: number;
  rechazada: number;
  conciliacion_pendiente: number;
}

// Each count matches a partial index, so finished operations are not read.
const CHANNELS = `
  SELECT c.canal, pausado, abierto_hasta IS NOT NULL AS abierto, p.*, d.*
  FROM canal c,
    LATERAL (SELECT count(*)::int AS pendientes, coalesce(extract(epoch FROM now() - min(desde)), 0)::float8 AS espera
             FROM operacion WHERE canal = c.canal AND estado IN ('pendiente', 'enviando')) p,
    LATERAL (SELECT count(*) FILTER (WHERE estado = 'rechazada')::int AS rechazada,
               count(*) FILTER (WHERE estado = 'conciliacion_pendiente')::int AS conciliacion_pendiente
             FROM operacion WHERE canal = c.canal AND estado IN ('rechazada', 'conciliacion_pendiente')) d`;

const CONFLICTS = 'SELECT count(*)::int AS value FROM conflicto WHERE decision IS NULL';

export async function ledgerGauges(database: Database): Promise<Family[]> {
  const channels = await database.query<ChannelRow>(CHANNELS);
  const conflicts = await database.query<{ value: number }>(CONFLICTS);
  const byName = channels.map((row) => [row.canal, row] as const);
  const gauge = (name: string, help: string, column: Exclude<keyof ChannelRow, 'canal'>): Family =>
    family(
      'gauge',
      name,
      help,
      samples('channel', byName, (row) => row[column]),
    );
  const stopped = (['rechazada', 'conciliacion_pendiente'] as const).flatMap((state) =>
    samples('channel', byName, (row) => row[state], { state }),
  );
  return [
    gauge('channel_backlog', 'Operations that have their turn and are not delivered.', 'pendientes'),
    gauge('channel_oldest_wait_seconds', 'How long the oldest of the backlog has been owed.', 'espera'),
    gauge('channel_breaker_open', '1 while the breaker is open.', 'abierto'),
    gauge('channel_paused', '1 while a person has the channel paused.', 'pausado'),
    family('gauge', 'operations_stopped', 'Operations that need a person.', stopped),
    family(
      'gauge',
      'conflicts_open',
      'Conflicts that nobody has decided.',
      conflicts.map(({ value }) => ({ labels: {}, value })),
    ),
  ];
}

import type { Database } from '../../storage/database.js';

export interface ChannelView {
  canal: string;
  pausado: boolean;
  /** Set while the breaker is open: when an operation may next try the channel. */
  abierto_hasta: Date | null;
  /** Operations that have their turn: `pendiente` or `enviando`. */
  pendientes: number;
  /** Since when the oldest of those is owed. */
  desde: Date | null;
  /** Operations that need a person: `rechazada` or `conciliacion_pendiente`. */
  detenidas: number;
}

// Each count matches a partial index, so finished operations are not read.
const CHANNELS = `
  SELECT c.canal, pausado, abierto_hasta, pendientes, desde, detenidas
  FROM canal c,
    LATERAL (SELECT count(*)::int AS pendientes, min(desde) AS desde FROM operacion
             WHERE canal = c.canal AND estado IN ('pendiente', 'enviando')) p,
    LATERAL (SELECT count(*)::int AS detenidas FROM operacion
             WHERE canal = c.canal AND estado IN ('rechazada', 'conciliacion_pendiente')) d
  WHERE $1::text IS NULL OR c.canal = $1 ORDER BY c.canal`;

/** Every channel that any replica has loaded, or only the named one. */
export function listChannels(database: Database, name?: string): Promise<ChannelView[]> {
  return database.query<ChannelView>(CHANNELS, [name]);
}

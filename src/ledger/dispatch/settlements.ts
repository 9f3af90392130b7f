import { Batcher } from '../../durable/batcher.js';
import { columnsOf, failsEveryone, keyed } from '../../storage/database.js';
import type { Sequencer } from '../sequence.js';

export interface Settlement {
  id: string;
  orden: string;
  n: number;
  ronda: number;
  desenlace: string;
  respuesta: string;
  enviado: string | null;
  /** The state that the outcome leads to. */
  estado: string;
  esperaMs: number;
}

// The attempt's number is the fence. An attempt of an older round leaves the operation due again, and the
// destination's acknowledgement outranks whatever the attempt saw.
const SETTLE = `
  WITH fin AS MATERIALIZED (
    SELECT f.*, o.ronda <> f.ronda AS superada
    FROM unnest($1::bigint[], $2::int[], $3::int[], $4::text[], $5::text[], $6::text[], $7::float8[], $8::text[])
        f (id, n, ronda, desenlace, respuesta, estado, espera, enviado),
      LATERAL (SELECT * FROM operacion WHERE id = f.id LIMIT 1 FOR NO KEY UPDATE) o
    WHERE o.estado = 'enviando' AND o.intentos = f.n
  ), cerrado AS (
    UPDATE intento i SET desenlace = f.desenlace, respuesta = f.respuesta, enviado = f.enviado, fin = now()
    FROM fin f WHERE ${keyed('i.operacion', 'f.id')} AND i.n = f.n
  )
  UPDATE operacion o SET
    estado = coalesce(o.acuse, CASE WHEN f.superada THEN 'estacionada' ELSE f.estado END),
    vence = now() + CASE WHEN f.superada THEN 0 ELSE f.espera END * interval '1 ms',
    motivo = CASE WHEN o.acuse IS NOT NULL THEN o.motivo
                  WHEN NOT f.superada AND f.desenlace <> 'aceptada' THEN f.respuesta END
  FROM fin f WHERE ${keyed('o.id', 'f.id')}
  RETURNING o.id, f.n, o.estado = f.estado AND o.acuse IS NULL AS decidida`;

/** Records how attempts ended and releases what waited on them. Says of each whether it decided the state. */
export function settlements(sequencer: Sequencer): Batcher<Settlement, boolean> {
  return new Batcher<Settlement, boolean>({
    failsAll: failsEveryone,
    async run(batch) {
      const values = columnsOf(
        batch,
        'id',
        'n',
        'ronda',
        'desenlace',
        'respuesta',
        'estado',
        'esperaMs',
        'enviado',
      );
      const rows = await sequencer.change<{ id: string; n: number; decidida: boolean }>(
        { orders: batch.map(({ orden }) => orden) },
        { name: 'settle', text: SETTLE, values },
      );
      const decided = new Map(rows.filter(({ decidida }) => decidida).map(({ id, n }) => [id, n]));
      return batch.map(({ id, n }) => decided.get(id) === n);
    },
  });
}

import { Batcher } from '../../durable/batcher.js';
import { columnsOf, failsEveryone, keyed, type Database } from '../../storage/database.js';
import type { LedgerEvents } from '../events.js';
import type { Rules } from '../rules.js';
import type { Sequencer } from '../sequence.js';
import type { Arrival } from './arrival.js';
import { recordConflict, type RecordedConflict } from './conflict.js';
import { verdictOf, type Verdict } from './verdict.js';

const RECOGNISE = `
  WITH l AS MATERIALIZED (
    SELECT *, huella_de(cuerpo) AS huella
    FROM ROWS FROM (jsonb_array_elements($2), unnest($3::text[]), unnest($4::text[]))
      WITH ORDINALITY k (cuerpo, orden, momento, n))
  SELECT huella, coalesce(${verdictOf('$1')}, 'nuevo') AS visto FROM l ORDER BY n`;

// The unique row decides. A batch holds each order once, so the order alone identifies an arrival.
const STORE = `
  WITH llegada AS MATERIALIZED (
    SELECT *, huella_de(cuerpo) AS huella, (SELECT canales FROM orden WHERE orden = k.orden) AS fijados
    FROM ROWS FROM (jsonb_array_elements($2), unnest($3::text[]), unnest($4::text[]), unnest($5::text[]),
                    unnest($6::text[]), unnest($7::timestamptz[]))
      WITH ORDINALITY k (cuerpo, orden, momento, correlacion, canales, ocurrido, n)
  ), guardada AS (
    INSERT INTO momento (orden, momento, huella, cuerpo, correlacion, ocurrido)
    SELECT orden, momento, huella, cuerpo, correlacion, ocurrido FROM llegada
    ON CONFLICT DO NOTHING RETURNING orden
  ), l AS MATERIALIZED (
    SELECT *, orden IN (SELECT orden FROM guardada) AS nueva FROM llegada
  ), fijada AS (
    UPDATE orden SET canales = l.canales FROM l
    WHERE ${keyed('orden.orden', 'l.orden')} AND l.nueva AND l.fijados IS NULL AND l.canales IS NOT NULL
  )
  SELECT huella, CASE WHEN nueva THEN 'nuevo' ELSE ${verdictOf('$1')} END AS visto,
    coalesce(fijados, CASE WHEN nueva THEN canales END, '') AS canales
  FROM l ORDER BY n`;

/** Each body is known to be one JSON value, so they join into a list with none of an SQL array's escaping. */
function bodiesOf(arrivals: Arrival[]): string {
  return `[${arrivals.map(({ cuerpo }) => cuerpo).join()}]`;
}

export interface Recognition {
  huella: string;
  visto: Verdict;
}

interface Stored extends Recognition {
  canales: string;
  conflicto?: RecordedConflict;
}

/** The verdict is null when a plain INSERT, which takes no lock, won the key while the statement ran. */
type StoreRow = Omit<Stored, 'visto'> & { visto: Verdict | null };

/** Tells new from repeated from conflicting, and stores, in batches. */
export class Intake {
  private readonly reads: Batcher<Arrival, Recognition>;
  private readonly writes: Batcher<Arrival, StoreRow>;

  constructor(
    database: Database,
    private readonly sequencer: Sequencer,
    private readonly rules: Rules,
    private readonly events: LedgerEvents,
  ) {
    const shared = { weightOf: ({ cuerpo }: Arrival) => cuerpo.length, failsAll: failsEveryone };
    this.reads = new Batcher({
      ...shared,
      async run(arrivals) {
        const values = [rules.ignored, bodiesOf(arrivals), ...columnsOf(arrivals, 'orden', 'momento')];
        const [rows] = await database.together<[Recognition]>({ name: 'recognise', text: RECOGNISE, values });
        return rows;
      },
    });
    this.writes = new Batcher({
      ...shared,
      keyOf: ({ orden }) => orden,
      run(arrivals) {
        const columns = columnsOf(arrivals, 'orden', 'momento', 'correlacion', 'canales', 'ocurrido');
        return sequencer.change<StoreRow>(
          {
            orders: arrivals.map(({ orden }) => orden),
            channels: arrivals.map(({ canales }) => canales),
            owes: true,
          },
          { name: 'store', text: STORE, values: [rules.ignored, bodiesOf(arrivals), ...columns] },
        );
      },
    });
  }

  /** Only a `repetido` from here is final: another copy may be stored between this and `store`. */
  recognise(arrival: Arrival): Promise<Recognition> {
    return this.reads.submit(arrival);
  }

  async store(arrival: Arrival): Promise<Stored> {
    const { visto, ...stored } = await this.writes.submit(arrival);
    if (visto === null) return this.store(arrival);
    if (visto !== 'conflicto') return { ...stored, visto };

    const conflicto = await recordConflict(this.sequencer, this.rules, arrival);
    if (!conflicto) return { ...stored, visto: 'repetido' };
    const { orden, momento, correlacion } = arrival;
    if (conflicto.veces === 1) {
      const motivo = `Differs in ${conflicto.campos.join(', ')}`;
      this.events.emit({ tipo: 'conflicto', orden, momento, correlacion, id: String(conflicto.id), motivo });
    }
    return { ...stored, visto, conflicto };
  }
}

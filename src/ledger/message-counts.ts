import { columnsOf, type Database } from '../storage/database.js';
import type { Verdict } from './intake/verdict.js';

export const KEPT_HOURS = 31 * 24;
const MINUTE_MS = 60_000;

// In order, so that two replicas cannot deadlock.
const ADD = `
  WITH caducados AS (
    DELETE FROM conteo WHERE minuto < now() - interval '${KEPT_HOURS} hours'
  )
  INSERT INTO conteo AS c SELECT * FROM unnest($1::timestamptz[], $2::int[], $3::int[], $4::int[]) ORDER BY 1
  ON CONFLICT (minuto) DO UPDATE SET nuevo = c.nuevo + excluded.nuevo,
    repetido = c.repetido + excluded.repetido, conflicto = c.conflicto + excluded.conflicto`;

type Minute = Record<Verdict, number> & { minuto: Date };

/** Counts verdicts in memory, so that a repeat costs no write. A crash loses those that were not yet flushed. */
export class MessageCounts {
  /** On this replica, since the routes were loaded. */
  readonly totals: Record<Verdict, number> = { nuevo: 0, repetido: 0, conflicto: 0 };
  private readonly waiting = new Map<number, Minute>();

  constructor(private readonly database: Database) {}

  add(verdict: Verdict): void {
    this.totals[verdict]++;
    this.keep(verdict, Date.now(), 1);
  }

  private keep(verdict: Verdict, at: number, times: number): void {
    const start = at - (at % MINUTE_MS);
    let minute = this.waiting.get(start);
    if (!minute) {
      minute = { minuto: new Date(start), nuevo: 0, repetido: 0, conflicto: 0 };
      this.waiting.set(start, minute);
    }
    minute[verdict] += times;
  }

  /** If it fails, the counts wait for the next one. */
  async flush(): Promise<void> {
    if (this.waiting.size === 0) return;
    const minutes = [...this.waiting.values()];
    this.waiting.clear();
    try {
      await this.database.query(ADD, columnsOf(minutes, 'minuto', 'nuevo', 'repetido', 'conflicto'));
    } catch (error) {
      for (const { minuto, ...counts } of minutes) {
        for (const [verdict, times] of Object.entries(counts)) this.keep(verdict as Verdict, +minuto, times);
      }
      throw error;
    }
  }
}

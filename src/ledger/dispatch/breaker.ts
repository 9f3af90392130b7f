import type { Database } from '../../storage/database.js';
import type { ChannelPolicy } from '../channel-policy.js';
import type { LedgerEvents } from '../events.js';
import type { Delivery } from './claims.js';
import type { Outcome } from './outcome.js';

const OPEN = `
  UPDATE canal SET abierto_hasta = now() + $2 * interval '1 ms', sonda = NULL
  WHERE canal = $1 AND abierto_hasta IS NULL RETURNING canal`;

const CLOSE = `
  UPDATE canal SET abierto_hasta = NULL, sonda = NULL WHERE canal = $1 AND abierto_hasta IS NOT NULL RETURNING canal`;

// The probe is the least tried of the latest due, so that poisoned orders cannot keep a working channel shut.
const PROBE = `
  WITH sonda AS (
    SELECT id FROM (
      SELECT id, intentos, vence FROM operacion
      WHERE canal = $1 AND estado IN ('pendiente', 'enviando') AND vence <= now()
        AND EXISTS (SELECT FROM canal WHERE canal = $1 AND abierto_hasta <= now() AND NOT pausado)
      ORDER BY vence DESC LIMIT 1000
    ) ultimas ORDER BY intentos, vence DESC LIMIT 1
  )
  UPDATE canal SET sonda = sonda.id, abierto_hasta = now() + $2 * interval '1 ms'
  FROM sonda WHERE canal = $1 AND abierto_hasta <= now() RETURNING sonda.id`;

/** Each replica counts its own failures; whether the breaker is open is in the database, for all of them. */
export class Breaker {
  /** Orders whose first attempt failed since the last answer. Retries do not count: poisoned orders fail them all. */
  private readonly failingOrders = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly policy: ChannelPolicy,
    private readonly events: LedgerEvents,
  ) {}

  /** The operation that may try the channel now, if it is open and has cooled down. */
  async probe(): Promise<string[]> {
    const values = [this.policy.name, this.policy.breaker.cooldownMs];
    const [rows] = await this.database.together<[{ id: string }]>({ name: 'probe', text: PROBE, values });
    return rows.map(({ id }) => id);
  }

  /** A rejection is an answer too: the channel works. */
  async record({ orden, gastados, sonda }: Delivery, { desenlace, respuesta }: Outcome): Promise<void> {
    const { name: canal, breaker } = this.policy;
    if (desenlace !== 'no_se_sabe') {
      this.failingOrders.clear();
      if (sonda && (await this.database.query(CLOSE, [canal])).length > 0) {
        this.events.emit({ tipo: 'circuito_cerrado', canal });
      }
    } else if (breaker.failures > 0 && !sonda && gastados === 1) {
      if (this.failingOrders.add(orden).size < breaker.failures) return;
      this.failingOrders.clear();
      const opened = await this.database.query(OPEN, [canal, breaker.cooldownMs]);
      if (opened.length > 0) this.events.emit({ tipo: 'circuito_abierto', canal, motivo: respuesta });
    }
  }
}

import { ANA } from '../../admin/admin-client.js';
import type { Kind } from '../kind.js';
import { channel } from '../site.js';

/** A replay waits while 40 of its corrections are unsent, so on a paused channel it stops short of the last order. */
const IDS = Array.from({ length: 41 }, (_, n) => `r${n + 10}`);
const STATES = "SELECT estado, count(*) FROM operacion WHERE canal = 'prices' GROUP BY 1 ORDER BY 1";
const priced = (currency: string) => channel('prices', '', { setBody: { constant: `"${currency}"` } });

export const replay: Kind = {
  behaviour: 'a replay goes on from its position, and corrects each order once',
  since: '0.2.0',
  routes: [priced('MXN')],

  earlier: { routes: [priced('USD')] },
  async begin({ store, reaches }) {
    for (const id of IDS) await store({ id, channels: 'prices' });
    await reaches(STATES, 'aceptada 41');
  },
  async leave({ ask }) {
    await ask('/api/channels/prices/pause?ledger=orders');
    await ask('/api/operations/replay?ledger=orders', { ...ANA, channel: 'prices' });
  },
  left: { 'SELECT estado, posicion FROM reenvio': ['running r49'], [STATES]: ['aceptada 1', 'pendiente 40'] },

  // The plan holds times that it compares with those of the ledger's rows, so they have to move together.
  async restore({ sql, shiftMs }) {
    const moved = 'jsonb_build_object($1::text, (plan ->> $1)::timestamptz + $2::interval)';
    for (const field of ['madeAt', 'historyBefore'])
      await sql(`UPDATE reenvio SET plan = plan || ${moved}`, [field, `${shiftMs} ms`]);
  },
  async finish({ site, admin, ask, reaches }) {
    await ask('/api/channels/prices/resume?ledger=orders');
    await reaches('SELECT estado FROM reenvio', 'done');
    await reaches(STATES, 'aceptada 41');
    const { items } = await admin.get('/api/replays?ledger=orders');
    expect(items).toMatchObject([{ examined: 41, counts: { differs: 41, sent: 41 }, quien: ANA.by }]);
    const owed = IDS.flatMap((id) => [`orden-${id}-creada "USD"`, `orden-${id}-creada-r2 "MXN"`]);
    expect(
      site
        .calls('prices')
        .map(({ key, body }) => `${key} ${body}`)
        .sort(),
    ).toEqual(owed);
  },
  records: ['SELECT id, total, quien, motivo, inicio FROM reenvio', 'SELECT * FROM llave'],
};

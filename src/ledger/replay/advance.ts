// Advances a replay one page of orders at a time. A page's corrections, their decisions and the replay's new position
// are committed together, so after a crash any replica goes on from there, and nothing is corrected twice.
import { setTimeout as pause } from 'node:timers/promises';
import { MASKED } from '../../environment/mask.js';
import { inGroupsOf } from '../../message/values.js';
import type { ReplayEntity, RowOf } from '../../storage/entities/index.js';
import { column, scan } from '../../storage/sql.js';
import { insertDecisions, type Decision } from '../decisions/decide.js';
import { decisionOfReplay } from '../decisions/groups.js';
import type { Ledger } from '../ledger.js';
import { countReplayBacklog } from '../sql/count-replay-backlog.js';
import { oweHistory } from '../sql/owe-history.js';
import { reopenForReplay } from '../sql/reopen-for-replay.js';
import { BatchComparer } from './batch-comparer.js';
import { zeroCounts, examine, type ReplayCounts } from './examine.js';
import { shouldSend, pageAfter, type OrderPage, type Plan } from './plan.js';

const ORDERS_PER_PAGE = 20;
/**
 * A replay waits while this many of its deliveries are due or in flight. So it goes at the destination's pace, new
 * messages do not queue behind it, and a stop leaves little on its way.
 */
const MAX_BACKLOG = 40;
/** PostgreSQL limits the number of parameters in one statement. */
const DECISIONS_AT_ONCE = 1_000;
const FIRST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 1_000;

export type Replay = RowOf<typeof ReplayEntity>;

interface PageFindings {
  counts: ReplayCounts;
  corrections: { id: string; ronda: number | null }[];
  /** The orders whose history the channel is to get. */
  needingHistory: Set<string>;
}

/** The search may be a customer's address, which nothing needs once the replay has ended. */
export function withoutSearch(plan: Plan): Plan {
  return plan.q === undefined ? plan : { ...plan, q: MASKED };
}

async function examinePage(
  ledger: Ledger,
  { plan, cuentas }: Replay,
  { items }: OrderPage,
  batches: BatchComparer,
): Promise<PageFindings> {
  const findings: PageFindings = {
    counts: { ...zeroCounts(), ...cuentas },
    corrections: [],
    needingHistory: new Set(),
  };
  for await (const [{ id, orden, canal, ronda }, { category }] of examine(ledger, items, batches)) {
    findings.counts[category]++;
    if (!shouldSend(plan as Plan, canal, category)) continue;
    if (id === null) findings.needingHistory.add(orden);
    else findings.corrections.push({ id, ronda });
  }
  return findings;
}

/** Examines and commits the next page of orders. Returns whether the replay can take another page at once. */
export async function advanceOnePage(ledger: Ledger, id: string, batches: BatchComparer): Promise<boolean> {
  const { tables, sequencer, rules } = ledger;
  const replay = await tables.withEntities(({ replays }) => replays.findOneBy({ id, estado: 'running' }));
  const plan = replay?.plan as Plan | undefined;
  if (!replay || !plan?.channels.every((channel) => ledger.channels.has(channel))) return false;
  const [backlog] = await scan(tables, countReplayBacklog({ replay: id }));
  if ((backlog?.count ?? 0) >= MAX_BACKLOG) return false;

  const page = await pageAfter(ledger, plan, replay.posicion, ORDERS_PER_PAGE);
  const { counts, corrections, needingHistory } = await examinePage(ledger, replay, page, batches);
  const changed = corrections.length + needingHistory.size > 0 ? page.orders : [];
  await sequencer.changeEntities(changed, async (repositories, client) => {
    // The row's lock serialises this commit with a stop, and with another replica that has examined the same page.
    const locked = await repositories.replays.findOne({ where: { id }, lock: { mode: 'for_no_key_update' } });
    if (locked?.estado !== 'running' || locked.posicion !== replay.posicion) return;
    type Owed = { id: string; orden: string };
    const reopening = { replay: id, ids: column(corrections, 'id'), rounds: column(corrections, 'ronda') };
    const owed = (await client.query<Owed>(reopenForReplay(reopening))).rows;
    if (needingHistory.size > 0) {
      const { rows } = await client.query<Owed>(
        oweHistory({ orders: [...needingHistory], channel: plan.channel ?? '' }),
      );
      await client.query('UPDATE operacion SET reenvio = $1 WHERE id = ANY ($2)', [id, column(rows, 'id')]);
      owed.push(...rows);
    }
    const author = { by: replay.quien, reason: replay.motivo };
    const made = owed.map((operation): Decision => {
      return { action: 'replay', subject: `operacion/${operation.id}`, order: operation.orden, author };
    });
    const group = await decisionOfReplay(repositories, rules.entity, id);
    for (const some of inGroupsOf(made, DECISIONS_AT_ONCE))
      await insertDecisions(repositories, rules.entity, some, group);
    const examined = (replay.cuentas.examined ?? 0) + page.orders.length;
    await repositories.replays.update(id, {
      posicion: page.orders.at(-1) ?? replay.posicion,
      cuentas: { ...counts, sent: counts.sent + owed.length, examined },
      ...(page.isLast && { estado: 'done', fin: () => 'now()', plan: withoutSearch(plan) }),
    });
  });
  return !page.isLast;
}

export async function runningReplays({ tables }: Ledger): Promise<string[]> {
  const rows = await tables.query<{ id: string }>(
    `SELECT id FROM reenvio WHERE estado = 'running' ORDER BY id`,
  );
  return column(rows, 'id');
}

/** Advances each running replay by a page in turn, until all have ended or none has moved for about a second. */
export async function advanceReplays(ledger: Ledger, mustStop: () => boolean): Promise<void> {
  const batches = new BatchComparer(ledger.tables);
  for (let pauseMs = FIRST_PAUSE_MS; pauseMs < LONGEST_PAUSE_MS && !mustStop(); pauseMs *= 2) {
    const running = await runningReplays(ledger);
    if (running.length === 0) return;
    let hasMoved = false;
    for (const id of running) if (!mustStop() && (await advanceOnePage(ledger, id, batches))) hasMoved = true;
    if (hasMoved) pauseMs = FIRST_PAUSE_MS / 2;
    else await pause(pauseMs);
  }
}

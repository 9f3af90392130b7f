import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import { inGroupsOf } from '../../message/values.js';
import { column, lookUp } from '../../storage/sql.js';
import type { Ledger } from '../ledger.js';
import {
  readReplayCandidates,
  type ReplayCandidate,
  type ReplayItem,
} from '../sql/read-replay-candidates.js';
import type { BatchComparer } from './batch-comparer.js';
import type { ChannelRoute } from './dry-run.js';
import { FINDING_CATEGORIES, type Finding } from './finding.js';
import { compareOperation } from './compare-operation.js';

/** Each operation is read with its body and up to three attempts' sends, so only a few are in memory at once. */
const READ_AT_ONCE = 20;

export const replayCounts = z
  .record(z.enum([...FINDING_CATEGORIES, 'sent']), z.int())
  .describe('Operations by verdict, and in `sent` those that are made owed.');

export type ReplayCounts = z.output<typeof replayCounts>;

export function zeroCounts(): ReplayCounts {
  return Object.fromEntries([...FINDING_CATEGORIES, 'sent'].map((name) => [name, 0])) as ReplayCounts;
}

export function channelRouteOf({ channels, routes, rules }: Ledger, canal: string): ChannelRoute | undefined {
  const [policy, route] = [channels.get(canal), routes.get(canal)];
  return (
    policy &&
    route && { route, language: rules.language, timeoutMs: policy.timeoutMs, isBatched: !!policy.batch }
  );
}

/** Compares each item in turn with what today's route would send. It sends nothing and writes nothing. */
export async function* examine(
  ledger: Ledger,
  items: ReplayItem[],
  batches: BatchComparer,
): AsyncGenerator<[ReplayCandidate, Finding]> {
  for (const some of inGroupsOf(items, READ_AT_ONCE)) {
    const [orders, moments, channels] = [
      column(some, 'orden'),
      column(some, 'momento'),
      column(some, 'canal'),
    ];
    for (const candidate of await lookUp(
      ledger.tables,
      readReplayCandidates({ orders, moments, channels }),
    )) {
      yield [candidate, await compareOperation(channelRouteOf(ledger, candidate.canal), candidate, batches)];
      // A route that never awaits would otherwise block the event loop, and so the doors, for the whole page.
      await nextTurn();
    }
  }
}

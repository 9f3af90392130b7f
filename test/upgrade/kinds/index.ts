import { join } from 'node:path';
import type { Kind } from '../kind.js';
import { batchInFlight } from './batch-in-flight.js';
import { codeAsleep } from './code-asleep.js';
import { codeAwaitingSignal } from './code-awaiting-signal.js';
import { codeInFlight } from './code-in-flight.js';
import { failedExecutions } from './failed-executions.js';
import { inboundX12 } from './inbound-x12.js';
import { largeMap } from './large-map.js';
import { manySets } from './many-sets.js';
import { movedChannel } from './moved-channel.js';
import { narrowedBatch } from './narrowed-batch.js';
import { operators } from './operators.js';
import { pollers } from './pollers.js';
import { replay } from './replay.js';
import { retention } from './retention.js';
import { sealedFile } from './sealed-file.js';
import { search } from './search.js';
import { secondLedger } from './second-ledger.js';
import { seenKeys } from './seen-keys.js';
import { signIn } from './sign-in.js';
import { stoppedBatch } from './stopped-batch.js';
import { traceContext } from './trace-context.js';
import { traces } from './traces.js';
import { waiver } from './waiver.js';

export const PLUGIN = join(process.cwd(), 'test/upgrade/kinds/functions.mjs');

/** They are left and finished in this order. Those that leave a call unanswered are last, so that it does not time out. */
export const KINDS: Kind[] = [
  retention,
  movedChannel,
  replay,
  waiver,
  secondLedger,
  search,
  seenKeys,
  pollers,
  traces,
  traceContext,
  operators,
  signIn,
  codeAsleep,
  codeAwaitingSignal,
  largeMap,
  failedExecutions,
  stoppedBatch,
  manySets,
  sealedFile,
  inboundX12,
  codeInFlight,
  narrowedBatch,
  batchInFlight,
];

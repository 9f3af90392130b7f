// What goes wrong, and when. Faults are placed among the notices, not in time, so a slow machine meets them all.
import { setTimeout as pause } from 'node:timers/promises';
import { Redis } from 'ioredis';
import type { ApiRequest } from '../../src/practice/sandbox/api-books.js';
import type { ApiFault } from '../../src/practice/sandbox/practice-api.js';
import { seeded, shuffled, type Random } from './random.js';
import { LEASE_MS, type Backend, type Rig } from './rig.js';

/** Faults of one lane take turns. Those of different lanes overlap. */
const LANES = {
  replicas: ['replica killed', 'replica frozen'],
  stores: ['PostgreSQL crashed', 'Redis flushed', 'Redis killed'],
  destinations: [
    'SFTP cut mid-upload',
    'SFTP cut after rename',
    'API hung',
    'API failed',
    'API reply dropped',
  ],
} as const;

type Lane = keyof typeof LANES;
export type FaultKind = (typeof LANES)[Lane][number];

export interface PlannedFault {
  kind: FaultKind;
  lane: Lane;
  /** It starts just before the notice with this index is sent. */
  before: number;
  lastsMs: number;
  replica: number;
}

/** A fault that took place. */
export interface Incident {
  kind: FaultKind;
  /** The processes or requests that it struck. */
  hits: number;
  endedAt: number;
}

/** Each kind comes once for this many notices, and at least once. */
const NOTICES_A_ROUND = 6_660;
/** Of the requests that meet a destination's fault, the share that it strikes. */
const STRUCK = 0.5;

export function faultsOf(seed: number, notices: number, backend: Backend): PlannedFault[] {
  const random = seeded(seed, 'faults');
  const rounds = Math.ceil(notices / NOTICES_A_ROUND);
  const faults = (Object.keys(LANES) as Lane[]).flatMap((lane) => {
    const kinds = LANES[lane].filter((kind) => backend === 'redis' || !kind.startsWith('Redis'));
    const turns = Array.from({ length: rounds }, () => shuffled(kinds, random)).flat();
    // The first tenth builds up work to strike, and the last fifth brings requests for the last fault to meet.
    return turns.map((kind, turn) => ({
      kind,
      lane,
      before: Math.floor(notices * (0.1 + (0.7 * (turn + random())) / turns.length)),
      lastsMs: 300 + Math.floor(random() * 700),
      replica: Math.floor(random() * 2),
    }));
  });
  return faults.sort((a, b) => a.before - b.before);
}

export class Saboteur {
  readonly incidents: Incident[] = [];
  /** The executions whose next call to the API gets no reply. */
  readonly unanswered = new Set<string>();
  private readonly waiting: PlannedFault[];
  private readonly lanes = new Map<Lane, Promise<void>>();
  private armed: (Incident & { lastsMs: number })[] = [];
  private gate = Promise.resolve();
  private readonly random: Random;

  constructor(
    faults: PlannedFault[],
    seed: number,
    private readonly rig: Rig,
    private readonly run: AbortController,
  ) {
    this.waiting = [...faults];
    this.random = seeded(seed, 'requests');
    rig.sandbox.api.fault = (request) => this.apiFault(request);
    rig.sandbox.partner.fault = ({ action, path }) => {
      const kind = action === 'write' ? 'SFTP cut mid-upload' : 'SFTP cut after rename';
      return path.startsWith('/entrada/') && this.strikes(kind) ? 'cut' : undefined;
    };
  }

  /** Starts the faults that come before this notice. The senders wait while one's lane is busy. */
  reach(index: number) {
    while (this.waiting.length > 0 && this.waiting[0]!.before <= index) {
      const fault = this.waiting.shift()!;
      this.gate = this.gate.then(async () => {
        await this.lanes.get(fault.lane);
        const done = this.inflict(fault).catch((error) => this.run.abort(error));
        this.lanes.set(fault.lane, done);
      });
    }
    return this.gate;
  }

  /** Waits until every process that was struck is back. */
  async finish() {
    await this.gate;
    await Promise.all(this.lanes.values());
  }

  private async inflict({ kind, lastsMs, replica: which }: PlannedFault) {
    const { signal } = this.run;
    signal.throwIfAborted();
    const { database, redis, replicas } = this.rig;
    const replica = replicas[which]!;
    const wait = (ms: number) => pause(ms, undefined, { signal });
    switch (kind) {
      case 'replica killed':
        await replica.kill();
        await replica.start(signal);
        break;
      case 'replica frozen':
        replica.freeze();
        await wait(LEASE_MS + lastsMs);
        replica.thaw();
        break;
      case 'PostgreSQL crashed':
        await database.crash();
        await wait(lastsMs);
        await database.restart();
        break;
      case 'Redis flushed': {
        const client = new Redis(redis!.url);
        await client.flushall().finally(() => client.disconnect());
        break;
      }
      case 'Redis killed':
        await redis!.kill();
        await wait(lastsMs);
        await redis!.restart();
        break;
      default:
        this.armed.push({ kind, hits: 0, endedAt: Infinity, lastsMs });
        return;
    }
    this.incidents.push({ kind, hits: 1, endedAt: Date.now() });
  }

  /** A destination's fault waits for a request, strikes it, and lasts from then on. */
  private strikes(kind: FaultKind) {
    const now = Date.now();
    this.armed = this.armed.filter(({ endedAt }) => endedAt > now);
    const fault = this.armed.find((candidate) => candidate.kind === kind);
    if (!fault || (fault.hits > 0 && this.random() >= STRUCK)) return undefined;
    if (fault.hits++ === 0) {
      fault.endedAt = now + fault.lastsMs;
      this.incidents.push(fault);
    }
    return fault;
  }

  private async apiFault({ path }: ApiRequest): Promise<ApiFault | undefined> {
    if (this.unanswered.delete(path.split('/')[2] ?? '')) return 'drop-reply';
    if (this.strikes('API reply dropped')) return 'drop-reply';
    if (this.strikes('API failed')) {
      return this.random() < 0.5 ? { status: 500 } : { status: 503, headers: { 'Retry-After': '1' } };
    }
    const hang = this.strikes('API hung');
    if (!hang) return undefined;
    // The worst kind of hang: it outlasts a lease, then acts, and never answers.
    await pause(hang.endedAt + LEASE_MS - Date.now(), undefined, { ref: false });
    return 'drop-reply';
  }
}

// What goes wrong, and when.
import { setTimeout as pause } from 'node:timers/promises';
import { Redis } from 'ioredis';
import type { ApiRequest } from '../../src/practice/sandbox/api-state.js';
import type { ApiFault } from '../../src/practice/sandbox/practice-api.js';
import type { PartnerRequest } from '../../src/practice/sandbox/sftp-session.js';
import type { Link } from './link.js';
import type { Part } from './parts.js';
import { seeded, shuffled, type Random } from './random.js';
import { LEASE_MS, type Backend, type Rig } from './rig.js';
import type { Step, Timeline } from './timeline.js';

/** Faults of one lane take turns. Those of different lanes overlap. */
const LANES = {
  replicas: ['replica killed', 'replica frozen', 'worker killed'],
  stores: ['PostgreSQL crashed', 'PostgreSQL failed over', 'Redis flushed', 'Redis killed'],
  destinations: [
    'SFTP cut mid-upload',
    'SFTP cut after rename',
    'API hung',
    'API failed',
    'API reply dropped',
  ],
  network: ['link to PostgreSQL hung', 'link to Redis hung', 'links to destinations hung'],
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

export function faultsOf(
  seed: number,
  notices: number,
  backend: Backend,
  leaveOut: Part[] = [],
  workers = 1,
): PlannedFault[] {
  const isWanted = (lane: Lane, kind: FaultKind) =>
    (backend === 'redis' || !kind.includes('Redis')) &&
    (workers > 1 || kind !== 'worker killed') &&
    !(lane === 'network' && leaveOut.includes('network')) &&
    !(kind === 'PostgreSQL failed over' && leaveOut.includes('failover'));
  const random = seeded(seed, 'faults');
  const rounds = Math.ceil(notices / NOTICES_A_ROUND);
  const faults = (Object.keys(LANES) as Lane[]).flatMap((lane) => {
    const kinds = LANES[lane].filter((kind) => isWanted(lane, kind));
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
  private armed: (Incident & { lastsMs: number })[] = [];
  private readonly random: Random;

  constructor(
    seed: number,
    private readonly hangMs: number,
    private readonly rig: Rig,
    private readonly timeline: Timeline,
    private readonly signal: AbortSignal,
  ) {
    this.random = seeded(seed, 'requests');
  }

  stepsOf(faults: PlannedFault[]): Step[] {
    return faults.map((fault) => ({
      lane: fault.lane,
      before: fault.before,
      act: () => this.inflict(fault),
    }));
  }

  partnerFault({ action, path }: PartnerRequest) {
    const kind = action === 'write' ? 'SFTP cut mid-upload' : 'SFTP cut after rename';
    return path.startsWith('/entrada/') && this.strikes(kind) ? 'cut' : undefined;
  }

  private async inflict({ kind, lastsMs, replica: which }: PlannedFault) {
    const { signal } = this;
    const { database, redis, replicas, links } = this.rig;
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
      case 'worker killed':
        if (!replicas[1]!.killWorker()) return;
        break;
      case 'PostgreSQL crashed':
        await database.crash();
        await wait(lastsMs);
        await database.restart();
        break;
      case 'PostgreSQL failed over':
        await database.failOver(() => this.timeline.traffic().then(() => wait(lastsMs)));
        this.incidents.push({ kind, hits: 1, endedAt: Date.now() });
        return database.addStandby();
      case 'link to PostgreSQL hung':
        await this.hang([links.database[which]!], lastsMs);
        break;
      case 'link to Redis hung':
        await this.hang([links.redis!], lastsMs);
        break;
      case 'links to destinations hung':
        await this.hang(links.destinations, lastsMs);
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

  /** At its end, some connections deliver what they held, and the others are cut and lose it. */
  private async hang(links: Link[], lastsMs: number) {
    for (const link of links) link.hang();
    try {
      await pause(this.hangMs + lastsMs, undefined, { signal: this.signal });
    } finally {
      for (const link of links) {
        link.cut(() => this.random() < STRUCK);
        link.release();
      }
    }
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

  async apiFault({ path }: ApiRequest): Promise<ApiFault | undefined> {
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

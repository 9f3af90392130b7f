import { isUtf8 } from 'node:buffer';
import { setTimeout as pause } from 'node:timers/promises';
import { renewalPeriod } from '../../durable/tenure.js';
import { asError, blamedIn, messageOf } from '../../engine/errors.js';
import { Exchange } from '../../engine/exchange.js';
import type { Log } from '../../engine/ports.js';
import type { Route } from '../../engine/route.js';
import { Outage } from './outage.js';
import type { Entry, StreamGroup } from './stream-group.js';

/** The longest wait for a new entry, and so between looks for abandoned ones and before a stop is noticed. */
const WAIT_MS = 500;
const LONGEST_ERROR = 1000;

interface StreamSettings {
  key: string;
  poisonKey: string;
  maxLength: number;
  maxDeliveries: number;
  claimAfter: number;
  retryDelay: number;
}

/** An entry from another producer may have no `body`: all its fields are then the message. */
function contentOf(list: Buffer[]): { body: string | Buffer; fields: Record<string, string> } {
  const pairs = list.flatMap((value, index) =>
    index % 2 ? [[String(list[index - 1]), value] as const] : [],
  );
  const bytes = pairs.find(([name]) => name === 'body')?.[1];
  const others = pairs.filter(([name]) => name !== 'body');
  const fields = Object.fromEntries(others.map(([name, value]) => [name, value.toString()]));
  if (!bytes) return { body: JSON.stringify(fields), fields };
  return { body: isUtf8(bytes) ? bytes.toString() : bytes, fields };
}

/** Takes one entry at a time, so a replica that dies leaves only one waiting to be reclaimed. */
export class StreamConsumer {
  private readonly outage: Outage;
  private isJoined = false;
  private nextReclaim = 0;

  constructor(
    private readonly settings: StreamSettings,
    private readonly group: StreamGroup,
    private readonly route: Route,
    private readonly log: Log,
    private readonly stopping: AbortSignal,
  ) {
    this.outage = new Outage(`Reading the stream ${settings.key}`, log);
  }

  async run(): Promise<void> {
    while (!this.stopping.aborted) {
      try {
        await this.step();
      } catch (error) {
        // Redis may come back empty, without the group.
        this.isJoined = false;
        this.outage.begin(error);
        await this.rest(WAIT_MS);
      }
    }
  }

  /** Old and new entries take turns, so that neither kind starves the other. */
  private async step(): Promise<void> {
    const { group, settings } = this;
    if (!this.isJoined) await group.join();
    this.isJoined = true;
    const waitMs = Math.min(WAIT_MS, settings.retryDelay);
    let old: Entry | undefined;
    if (performance.now() >= this.nextReclaim) {
      old = await group.reclaim(settings.claimAfter);
      if (old) await this.handle(old);
      else this.nextReclaim = performance.now() + waitMs;
    }
    if (this.stopping.aborted) return;
    const entry = await group.next(old ? undefined : waitMs);
    this.outage.end();
    if (entry) await this.handle(entry);
  }

  private async handle({ id, deliveries, fields: list }: Entry): Promise<void> {
    const { key, maxDeliveries, claimAfter, retryDelay } = this.settings;
    if (!list) return this.log.error(`An entry of ${key} was trimmed away before its route ended`, { id });
    const { body, fields } = contentOf(list);
    if (deliveries > maxDeliveries)
      return this.setAside(id, body, 'Its consumer died before the route ended.');

    const exchange = new Exchange({ body, variables: { entry: { id, deliveries, fields } } });
    if (fields['correlacion']) exchange.variables.set('correlacion', fields['correlacion']);
    const keep = (): void => void this.group.hold(id, 0, deliveries).catch(() => undefined);
    const keeping = setInterval(keep, renewalPeriod(claimAfter));
    const failure = await this.route.run(exchange).then(() => undefined, asError);
    clearInterval(keeping);
    if (!failure) return this.group.acknowledge(id);

    this.route.report(exchange, failure);
    const isAway = blamedIn(failure)?.blame === 'unavailable';
    if (!isAway && deliveries >= maxDeliveries) return this.setAside(id, body, messageOf(failure));
    await this.group.hold(id, Math.max(0, claimAfter - retryDelay), isAway ? deliveries - 1 : deliveries);
    // The next entries would fail too.
    if (isAway) await this.rest(retryDelay);
  }

  private async setAside(id: string, body: string | Buffer, error: string): Promise<void> {
    const { key, poisonKey, maxLength, maxDeliveries } = this.settings;
    if (await this.group.setAside(id, body, error.slice(0, LONGEST_ERROR), { key: poisonKey, maxLength }))
      this.log.error(`An entry of ${key} went to ${poisonKey} after ${maxDeliveries} deliveries`, { id });
  }

  private rest(ms: number): Promise<void> {
    return pause(ms, undefined, { signal: this.stopping }).catch(() => undefined);
  }
}

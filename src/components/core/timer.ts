import { z } from 'zod';
import { defineComponent } from '../../engine/definitions.js';
import { LONGEST_TIMER_MS } from '../../engine/errors/redelivery.js';
import { Exchange } from '../../engine/exchange.js';
import { duration, flag, integer, text } from '../../engine/options.js';
import type { Service } from '../../engine/ports.js';
import type { Route } from '../../engine/route.js';
import { readStartTime } from './start-time.js';

const options = z.strictObject({
  timerName: text().describe("The timer's name."),
  delay: duration().default(1000).describe('The wait before the first tick. Below 0, no tick waits.'),
  period: duration().default(1000).describe('The time between ticks. With 0 or less there is only one.'),
  repeatCount: integer().default(0).describe('How many ticks there are; 0 or less has no end.'),
  time: text()
    .optional()
    .describe(
      'When the first tick is, in place of `delay`: `2030-01-31 07:00:00`, in UTC unless it has an offset.',
    ),
  pattern: text().optional().describe('The Java date pattern that `time` is written in.'),
  fixedRate: flag().default(false).describe('Whether to catch up on the ticks that a slow one held back.'),
  includeMetadata: flag()
    .default(false)
    .describe("Whether to set the tick's name, number and time as properties."),
  synchronous: flag().optional().describe('No effect: a tick always waits for the one before.'),
  daemon: flag().optional().describe('No effect: there are no threads.'),
});

class Timer implements Service {
  private timeout: NodeJS.Timeout | undefined;
  private stopped = false;
  private count = 0;

  constructor(
    private readonly settings: z.output<typeof options>,
    private readonly route: Route,
    private readonly startTime: number | undefined,
  ) {}

  start(): void {
    const wait =
      this.startTime === undefined ? this.settings.delay : Math.max(0, this.startTime - Date.now());
    this.tickAt(performance.now() + wait);
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timeout);
  }

  private tickAt(due: number): void {
    const wait = Math.max(0, due - performance.now());
    const next = wait > LONGEST_TIMER_MS ? () => this.tickAt(due) : () => void this.tick(due);
    this.timeout = setTimeout(next, Math.min(wait, LONGEST_TIMER_MS));
  }

  private async tick(due: number): Promise<void> {
    const { delay, period, repeatCount, fixedRate } = this.settings;
    const started = performance.now();
    const exchange = this.nextExchange();
    try {
      await this.route.run(exchange);
    } catch (error) {
      this.route.report(exchange, error);
    }
    if (this.stopped || this.count === repeatCount) return;
    if (delay < 0) this.tickAt(0);
    else if (period > 0) this.tickAt((fixedRate ? due : started) + period);
  }

  private nextExchange(): Exchange {
    const exchange = new Exchange();
    this.count++;
    if (!this.settings.includeMetadata) return exchange;
    const now = new Date();
    exchange.properties
      .set('CamelTimerName', this.settings.timerName)
      .set('CamelTimerCounter', this.count)
      .set('CamelTimerPeriod', this.settings.period)
      .set('CamelTimerFiredTime', now);
    exchange.headers.set('CamelTimerFiredTime', now);
    exchange.headers.set('CamelMessageTimestamp', now.getTime());
    return exchange;
  }
}

export const timer = defineComponent({
  name: 'timer',
  description: 'Starts its route at intervals, with an empty message. Every replica has its own.',
  path: ['timerName'],
  options,
  consumer(settings, route) {
    const { time, pattern } = settings;
    return new Timer(settings, route, time === undefined ? undefined : readStartTime(time, pattern));
  },
});

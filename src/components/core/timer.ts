import { z } from 'zod';
import { defineComponent } from '../../engine/definitions.js';
import { ConsumerLoop } from '../../engine/runtime/consumer-loop.js';
import type { Consumer, ReadResult } from '../../engine/runtime/consumer.js';
import { duration, flag, integer, noEffectSince, text } from '../../environment/options.js';
import { sleep } from '../../environment/timers.js';
import { Exchange } from '../../message/exchange.js';
import { readStartTime } from './start-time.js';

const options = z.strictObject({
  timerName: text().describe("The timer's name."),
  delay: duration()
    .default(1000)
    .describe(
      'The wait before the first tick, in milliseconds. If it is negative, `period` is ignored and the ticks run back to back.',
    ),
  period: duration()
    .default(1000)
    .describe('The time between ticks, in milliseconds. With 0 or less, the timer fires only once.'),
  repeatCount: integer().default(0).describe('Stops after this many ticks. 0 or less means no limit.'),
  time: text()
    .optional()
    .describe(
      'When the first tick is, in place of `delay`: `2030-01-31 07:00:00`, in UTC unless it has an offset.',
    ),
  pattern: text().optional().describe('The Java date pattern that `time` is written in.'),
  fixedRate: flag()
    .default(false)
    .describe(
      'Whether ticks keep to the original schedule, so that those delayed by a slow run follow at once. If false, `period` counts from the start of the last tick.',
    ),
  includeMetadata: flag()
    .default(false)
    .describe("Whether to set the tick's name, number and time as properties."),
  synchronous: flag()
    .optional()
    .describe(
      noEffectSince('a tick always waits for the one before.', 'cada pulso espera siempre al anterior.'),
    ),
  daemon: flag().optional().describe(noEffectSince('there are no threads.', 'no hay hilos.')),
});

class Timer implements Consumer {
  readonly activity = 'A timer';
  private count = 0;
  /** By `performance.now()`. */
  private lastTick: { due: number; started: number } | undefined;

  constructor(
    private readonly settings: z.output<typeof options>,
    private readonly startTime: number | undefined,
  ) {}

  async read(signal: AbortSignal): Promise<ReadResult> {
    const due = this.nextDue();
    if (due === undefined) return 'end';
    await sleep(due - performance.now(), signal);
    if (signal.aborted) return undefined;
    this.lastTick = { due, started: performance.now() };
    return { exchange: this.nextExchange() };
  }

  /** As in Camel, a timer that is started again counts anew. */
  close(): void {
    this.count = 0;
    this.lastTick = undefined;
  }

  private nextDue(): number | undefined {
    const { lastTick, startTime } = this;
    const { delay, period, repeatCount, fixedRate } = this.settings;
    if (!lastTick)
      return performance.now() + (startTime === undefined ? delay : Math.max(0, startTime - Date.now()));
    if (this.count === repeatCount) return undefined;
    if (delay < 0) return 0;
    return period > 0 ? (fixedRate ? lastTick.due : lastTick.started) + period : undefined;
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
  reach: 'process',
  description: 'Starts its route at intervals, with an empty message. Each replica runs its own timer.',
  path: ['timerName'],
  options,
  consumer(settings, route, { log }) {
    const { time, pattern } = settings;
    const startTime = time === undefined ? undefined : readStartTime(time, pattern);
    return new ConsumerLoop(new Timer(settings, startTime), route, log);
  },
});

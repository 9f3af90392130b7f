import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { SchedulerRegistry } from '@nestjs/schedule';
import { blamedIn, asError, messageOf } from '../engine/errors.js';
import { Log } from '../engine/ports.js';

/** Stops the ticks, and resolves when the last one has ended. */
export type StopTicking = () => Promise<void>;

/** Runs background chores on a period. A chore never overlaps itself, and its failure never ends it. */
@Injectable()
export class Ticker {
  // Not a provider: a second ScheduleModule would run a host's jobs twice, and a second registry could shadow its own.
  private readonly registry = new SchedulerRegistry();

  constructor(private readonly log: Log) {}

  every(periodMs: number, name: string, chore: () => Promise<void>): StopTicking {
    let running: Promise<void> | undefined;
    let lastFailure = '';
    const run = async (): Promise<void> => {
      try {
        await chore();
        lastFailure = '';
      } catch (error) {
        // An outage is reported by whoever is away, and a lasting fault only once.
        const isNews = blamedIn(asError(error))?.blame !== 'unavailable' && messageOf(error) !== lastFailure;
        lastFailure = messageOf(error);
        if (isNews) this.log.error(`The ${name} failed: ${lastFailure}`);
      }
    };
    const tick = (): void => {
      running ??= run().finally(() => (running = undefined));
    };
    const id = `arriero ${name} ${randomUUID()}`;
    const interval = setInterval(tick, periodMs);
    this.registry.addInterval(id, interval);
    tick();
    return async () => {
      if (this.registry.doesExist('interval', id)) this.registry.deleteInterval(id);
      await running;
    };
  }
}

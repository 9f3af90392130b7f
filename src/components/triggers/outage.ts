import { messageOf } from '../../engine/errors.js';
import type { Log } from '../../engine/ports.js';

/** Logs that something stopped working and that it works again, however many tries lie between. */
export class Outage {
  private isOn = false;

  constructor(
    private readonly subject: string,
    private readonly log: Log,
  ) {}

  begin(error: unknown): void {
    if (!this.isOn) this.log.warn(`${this.subject} failed, and will be tried again: ${messageOf(error)}`);
    this.isOn = true;
  }

  end(): void {
    if (this.isOn) this.log.info(`${this.subject} works again`);
    this.isOn = false;
  }
}

import { setTimeout as pause } from 'node:timers/promises';
import { within } from '../engine/within.js';
import type { Closable, QueueBackend } from './queue-backends.js';

const PATIENCE_MS = 2_000;
const REOPEN_MS = 500;

/** Undefined if the work fails or is slow: a client that waits for its server must not make us wait with it. */
export function briefly<T>(work: Promise<T>): Promise<T | undefined> {
  const settled = work.catch(() => undefined);
  return within(PATIENCE_MS, settled);
}

/** A BullMQ queue or worker that outlives its server's faults, and never holds up its caller for long. */
export class QueueClient<Client extends Closable> {
  /** The client once it has connected; undefined if it was closed first. */
  readonly ready: Promise<Client | undefined>;
  private client: Client | undefined;
  private readonly closing = new AbortController();
  private readonly overdue = new Set<Promise<unknown>>();

  constructor(
    make: () => Client,
    private readonly backend: Pick<QueueBackend, 'isUp'>,
    private readonly note: (error: unknown) => void,
  ) {
    this.ready = this.connect(make);
  }

  /** Undefined when there is no prompt answer. A silent server is asked nothing more, so that nothing piles up. */
  async ask<T>(question: (client: Client) => Promise<T>): Promise<T | undefined> {
    if (!this.backend.isUp() || this.overdue.size > 0) return undefined;
    const answer = this.ready.then((client) => client && question(client)).catch(this.note);
    const prompt = await briefly(answer.then((value) => ({ value })));
    if (!prompt) {
      this.overdue.add(answer);
      void answer.then(() => this.overdue.delete(answer));
    }
    return prompt?.value ?? undefined;
  }

  async close(): Promise<void> {
    this.closing.abort();
    // Closing what is still connecting would leave its connection behind.
    if (this.backend.isUp()) await briefly(this.ready);
    if (this.client) await briefly(this.client.close(!this.backend.isUp()));
  }

  /** BullMQ remembers a failed first connection for ever, so only a new client can try again. */
  private async connect(make: () => Client): Promise<Client | undefined> {
    const { signal } = this.closing;
    const isWanted = (): boolean => !signal.aborted;
    while (isWanted()) {
      const client = (this.client = make());
      client.on('error', this.note);
      try {
        await client.waitUntilReady();
        return isWanted() ? client : undefined;
      } catch (error) {
        this.note(error);
        await briefly(client.close(true));
        await pause(REOPEN_MS, undefined, { signal }).catch(() => undefined);
      }
    }
    return undefined;
  }
}

import { sleep, within } from '../environment/timers.js';
import type { Closable, QueueBackend } from './queue-backends.js';

const REPLY_TIMEOUT_MS = 2_000;
const REOPEN_MS = 500;

/**
 * The work's result, or undefined if it fails or is slow. BullMQ's clients wait without limit for a server that is
 * down, and their callers must not.
 */
export function resultIfPrompt<T>(work: Promise<T>): Promise<T | undefined> {
  const settled = work.catch(() => undefined);
  return within(REPLY_TIMEOUT_MS, settled);
}

/** Wraps a BullMQ queue or worker so that it survives an outage of its server, and never blocks a caller for long. */
export class QueueClient<Client extends Closable> {
  /** The client once it has connected; undefined if it was closed first. */
  readonly ready: Promise<Client | undefined>;
  private client: Client | undefined;
  private readonly closing = new AbortController();
  private readonly overdue = new Set<Promise<unknown>>();

  constructor(
    make: () => Client,
    private readonly backend: Pick<QueueBackend, 'isUp'>,
    private readonly onError: (error: unknown) => void,
  ) {
    this.ready = this.connect(make);
  }

  get isAnswering(): boolean {
    return this.backend.isUp() && this.overdue.size === 0;
  }

  /**
   * Returns undefined if the command fails or times out. While one is overdue no other is sent, so that commands do not
   * pile up on a server that hangs.
   */
  async ask<T>(command: (client: Client) => Promise<T>): Promise<T | undefined> {
    if (!this.isAnswering) return undefined;
    const answer = this.ready.then((client) => client && command(client)).catch(this.onError);
    const inTime = await resultIfPrompt(answer.then((value) => ({ value })));
    if (!inTime) {
      this.overdue.add(answer);
      void answer.then(() => this.overdue.delete(answer));
    }
    return inTime?.value ?? undefined;
  }

  async close(): Promise<void> {
    this.closing.abort();
    // Closing what is still connecting would leave its connection behind.
    if (this.backend.isUp()) await resultIfPrompt(this.ready);
    if (this.client) await resultIfPrompt(this.client.close(!this.backend.isUp()));
  }

  /** BullMQ remembers a failed first connection for ever, so only a new client can try again. */
  private async connect(make: () => Client): Promise<Client | undefined> {
    const { signal } = this.closing;
    const isWanted = (): boolean => !signal.aborted;
    while (isWanted()) {
      const client = (this.client = make());
      client.on('error', this.onError);
      try {
        await client.waitUntilReady();
        return isWanted() ? client : undefined;
      } catch (error) {
        this.onError(error);
        await resultIfPrompt(client.close(true));
        await sleep(REOPEN_MS, signal);
      }
    }
    return undefined;
  }
}

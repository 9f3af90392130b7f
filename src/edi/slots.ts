import type { Attempt } from '../ledger/attempt.js';

/**
 * Names each send of an attempt, so that the next attempt finds the same file for the same send. Content cannot
 * be the name, since a mapping may write the time of day; so sends of one kind are counted.
 */
export class Slots {
  private static readonly byAttempt = new WeakMap<Attempt, Slots>();
  private readonly counts = new Map<string, number>();
  private readonly failures: { kind: string; content: string; slot: string }[] = [];

  static of(attempt: Attempt): Slots {
    const slots = Slots.byAttempt.get(attempt) ?? new Slots();
    Slots.byAttempt.set(attempt, slots);
    return slots;
  }

  /** A send that failed and comes again within the attempt, as a redelivery does, gets its slot back. */
  async use<T>(kind: string, content: () => string, send: (slot: string) => Promise<T>): Promise<T> {
    const slot = this.reclaim(kind, content) ?? this.next(kind);
    try {
      return await send(slot);
    } catch (error) {
      this.failures.push({ kind, content: content(), slot });
      throw error;
    }
  }

  private reclaim(kind: string, content: () => string): string | undefined {
    const index = this.failures.findIndex((failed) => failed.kind === kind && failed.content === content());
    return index < 0 ? undefined : this.failures.splice(index, 1)[0]?.slot;
  }

  private next(kind: string): string {
    const count = (this.counts.get(kind) ?? 0) + 1;
    this.counts.set(kind, count);
    return `${kind}#${count}`;
  }
}

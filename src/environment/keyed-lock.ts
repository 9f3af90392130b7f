/** A place in the line for a key. Its holder may go ahead once `earlier` has resolved, and must then call `leave`. */
export interface Turn {
  /** Undefined if nobody was ahead. It never rejects. */
  earlier: Promise<void> | undefined;
  leave: () => void;
}

/** A lock for each key, within this process. Those who ask for one key get it in the order in which they asked. */
export class KeyedLock {
  /** For each key that is in use, the end of its newest turn. */
  private readonly lastOfKey = new Map<string, Promise<void>>();

  /** If the key is free, the work starts before this returns. */
  async run<T>(key: string, work: () => Promise<T>): Promise<T> {
    const { earlier, leave } = this.join(key);
    if (earlier) await earlier;
    try {
      return await work();
    } finally {
      leave();
    }
  }

  join(key: string): Turn {
    const earlier = this.lastOfKey.get(key);
    let markEnded: () => void;
    const ended = new Promise<void>((resolve) => (markEnded = resolve));
    this.lastOfKey.set(key, ended);
    const leave = (): void => {
      if (this.lastOfKey.get(key) === ended) this.lastOfKey.delete(key);
      markEnded();
    };
    return { earlier, leave };
  }

  /** Resolves when the key's turns so far have ended. Undefined if the key is free. */
  pending(key: string): Promise<void> | undefined {
    return this.lastOfKey.get(key);
  }

  /** Resolves when the turns so far of every key have ended. */
  async allEnded(): Promise<void> {
    await Promise.all(this.lastOfKey.values());
  }
}

import { evaluate } from '../../../budget/bounded.js';
import type { Exchange, Expression } from '../../../message/exchange.js';
import { toText } from '../../../message/values.js';
import { markUnrepeatable } from '../../runtime/exhausted.js';

/** Makes the copies of one message that share a key run one after another, in the order in which they were made. */
export class KeyTurns {
  /** For each key that is in use, the end of its newest copy. */
  private readonly lastOfKey = new Map<string, Promise<void>>();
  /** A slow expression gives its key later, so each copy joins its key's line only after the copy before it has. */
  private joining: Promise<unknown> = Promise.resolve();

  constructor(private readonly keyOf: Expression) {}

  /** Waits for the earlier copies of the same key. Call the function that it gives when this copy has ended. */
  async wait(copy: Exchange): Promise<() => void> {
    const joined = this.joining
      .then(() => this.join(copy))
      .catch((error: unknown) => {
        // The other copies still run, so a redelivery of the whole step would run them twice.
        throw markUnrepeatable(error);
      });
    this.joining = joined.catch(() => undefined);
    const { earlier, leave } = await joined;
    await earlier;
    return leave;
  }

  /** Resolves when every copy that has asked for a turn so far has ended. */
  async allEnded(): Promise<void> {
    await this.joining;
    await Promise.all(this.lastOfKey.values());
  }

  private async join(copy: Exchange): Promise<{ earlier: Promise<void> | undefined; leave: () => void }> {
    const key = await evaluate(this.keyOf, copy, toText);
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
}

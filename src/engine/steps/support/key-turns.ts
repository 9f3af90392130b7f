import { evaluate } from '../../../budget/bounded.js';
import { KeyedLock, type Turn } from '../../../environment/keyed-lock.js';
import type { Exchange, Expression } from '../../../message/exchange.js';
import { toText } from '../../../message/values.js';
import { markUnrepeatable } from '../../runtime/exhausted.js';

/** Makes the copies of one message that share a key run one after another, in the order in which they were made. */
export class KeyTurns {
  private readonly lock = new KeyedLock();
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
    await this.lock.allEnded();
  }

  private async join(copy: Exchange): Promise<Turn> {
    return this.lock.join(await evaluate(this.keyOf, copy, toText));
  }
}

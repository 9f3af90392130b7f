import { z } from 'zod';
import type { BuildContext } from '../definitions.js';
import type { Exchange } from '../exchange.js';
import { Headers } from '../headers.js';
import { flag } from '../options.js';

export interface Snapshot {
  body: unknown;
  headers: Headers;
}

export function snapshotOf({ body, headers }: Exchange): Snapshot {
  return { body, headers: new Headers(headers) };
}

export function restore(exchange: Exchange, { body, headers }: Snapshot): void {
  exchange.body = body;
  exchange.headers = new Headers(headers);
}

/** Messages as they came in. None is kept unless some handler of the loaded routes asks for them. */
export class Originals {
  wanted = false;
  private readonly kept = new WeakMap<Exchange, Snapshot>();

  /** Only the first call counts. A copy, such as a part of a split, has an original of its own. */
  keep(exchange: Exchange): void {
    if (this.wanted && !this.kept.has(exchange)) this.kept.set(exchange, snapshotOf(exchange));
  }

  of(exchange: Exchange): Snapshot {
    return this.kept.get(exchange) ?? exchange;
  }
}

export const originalOptions = z.object({
  useOriginalMessage: flag()
    .default(false)
    .describe('Whether the body and headers go back to how they came in.'),
  useOriginalBody: flag().default(false).describe('Whether only the body does.'),
});

/** Puts back the exchange's original, or that of the one it was copied from. */
export type Rewind = (exchange: Exchange, source?: Exchange) => void;

export function rewinder(
  { useOriginalMessage, useOriginalBody }: z.output<typeof originalOptions>,
  context: BuildContext,
): Rewind | undefined {
  if (!useOriginalMessage && !useOriginalBody) return undefined;
  const originals = context.shared(Originals);
  originals.wanted = true;
  return (exchange, source = exchange) => {
    if (useOriginalMessage) restore(exchange, originals.of(source));
    else exchange.body = originals.of(source).body;
  };
}

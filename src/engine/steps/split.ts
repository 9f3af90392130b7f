import { evaluate } from '../../budget/bounded.js';
import { integer, text } from '../../environment/options.js';
import { NOT_EMPTY } from '../../environment/schema-words.js';
import { mistake } from '../../message/coded.js';
import { RouteError } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import { Headers } from '../../message/headers.js';
import { SplitScope } from '../../message/split-scope.js';
import { isOnDisk, type Batches } from '../../message/streamed-body.js';
import { inGroupsOf, isList, isMap, MapEntry } from '../../message/values.js';
import { XmlNodes } from '../../message/xml-text.js';
import { exchangeOfGroupedItem, useOriginal } from '../beans/stock-strategies.js';
import { defineStep } from '../definitions.js';
import { expressionClause, withExpression } from '../model/step-options.js';
import { markExhausted, markUnrepeatable } from '../runtime/exhausted.js';
import { RouteHost } from '../runtime/route.js';
import { ownSteps, unsupported } from './shared-options.js';
import { compileFanOut, fanOutShape, type Branches } from './support/fan-out.js';
import { batchesOfOne, partsAmong, StreamedParts } from './support/streamed-parts.js';

/** A shutdown waits 25 s for its messages, and then closes what they use. A long split must have ended by then. */
const STOP_GRACE_MS = 20_000;
/**
 * How many completions, such as idempotent keys, the parts of a file on disk may leave for the end of the whole
 * message.
 */
const MAX_PENDING_COMPLETIONS = 20_000;
const CONCURRENT_KEYS = 64;
const MAX_CONCURRENT_KEYS = 1_000;

/** Camel keeps `f(1,2)` whole. */
function splitOutsideBrackets(value: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (const { 0: found, index } of value.matchAll(/\([^()]*\)|,/g)) {
    if (found !== ',') continue;
    pieces.push(value.slice(start, index));
    start = index + 1;
  }
  return [...pieces, value.slice(start)];
}

function partsOf(value: unknown, delimiter: string): unknown[] {
  if (value === null) return [];
  if (delimiter === 'single') return [value];
  if (isList(value)) return value.filter((item) => item !== null);
  if (value instanceof XmlNodes) return [...value.nodes];
  if (isMap(value)) return Object.entries(value).map(([key, entry]) => new MapEntry(key, entry));
  if (typeof value !== 'string' || delimiter === 'false') return [value];
  if (value.trim() === '') return [];
  const pieces = delimiter === ',' ? splitOutsideBrackets(value) : value.split(delimiter);
  return pieces.filter((piece, index) => piece !== '' || (index > 0 && index < pieces.length - 1));
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.asyncIterator in value;
}

function contentOf(item: unknown): unknown {
  const message = exchangeOfGroupedItem(item);
  return (message ? message.content : item) ?? null;
}

/** `size` is undefined while it is unknown, and for all but the last part of a streaming split. */
function describePart(part: Exchange, item: unknown, index: number, size: number | undefined): void {
  const message = exchangeOfGroupedItem(item);
  if (message) part.headers = new Headers(message.headers);
  part.properties.set('CamelSplitIndex', index).set('CamelSplitComplete', index + 1 === size);
  if (size === undefined) part.properties.delete('CamelSplitSize');
  else part.properties.set('CamelSplitSize', size);
}

async function countOf(batches: Batches, check: () => void): Promise<number> {
  let count = 0;
  for await (const batch of batches()) {
    check();
    count += batch.length;
  }
  return count;
}

/**
 * Gives a check that throws when a long split must end: on an abort, late in a shutdown, or with too many pending
 * completions.
 */
function limitCheckFor(exchange: Exchange, stopping: AbortSignal): () => void {
  const maxCompletions = isOnDisk(exchange.content) ? MAX_PENDING_COMPLETIONS : Infinity;
  let deadline: number | undefined;
  return () => {
    exchange.signal?.throwIfAborted();
    if (stopping.aborted) deadline ??= performance.now() + STOP_GRACE_MS;
    if (deadline !== undefined && performance.now() > deadline) {
      const message =
        'The router stopped in the middle of a split. Its source will be read again from the start';
      const javaClass = 'java.util.concurrent.RejectedExecutionException';
      // No error handler may take this, or the source would count as done with parts unread.
      throw markExhausted(exchange, new RouteError(javaClass, message, { blame: 'unavailable' }));
    }
    if (exchange.completions.length > maxCompletions) {
      const message = `The parts of this split have left over ${MAX_PENDING_COMPLETIONS} keys or completions to be settled with the whole file. Remove "shareUnitOfWork", or move "transacted" to a route that each part calls`;
      throw markUnrepeatable(
        new RouteError('java.lang.IllegalStateException', message, { blame: 'invalid' }),
      );
    }
  };
}

export const split = defineStep({
  name: 'split',
  description:
    'Runs its steps on a copy of the message for each part, then goes on with the original, or with what a strategy made of the parts. The parts of a large body are read as they are needed.',
  options: withExpression({
    delimiter: text()
      .min(1, NOT_EMPTY)
      .default(',')
      .describe(
        'The separator at which text is split. `false` does not split text, and `single` treats any value, even a list, as one part.',
      ),
    group: integer(0)
      .default(0)
      .describe(
        'Groups the parts into lists of this size, and runs the steps once for each list. 0 turns this off.',
      ),
    ...fanOutShape,
    keyExpression: expressionClause()
      .optional()
      .describe(
        "An expression for each part's key. Parts with different keys run in parallel, and those with the same key run in order. Camel has no such option.",
      ),
    concurrentKeys: integer(1, MAX_CONCURRENT_KEYS)
      .optional()
      .describe(`With \`keyExpression\`, how many parts may be under way. Default: ${CONCURRENT_KEYS}.`),
    errorThreshold: unsupported(
      'use stopOnException, or doTry in the steps',
      'usa stopOnException, o doTry en los pasos',
    ),
    maxFailedRecords: unsupported(
      'use stopOnException, or doTry in the steps',
      'usa stopOnException, o doTry en los pasos',
    ),
    resumeStrategy: unsupported(
      'skip finished parts with idempotentConsumer',
      'salta las partes terminadas con idempotentConsumer',
    ),
    steps: ownSteps(),
  }),
  async create(options, context) {
    const value = await context.expression(options.expression);
    const run = await context.steps(options.steps);
    const { keyExpression, concurrentKeys } = options;
    if (concurrentKeys !== undefined && !keyExpression)
      throw mistake(
        'missing-option',
        '"concurrentKeys" needs a "keyExpression".',
        '"concurrentKeys" necesita una "keyExpression".',
      );
    const byKey = keyExpression && {
      keyOf: await context.expression(keyExpression.expression),
      concurrency: concurrentKeys ?? CONCURRENT_KEYS,
    };
    const fanOut = await compileFanOut({ ...options, byKey }, useOriginal, context);

    const stopping = context.shared(RouteHost).stopping.signal;
    const { delimiter, group, streaming } = options;

    /**
     * Runs the parts in a `SplitScope`. A nested split uses the outer scope, unless it is large and the outer one is
     * not. The scope is flushed even after a failure, because the earlier parts have already succeeded.
     */
    async function inScope(exchange: Exchange, branches: Branches): Promise<void> {
      const outer = exchange.splitScope;
      const isLarge = branches.readMore !== undefined;
      if (outer?.isOpen && (outer.isLarge || !isLarge)) return fanOut(exchange, branches);
      // What the parts of a small outer split have left for later must come before the work of these.
      await outer?.flush();
      const scope = new SplitScope(isLarge, exchange.completions);
      exchange.splitScope = scope;
      try {
        await fanOut(exchange, branches);
      } finally {
        exchange.splitScope = outer;
        await scope.close().catch((error: unknown) => {
          throw markUnrepeatable(error);
        });
      }
    }

    function splitWhole(whole: unknown, exchange: Exchange): Promise<void> {
      if (isAsyncIterable(whole) && delimiter !== 'single')
        return splitStream(exchange, batchesOfOne(whole), false);
      const single = partsOf(whole, delimiter);
      const parts = group === 0 ? single : inGroupsOf(single, group);
      const count = parts.length;
      const describe = (part: Exchange, index: number): void => {
        describePart(part, parts[index], index, streaming && index + 1 < count ? undefined : count);
      };
      return (streaming ? inScope : fanOut)(exchange, {
        count,
        contentOf: (index) => contentOf(parts[index]),
        describe,
        run,
      });
    }

    /** Without `streaming`, every part is told how many there are, which takes a first pass to count them. */
    async function splitStream(exchange: Exchange, items: Batches, countsFirst: boolean): Promise<void> {
      const batches = partsAmong(items, group);
      const check = limitCheckFor(exchange, stopping);
      const size = countsFirst ? await countOf(batches, check) : undefined;
      const parts = new StreamedParts(batches);
      try {
        await inScope(exchange, {
          get count() {
            return parts.count;
          },
          readMore: () => parts.read(),
          check,
          contentOf: (index) => contentOf(parts.at(index)),
          describe: (part, index) => describePart(part, parts.at(index), index, size ?? parts.total),
          run,
        });
      } finally {
        await parts.close();
      }
    }

    async function splitLarge(
      exchange: Exchange,
      found: Batches | Promise<Batches | undefined>,
    ): Promise<void> {
      const items = await found;
      return items ? splitStream(exchange, items, !streaming) : evaluate(value, exchange, splitWhole);
    }

    return (exchange) => {
      const found = delimiter === 'single' ? undefined : value.stream?.(exchange);
      return found ? splitLarge(exchange, found) : evaluate(value, exchange, splitWhole);
    };
  },
});

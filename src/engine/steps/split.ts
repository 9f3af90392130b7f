import { defineStep } from '../definitions.js';
import { asError, messageOf, RouteError } from '../errors.js';
import type { Exchange } from '../exchange.js';
import { flag, text, withExpression } from '../options.js';
import { isList, isMap, toText } from '../values.js';
import { ownSteps } from './shared-options.js';

/** The size of Camel's default thread pool. */
const PARALLEL_PARTS = 10;

/** A part of a map, as Java's `Map.Entry`. */
export class MapEntry {
  constructor(
    readonly key: string,
    readonly value: unknown,
  ) {}

  toString(): string {
    return `${this.key}=${this.value === null ? 'null' : toText(this.value)}`;
  }
}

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
  if (isMap(value)) return Object.entries(value).map(([key, entry]) => new MapEntry(key, entry));
  if (typeof value !== 'string' || delimiter === 'false') return [value];
  if (value.trim() === '') return [];
  const pieces = delimiter === ',' ? splitOutsideBrackets(value) : value.split(delimiter);
  return pieces.filter((piece, index) => piece !== '' || (index > 0 && index < pieces.length - 1));
}

function partExchange(whole: Exchange, parts: unknown[], index: number, streaming: boolean): Exchange {
  const part = whole.copy();
  const isLast = index === parts.length - 1;
  part.body = parts[index];
  part.properties.set('CamelSplitIndex', index).set('CamelSplitComplete', isLast);
  if (isLast || !streaming) part.properties.set('CamelSplitSize', parts.length);
  else part.properties.delete('CamelSplitSize');
  return part;
}

function stoppedAt(index: number, cause: unknown): Error {
  const message = `The split stopped at part ${index}: ${messageOf(cause)}`;
  return new RouteError('org.apache.camel.CamelExchangeException', message, { cause });
}

export const split = defineStep({
  name: 'split',
  description: 'Runs its steps on a copy of the message for each part, then goes on with the original.',
  options: withExpression({
    delimiter: text()
      .min(1, 'must not be empty')
      .default(',')
      .describe('What separates the parts of a text. `false` keeps a text whole, and `single` any value.'),
    stopOnException: flag()
      .default(false)
      .describe('Whether a failing part skips the rest. Otherwise they run, and the last failure follows.'),
    parallelProcessing: flag()
      .default(false)
      .describe(`Whether ${PARALLEL_PARTS} parts run at a time. In a transaction they still take turns.`),
    streaming: flag().default(false).describe('Whether only the last part has `CamelSplitSize`.'),
    steps: ownSteps(),
  }),
  async create({ expression, delimiter, stopOnException, parallelProcessing, streaming, steps }, context) {
    const value = await context.expression(expression);
    const run = await context.steps(steps);

    return async (exchange) => {
      const parts = partsOf(value(exchange), delimiter);
      let failure: Error | undefined;
      let next = 0;
      const work = async (): Promise<void> => {
        while (next < parts.length && !(stopOnException && failure)) {
          const index = next++;
          try {
            await run(partExchange(exchange, parts, index, streaming));
          } catch (error) {
            failure = stopOnException ? (failure ?? stoppedAt(index, error)) : asError(error);
          }
        }
      };
      const isParallel = parallelProcessing && !exchange.transaction;
      await (isParallel ? Promise.all(Array.from({ length: PARALLEL_PARTS }, work)) : work());
      if (failure) throw failure;
    };
  },
});

import { messageBehind, useOriginal } from '../beans/stock-strategies.js';
import { defineStep } from '../definitions.js';
import type { Exchange } from '../exchange.js';
import { Headers } from '../headers.js';
import { integer, text, withExpression } from '../options.js';
import { inGroupsOf, isList, isMap, MapEntry } from '../values.js';
import { ownSteps, unsupported } from './shared-options.js';
import { compileFanOut, fanOutShape } from './support/fan-out.js';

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

function makePart(part: Exchange, parts: unknown[], index: number, streaming: boolean): void {
  const isLast = index === parts.length - 1;
  const message = messageBehind(parts[index]);
  part.body = message ? message.body : parts[index];
  if (message) part.headers = new Headers(message.headers);
  part.properties.set('CamelSplitIndex', index).set('CamelSplitComplete', isLast);
  if (isLast || !streaming) part.properties.set('CamelSplitSize', parts.length);
  else part.properties.delete('CamelSplitSize');
}

export const split = defineStep({
  name: 'split',
  description:
    'Runs its steps on a copy of the message for each part, then goes on with the original, or with what a strategy made of the parts.',
  options: withExpression({
    delimiter: text()
      .min(1, 'must not be empty')
      .default(',')
      .describe('What separates the parts of a text. `false` keeps a text whole, and `single` any value.'),
    group: integer(0).default(0).describe('Makes each part a list of this many.'),
    ...fanOutShape,
    errorThreshold: unsupported('use stopOnException, or doTry in the steps'),
    maxFailedRecords: unsupported('use stopOnException, or doTry in the steps'),
    resumeStrategy: unsupported('skip finished parts with idempotentConsumer'),
    steps: ownSteps(),
  }),
  async create(options, context) {
    const value = await context.expression(options.expression);
    const run = await context.steps(options.steps);
    const fanOut = await compileFanOut(options, useOriginal, context);

    return (exchange) => {
      const single = partsOf(value(exchange), options.delimiter);
      const parts = options.group === 0 ? single : inGroupsOf(single, options.group);
      const mark = (part: Exchange, index: number): void => {
        makePart(part, parts, index, options.streaming);
      };
      return fanOut(exchange, { count: parts.length, mark, run });
    };
  },
});

import { z } from 'zod';
import { useLatest } from '../beans/stock-strategies.js';
import { defineStep } from '../definitions.js';
import type { Processor } from '../exchange.js';
import { isDisabled } from '../options.js';
import { isMap } from '../values.js';
import { ownSteps } from './shared-options.js';
import { compileFanOut, fanOutShape, type Branches } from './support/fan-out.js';

export function branchesOf(processors: readonly Processor[]): Branches {
  return {
    count: processors.length,
    mark({ properties }, index) {
      properties
        .set('CamelMulticastIndex', index)
        .set('CamelMulticastComplete', index === processors.length - 1);
    },
    run: (copy, index) => processors[index]?.(copy),
  };
}

/** A disabled step is no branch: its untouched copy would count as a reply. */
function isBranch(node: unknown): boolean {
  const [options] = isMap(node) ? Object.values(node) : [];
  return !isDisabled(options);
}

export const multicast = defineStep({
  name: 'multicast',
  description:
    'Gives each of its steps a copy of the message. The last reply goes on, unless a strategy is set.',
  options: z.strictObject({ ...fanOutShape, steps: ownSteps() }),
  async create(options, context) {
    const processors: Processor[] = [];
    for (const node of options.steps) if (isBranch(node)) processors.push(await context.steps([node]));
    const branches = branchesOf(processors);
    const fanOut = await compileFanOut(options, useLatest, context);
    return (exchange) => fanOut(exchange, branches);
  },
});

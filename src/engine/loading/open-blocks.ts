import { isDisabled } from '../options.js';
import { isList, isMap } from '../values.js';

const BLOCKS = ['aggregate', 'circuitBreaker', 'filter', 'idempotentConsumer', 'loop', 'multicast', 'split'];

/** As in Camel, a pattern with no steps of its own takes those after it. Visual editors write routes this way. */
export function nestOpenBlocks(nodes: readonly unknown[]): readonly unknown[] {
  for (const [index, node] of nodes.entries()) {
    const block = isMap(node) ? BLOCKS.map((name) => node[name]).find(isMap) : undefined;
    if (!block || isDisabled(block)) continue;
    const { steps = '' } = block;
    if (steps !== '' && !(isList(steps) && steps.length === 0)) continue;
    block.steps = nodes.slice(index + 1);
    return nodes.slice(0, index + 1);
  }
  return nodes;
}

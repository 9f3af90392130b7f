import { randomInt } from 'node:crypto';
import { z } from 'zod';
import { evaluate } from '../../budget/bounded.js';
import { flag, text } from '../../environment/options.js';
import { NOT_EMPTY } from '../../environment/schema-words.js';
import { mistake } from '../../message/coded.js';
import type { Processor } from '../../message/exchange.js';
import { toText } from '../../message/values.js';
import { words, type Words } from '../../message/words.js';
import { defineStep, type BuildContext } from '../definitions.js';
import { expressionClause } from '../model/step-options.js';
import { RouteHost } from '../runtime/route.js';
import { mayBeEmpty, ownSteps, unsupported } from './shared-options.js';
import { byKey, byWeight, inTurn, type Balancer } from './support/balancers.js';
import { failover, failoverShape, inheritErrorHandler } from './support/failover.js';

const MAX_WEIGHT = 1_000_000;

function balancer<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodOptional<z.ZodType<z.output<z.ZodObject<Shape>>>> {
  const options = z.strictObject({ ...shape, id: text().optional() });
  return mayBeEmpty(options as z.ZodType<z.output<z.ZodObject<Shape>>>);
}

const kinds = {
  roundRobin: balancer({}),
  random: balancer({}),
  sticky: balancer({ correlationExpression: expressionClause().describe("The message's key.") }),
  topic: balancer({}),
  failover: balancer(failoverShape),
  weighted: balancer({
    distributionRatio: text().describe('A whole number for each step, such as `3,1`.'),
    distributionRatioDelimiter: text()
      .min(1, NOT_EMPTY)
      .default(',')
      .describe('The separator between the numbers in `distributionRatio`.'),
    roundRobin: flag()
      .default(false)
      .describe('Whether the steps take turns. Otherwise their order is random.'),
  }),
};
type Kinds = z.output<z.ZodObject<typeof kinds>>;
const KINDS = Object.keys(kinds) as (keyof Kinds)[];

const schema = z.strictObject({
  roundRobinLoadBalancer: kinds.roundRobin.describe('Takes the steps in turn.'),
  randomLoadBalancer: kinds.random.describe('Picks a step at random.'),
  stickyLoadBalancer: kinds.sticky.describe('Takes the same step for the same key.'),
  topicLoadBalancer: kinds.topic.describe('Gives each step a copy, until one fails. The original goes on.'),
  failoverLoadBalancer: kinds.failover.describe(
    'Tries the steps until one works, each with the message as it came.',
  ),
  weightedLoadBalancer: kinds.weighted.describe('Takes each step as often as its weight says.'),
  ...(Object.fromEntries(
    KINDS.map((name) => [name, kinds[name].describe(`An earlier name of \`${name}LoadBalancer\`.`)]),
  ) as typeof kinds),
  customLoadBalancer: unsupported('pick the step with choice or toD', 'elige el paso con choice o toD'),
  inheritErrorHandler,
  steps: ownSteps('branches'),
});
type Options = z.output<typeof schema>;

function kindsOf(options: Options): Kinds {
  return Object.fromEntries(KINDS.map((name) => [name, options[`${name}LoadBalancer`] ?? options[name]]));
}

function weightsOf(weighted: NonNullable<Kinds['weighted']>, count: number): number[] {
  const written = weighted.distributionRatio.split(weighted.distributionRatioDelimiter);
  const weights = written.map((each) => (/^\s*\d+\s*$/.test(each) ? Number(each) : NaN));
  if (weights.length === count && weights.every((each) => each <= MAX_WEIGHT) && weights.some(Boolean))
    return weights;
  throw mistake(
    'invalid-option',
    `"distributionRatio" needs a whole number up to ${MAX_WEIGHT} for each of the ${count} steps, and not all of them 0.`,
    `"distributionRatio" necesita un número entero de hasta ${MAX_WEIGHT} por cada uno de los ${count} pasos, y no todos en 0.`,
  );
}

async function compileBalancer(
  given: Kinds,
  branches: Processor[],
  context: BuildContext,
): Promise<Processor> {
  const count = branches.length;
  if (given.failover) return failover(branches, given.failover, context.shared(RouteHost).stopping.signal);
  if (given.topic) {
    return async (exchange) => {
      for (const branch of branches) await branch(exchange.copy());
    };
  }
  if (given.sticky) {
    const keyOf = await context.expression(given.sticky.correlationExpression.expression);
    const pick = byKey(count);
    return (exchange) => evaluate(keyOf, exchange, (key) => branches[pick(toText(key))]?.(exchange));
  }
  let pick: Balancer = given.random ? () => randomInt(count) : inTurn(count);
  if (given.weighted) pick = byWeight(weightsOf(given.weighted, count), given.weighted.roundRobin);
  return (exchange) => branches[pick()]?.(exchange);
}

/** Whether the step that a message starts at depends on more than the message. */
function picksByHistory({ topic, failover }: Kinds): boolean {
  return failover ? failover.roundRobin || failover.sticky : !topic;
}

function outcomeCaveat(options: Options): Words | undefined {
  const { topic, failover } = kindsOf(options);
  if (topic) return undefined;
  return failover
    ? words(
        'A step that fails is left out of the outcome when a later one works, even if its destination got the message. Let every step deliver, to destinations that share their record of keys.',
        'Un paso que falla queda fuera del desenlace cuando funciona uno posterior, aunque su destino haya recibido el mensaje. Haz que todos los pasos entreguen, a destinos que compartan su registro de llaves.',
      )
    : words(
        'A retry may take another step than the attempt before it. Let the destinations share their record of keys, or pick one with "choice".',
        'Un reintento puede tomar un paso distinto al del intento anterior. Haz que los destinos compartan su registro de llaves, o elige uno con "choice".',
      );
}

export const loadBalance = defineStep({
  name: 'loadBalance',
  description:
    "Sends the message to one of its steps, chosen by a load balancer. Each replica keeps the balancer's state in its own memory.",
  options: schema,
  outcome: { caveat: outcomeCaveat },
  async create(options, context) {
    const names = KINDS.map((name) => `${name}LoadBalancer` as const);
    if ([...KINDS, ...names].filter((name) => options[name]).length !== 1)
      throw mistake(
        'missing-option',
        `"loadBalance" takes one of ${names.join(', ')}.`,
        `"loadBalance" lleva uno de ${names.join(', ')}.`,
      );
    const branches: Processor[] = [];
    for (const node of options.steps) branches.push(await context.steps([node]));
    if (branches.length === 0)
      throw mistake(
        'invalid-structure',
        'Every step of this "loadBalance" is disabled. Enable one, or disable the "loadBalance".',
        'Todos los pasos de este "loadBalance" están desactivados. Activa uno, o desactiva el "loadBalance".',
      );
    const given = kindsOf(options);
    const run = await compileBalancer(given, branches, context);
    if (!picksByHistory(given)) return run;
    // A dry run cannot know which step the real one took, and must not use up a turn.
    const what = words('picks a step with "loadBalance"', 'elige un paso con "loadBalance"');
    return (exchange) => (exchange.dryRun ? exchange.dryRun.halt(what) : run(exchange));
  },
});

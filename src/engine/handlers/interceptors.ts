// Steps that run before a route's own: before each step, as a message enters, or before a send.
import { z } from 'zod';
import { flag, text } from '../../environment/options.js';
import { coded, mistake } from '../../message/coded.js';
import type { Exchange, Predicate, Processor } from '../../message/exchange.js';
import { defineStep, type BuildContext, type StepDefinition } from '../definitions.js';
import type { CamelUri } from '../model/camel-uri.js';
import type { Place } from '../model/faults.js';
import { linkAt } from '../model/graph-labels.js';
import { expressionClause, steps } from '../model/step-options.js';
import type { StepNode } from '../model/step-tree.js';
import { endpointMatcher } from './endpoint-patterns.js';

const PATTERN = 'a whole URI with its options, a prefix followed by `*`, or a regular expression';
const common = {
  onWhen: expressionClause().optional().describe('A condition that must hold for the interceptor to run.'),
  steps: steps(),
};

export const interceptorKinds = {
  intercept: { description: 'Steps to run before each step of a route, at any depth.', shape: common },
  interceptFrom: {
    description: 'Steps to run as a message enters a route.',
    shape: {
      uri: text().optional().describe(`Only for routes from these endpoints: ${PATTERN}.`),
      ...common,
    },
  },
  interceptSendToEndpoint: {
    description:
      'Steps to run before each send to some endpoints. Once any route has it, it covers the sends of all routes. Of several that match an endpoint, only the first acts.',
    shape: {
      uri: text().describe(`The endpoints: ${PATTERN}.`),
      skipSendToOriginalEndpoint: flag()
        .default(false)
        .describe('Whether its steps take the place of the send.'),
      afterUri: text().optional().describe('An endpoint to call after the send, even one that failed.'),
      ...common,
    },
  },
};
export type InterceptorKind = keyof typeof interceptorKinds;
export const INTERCEPTOR_KINDS = Object.keys(interceptorKinds) as InterceptorKind[];

/** The options of any kind, as its own schema has read them. */
export type InterceptorOptions = Partial<
  z.output<z.ZodObject<typeof interceptorKinds.interceptSendToEndpoint.shape>>
> & { steps: StepNode[]; disabled?: boolean };

export class Interceptor {
  /** Whether its pattern has matched an endpoint, and whether it would have but for that endpoint's options. */
  private hasMatched = false;
  private hasNearlyMatched = false;
  private readonly test: ((endpoint: CamelUri) => boolean) | undefined;

  private constructor(
    readonly kind: InterceptorKind,
    private readonly options: InterceptorOptions,
    readonly place: Place,
    private readonly holds: Predicate | undefined,
    /** One for each of its steps, so that a route's error handler can repeat just the one that failed. */
    readonly processors: readonly Processor[],
    readonly after: Processor | undefined,
  ) {
    this.test = options.uri === undefined ? undefined : endpointMatcher(options.uri.trim());
  }

  static async compile(
    kind: InterceptorKind,
    options: InterceptorOptions,
    context: BuildContext,
  ): Promise<Interceptor> {
    const { onWhen, afterUri } = options;
    const holds = onWhen && (await context.predicate(onWhen.expression));
    const processors: Processor[] = [];
    for (const node of options.steps) processors.push(await context.steps([node]));
    const after = afterUri === undefined ? undefined : await context.producer({ uri: afterUri });
    const interceptor = new Interceptor(kind, options, context.place, holds, processors, after);
    // A pattern that matches nothing may be meant for an endpoint that a message names, so only a near miss is reported.
    context.afterLoad(() =>
      interceptor.hasNearlyMatched && !interceptor.hasMatched
        ? coded(
            'no-effect',
            `This "${kind}" matches no endpoint, because its "uri" must cover their options too. End it with *.`,
            `Este "${kind}" no coincide con ningún endpoint, porque su "uri" debe abarcar también sus opciones. Termínalo con *.`,
          )
        : undefined,
    );
    return interceptor;
  }

  get steps(): readonly StepNode[] {
    return this.options.steps;
  }

  get skipsSend(): boolean {
    return this.options.skipSendToOriginalEndpoint ?? false;
  }

  /** The `direct:` or `seda:` name that it calls after a send. */
  get afterLink(): string | undefined {
    return linkAt({ uri: this.options.afterUri }, 'uri');
  }

  matches(endpoint: CamelUri): boolean {
    if (!this.test) return true;
    const isMatch = this.test(endpoint);
    this.hasMatched ||= isMatch;
    this.hasNearlyMatched ||= !isMatch && this.test({ ...endpoint, options: {} });
    return isMatch;
  }

  /** It never acts on what its own steps do, or one that calls a route or sends would call itself for ever. */
  actsOn(exchange: Exchange): boolean {
    return !exchange.interceptors.includes(this) && (this.holds?.(exchange) ?? true);
  }

  async run(exchange: Exchange, processors = this.processors): Promise<void> {
    const outer = exchange.interceptors;
    exchange.interceptors = [...outer, this];
    try {
      for (const processor of processors) await processor(exchange);
    } finally {
      exchange.interceptors = outer;
    }
  }
}

export function isInterceptor(node: StepNode): node is StepNode & { name: InterceptorKind } {
  return Object.hasOwn(interceptorKinds, node.name);
}

/** An interceptor may stand among a route's own steps, from where the compiler takes it. It is made nowhere else. */
export const interceptorSteps: StepDefinition[] = INTERCEPTOR_KINDS.map((name) =>
  defineStep({
    name,
    description: `The top-level \`${name}\`, written among the steps of one route.`,
    options: z.strictObject(interceptorKinds[name].shape),
    create() {
      throw mistake(
        'misplaced',
        `"${name}" cannot stand inside another step. Move it to the top of its route or its file.`,
        `"${name}" no puede ir dentro de otro paso. Muévelo al inicio de su ruta o de su archivo.`,
      );
    },
  }),
);

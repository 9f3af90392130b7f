// Where clauses and error handlers are declared, and which of them a route gets.
import { z } from 'zod';
import { defineEntry, type BuildContext, type EntryDefinition } from '../definitions.js';
import { Exchange } from '../exchange.js';
import { annotationShape, splitList, text } from '../options.js';
import { suggest } from '../suggest.js';
import { matchesName } from '../unsupported.js';
import { hasOnly } from '../values.js';
import { clauseOptions, compileClause, type Clause } from './clauses.js';
import { Guard } from './guard.js';
import { compileHandler, ErrorHandler, handlerOptions, NO_HANDLER } from './handlers.js';
import { compileCompletion, completionOptions, type RouteWrapper } from './on-completion.js';

/** What one file, one `routeConfiguration` or one route declares. */
class Configuration {
  handler: ErrorHandler | undefined;
  readonly clauses: Clause[] = [];
  readonly completions: RouteWrapper[] = [];

  async addClause(options: z.output<typeof clauseOptions>, context: BuildContext): Promise<void> {
    if (!options.disabled) this.clauses.push(await compileClause(options, context));
  }

  async addCompletion(options: z.output<typeof completionOptions>, context: BuildContext): Promise<void> {
    if (!options.disabled) this.completions.push(await compileCompletion(options, context));
  }
}

/** The id of a configuration that has none, and so covers every route that names none. */
const EVERY_ROUTE = '*';

class Configurations {
  readonly named: { id: string; configuration: Configuration }[] = [];
  /** The last `errorHandler` at the top of any file. As in Camel, it covers the other files too. */
  handler: ErrorHandler | undefined;
  private readonly byFile = new Map<string, Configuration>();

  ofFile({ file }: BuildContext): Configuration {
    const configuration = this.byFile.get(file) ?? new Configuration();
    this.byFile.set(file, configuration);
    return configuration;
  }

  select(ids: string | undefined, context: BuildContext): Configuration[] {
    const known = this.named.map(({ id }) => id);
    const patterns = splitList(ids ?? '');
    for (const pattern of patterns.filter((each) => !known.some((id) => matchesName(each, id)))) {
      context.afterLoad(() => `No routeConfiguration has the id "${pattern}". ${suggest(pattern, known)}`);
    }
    return this.named
      .filter(({ id }) => (ids ? patterns.some((pattern) => matchesName(pattern, id)) : id === EVERY_ROUTE))
      .map(({ configuration }) => configuration);
  }
}

export function holds(precondition: string | undefined, context: BuildContext): Promise<boolean> | boolean {
  return (
    precondition === undefined ||
    context.predicate({ simple: precondition }).then((test) => test(new Exchange()))
  );
}

/** In a `routeConfiguration`, each item repeats the name of its list. */
function listOf<T>(name: string, item: z.ZodType<T>): z.ZodType<T[]> {
  const unwrapped = z.preprocess((node) => (hasOnly(node, name) ? node[name] : node), item);
  return z.array(unwrapped.meta({ wrappedIn: name })).default([]);
}

const configurationOptions = z.strictObject({
  ...annotationShape,
  precondition: text().optional().describe('A Simple condition, asked once at load, for it to count.'),
  errorHandler: handlerOptions.optional().describe('The error handler of its routes.'),
  onException: listOf('onException', clauseOptions).describe('Clauses for its routes.'),
  onCompletion: listOf('onCompletion', completionOptions).describe('Steps for when their messages end.'),
});

export const errorEntries: EntryDefinition[] = [
  defineEntry({
    name: 'onException',
    description:
      "What to do when a step fails, in this file's routes. It may also stand among one route's steps.",
    phase: 'settings',
    options: clauseOptions,
    create: (options, context) => context.shared(Configurations).ofFile(context).addClause(options, context),
  }),
  defineEntry({
    name: 'onCompletion',
    description:
      "Steps for when a message of this file's routes has ended. It may also stand among one route's steps.",
    phase: 'settings',
    options: completionOptions,
    create: (options, context) =>
      context.shared(Configurations).ofFile(context).addCompletion(options, context),
  }),
  defineEntry({
    name: 'errorHandler',
    description:
      'What routes do about a failure that no `onException` speaks for. It also covers files that have none.',
    phase: 'settings',
    options: handlerOptions,
    async create(options, context) {
      const configuration = context.shared(Configurations).ofFile(context);
      if (configuration.handler)
        throw new Error('The file already has an "errorHandler". Move one into its route.');
      configuration.handler = await compileHandler(options, context);
      context.shared(Configurations).handler = configuration.handler;
    },
  }),
  defineEntry({
    name: 'routeConfiguration',
    description:
      'Error handling for the routes, in any file, whose `routeConfigurationId` names it. With no `id`, for those that name none.',
    phase: 'settings',
    options: configurationOptions,
    async create(options, context) {
      if (options.disabled || !(await holds(options.precondition, context))) return;
      const configuration = new Configuration();
      context.shared(Configurations).named.push({ id: options.id ?? EVERY_ROUTE, configuration });
      configuration.handler = options.errorHandler && (await compileHandler(options.errorHandler, context));
      for (const clause of options.onException) await configuration.addClause(clause, context);
      for (const completion of options.onCompletion) await configuration.addCompletion(completion, context);
    },
  }),
];

/** The options of a route that concern its failures. */
export const handlingOptions = z.object({
  errorHandler: handlerOptions.optional().describe("The route's own error handler."),
  errorHandlerRef: text().optional().describe('An error handler that is a bean.'),
  routeConfigurationId: text()
    .optional()
    .describe('The configurations that it takes: ids with commas, or ending in `*`.'),
});

interface Handling {
  /** Undefined for a route with no handlers, whose steps run bare. */
  guard: Guard | undefined;
  passesFailures: boolean;
  completions: RouteWrapper[];
  /** The route's steps, less the clauses among them. */
  steps: unknown[];
}

export async function handlingOf(
  options: z.output<typeof handlingOptions>,
  nodes: unknown[],
  context: BuildContext,
): Promise<Handling> {
  const own = new Configuration();
  if (options.errorHandler) own.handler = await compileHandler(options.errorHandler, context);
  else if (options.errorHandlerRef) own.handler = await context.bean(options.errorHandlerRef, ErrorHandler);
  const steps: unknown[] = [];
  for (const node of nodes) {
    if (hasOnly(node, 'onException')) {
      await own.addClause(context.read(clauseOptions, node.onException, '"onException"'), context);
    } else if (hasOnly(node, 'onCompletion')) {
      await own.addCompletion(context.read(completionOptions, node.onCompletion, '"onCompletion"'), context);
    } else steps.push(node);
  }

  const configurations = context.shared(Configurations);
  const shared = [
    configurations.ofFile(context),
    ...configurations.select(options.routeConfigurationId, context),
  ];
  const handler = own.handler ?? shared.findLast((each) => each.handler)?.handler ?? configurations.handler;
  const groups = [own.clauses, shared.flatMap(({ clauses }) => clauses)];
  const isGuarded = handler ? handler !== NO_HANDLER : groups.flat().length > 0;
  return {
    guard: isGuarded ? new Guard(handler ?? new ErrorHandler(), groups, context) : undefined,
    passesFailures: handler === NO_HANDLER,
    completions:
      own.completions.length > 0 ? own.completions : shared.flatMap(({ completions }) => completions),
    // Only the list as written knows the line of a step that is bare text.
    steps: steps.length === nodes.length ? nodes : steps,
  };
}

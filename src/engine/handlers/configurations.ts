// Where clauses, error handlers and interceptors are declared, and which of them a route gets.
import { z } from 'zod';
import { splitList, text } from '../../environment/options.js';
import { coded, mistake } from '../../message/coded.js';
import { Exchange } from '../../message/exchange.js';
import { suggest } from '../../message/suggest.js';
import { hasOnly } from '../../message/values.js';
import { defineEntry, type BuildContext, type EntryDefinition } from '../definitions.js';
import {
  errorHandlerOptions,
  onCompletionOptions,
  onExceptionOptions,
  type OnCompletionOptions,
  type OnExceptionOptions,
} from '../model/error-options.js';
import type { RouteOptions } from '../model/route-options.js';
import { annotationShape } from '../model/step-options.js';
import { matchesName } from '../unsupported.js';
import { compileClause, type Clause } from './clauses.js';
import { failurePathsOf, type FailurePath } from './failure-paths.js';
import { RedeliveryErrorHandler } from './redelivery-error-handler.js';
import { compileHandler, ErrorHandler, NO_HANDLER } from './handlers.js';
import { SendInterception } from './interception.js';
import {
  Interceptor,
  INTERCEPTOR_KINDS,
  interceptorKinds,
  type InterceptorKind,
  type InterceptorOptions,
} from './interceptors.js';
import { compileCompletion, type RouteWrapper } from './on-completion.js';

/** What one file, one `routeConfiguration` or one route declares. */
export class Configuration {
  handler: ErrorHandler | undefined;
  readonly clauses: Clause[] = [];
  readonly completions: RouteWrapper[] = [];
  readonly interceptors: Interceptor[] = [];

  async addClause(options: OnExceptionOptions, context: BuildContext): Promise<void> {
    if (!options.disabled) this.clauses.push(await compileClause(options, context));
  }

  async addCompletion(options: OnCompletionOptions, context: BuildContext): Promise<void> {
    if (!options.disabled) this.completions.push(await compileCompletion(options, context));
  }

  async addInterceptor(
    kind: InterceptorKind,
    options: InterceptorOptions,
    context: BuildContext,
  ): Promise<void> {
    if (options.disabled) return;
    // This is registered before the interceptor's own check, which needs to know what its pattern has matched.
    if (kind === 'interceptSendToEndpoint')
      context.afterLoad(() => {
        context.shared(SendInterception).tryPatterns();
        return undefined;
      });
    this.interceptors.push(await Interceptor.compile(kind, options, context));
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
      context.afterLoad(() =>
        coded(
          'unknown-configuration',
          `No routeConfiguration has the id "${pattern}".`,
          `Ninguna routeConfiguration tiene el id "${pattern}".`,
          suggest(pattern, known),
        ),
      );
    }
    return this.named
      .filter(({ id }) => (ids ? patterns.some((pattern) => matchesName(pattern, id)) : id === EVERY_ROUTE))
      .map(({ configuration }) => configuration);
  }
}

export function meetsPrecondition(
  precondition: string | undefined,
  context: BuildContext,
): Promise<boolean> | boolean {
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

function interceptorOptions(kind: InterceptorKind): z.ZodType<InterceptorOptions> {
  return z.strictObject({ ...annotationShape, ...interceptorKinds[kind].shape });
}

function interceptorList(kind: InterceptorKind): z.ZodType<InterceptorOptions[]> {
  return listOf(kind, interceptorOptions(kind)).describe(interceptorKinds[kind].description);
}

const configurationOptions = z.strictObject({
  ...annotationShape,
  precondition: text()
    .optional()
    .describe(
      'A Simple condition that is evaluated once, at load. If it is false, this configuration is ignored.',
    ),
  errorHandler: errorHandlerOptions.optional().describe('The error handler of its routes.'),
  onException: listOf('onException', onExceptionOptions).describe('Clauses for its routes.'),
  onCompletion: listOf('onCompletion', onCompletionOptions).describe('Steps for when their messages end.'),
  intercept: interceptorList('intercept'),
  interceptFrom: interceptorList('interceptFrom'),
  interceptSendToEndpoint: interceptorList('interceptSendToEndpoint'),
});

export const errorEntries: EntryDefinition[] = [
  defineEntry({
    name: 'onException',
    description:
      "What to do when a step fails, in this file's routes. It may also stand among one route's steps.",
    phase: 'settings',
    options: onExceptionOptions,
    create: (options, context) => context.shared(Configurations).ofFile(context).addClause(options, context),
  }),
  defineEntry({
    name: 'onCompletion',
    description:
      "Steps for when a message of this file's routes has ended. It may also stand among one route's steps.",
    phase: 'settings',
    options: onCompletionOptions,
    create: (options, context) =>
      context.shared(Configurations).ofFile(context).addCompletion(options, context),
  }),
  ...INTERCEPTOR_KINDS.map((kind) =>
    defineEntry({
      name: kind,
      description: `${interceptorKinds[kind].description} It applies to the routes of this file.`,
      phase: 'settings',
      options: interceptorOptions(kind),
      create: (options, context) =>
        context.shared(Configurations).ofFile(context).addInterceptor(kind, options, context),
    }),
  ),
  defineEntry({
    name: 'errorHandler',
    description:
      "How this file's routes handle a failure that no `onException` matches. The last one loaded also applies to the files that have no `errorHandler`.",
    phase: 'settings',
    options: errorHandlerOptions,
    async create(options, context) {
      const configuration = context.shared(Configurations).ofFile(context);
      if (configuration.handler)
        throw mistake(
          'duplicate-name',
          'The file already has an "errorHandler". Move one into its route.',
          'El archivo ya tiene un "errorHandler". Mueve uno a su ruta.',
        );
      configuration.handler = await compileHandler(options, context);
      context.shared(Configurations).handler = configuration.handler;
    },
  }),
  defineEntry({
    name: 'routeConfiguration',
    description:
      'Error handling and interceptors that routes in any file can share, by naming its `id` in `routeConfigurationId`. Without an `id`, it applies to every route that names no configuration.',
    phase: 'settings',
    options: configurationOptions,
    async create(options, context, { clauses }) {
      if (options.disabled || !(await meetsPrecondition(options.precondition, context))) return;
      const configuration = new Configuration();
      context.shared(Configurations).named.push({ id: options.id ?? EVERY_ROUTE, configuration });
      configuration.handler = options.errorHandler && (await compileHandler(options.errorHandler, context));
      for (const clause of options.onException) {
        const node = clauses.find((each) => each.options === clause);
        await configuration.addClause(clause, context.at(node?.place));
      }
      for (const completion of options.onCompletion) await configuration.addCompletion(completion, context);
      for (const kind of INTERCEPTOR_KINDS) {
        for (const interceptor of options[kind]) {
          const node = clauses.find((each) => each.options === interceptor);
          await configuration.addInterceptor(kind, interceptor, context.at(node?.place));
        }
      }
    },
  }),
];

interface Handling {
  /** Undefined for a route with no handlers, whose steps are not wrapped. */
  errorHandler: RedeliveryErrorHandler | undefined;
  failurePaths: FailurePath[];
  /** Whether a calling route's error handler gets this one's failures. */
  passesFailures: boolean;
  completions: RouteWrapper[];
  interceptors: Interceptor[];
}

/** Joins what a route declares itself with what its file and its `routeConfiguration`s do. */
export function handlingOf(
  own: Configuration,
  { routeConfigurationId }: RouteOptions,
  context: BuildContext,
): Handling {
  const configurations = context.shared(Configurations);
  const shared = [configurations.ofFile(context), ...configurations.select(routeConfigurationId, context)];
  const declared = own.handler ?? shared.findLast((each) => each.handler)?.handler ?? configurations.handler;
  const groups = [own.clauses, shared.flatMap(({ clauses }) => clauses)];
  const handlesErrors = declared ? declared !== NO_HANDLER : groups.flat().length > 0;
  const handler = declared ?? new ErrorHandler();
  return {
    errorHandler: handlesErrors ? new RedeliveryErrorHandler(handler, groups, context) : undefined,
    failurePaths: handlesErrors ? failurePathsOf(handler, groups) : [],
    passesFailures: declared === NO_HANDLER,
    completions:
      own.completions.length > 0 ? own.completions : shared.flatMap(({ completions }) => completions),
    interceptors: [...shared, own].flatMap(({ interceptors }) => interceptors),
  };
}

// Everything a route file can name is one definition: a name, a schema of options, and a factory.
// A factory runs at load, under `validate` too. It throws an Error to report a fault at its place in the file.
import type { z } from 'zod';
import type { Exchange, Expression, Predicate, Processor } from './exchange.js';
import type { Log, Service } from './ports.js';
import type { Route } from './route.js';
import type { ValueMap } from './values.js';

export type Built<T> = T | Promise<T>;
export type Role = 'intake' | 'worker';
export type Class<T> = abstract new (...parameters: never[]) => T;

export interface EndpointAddress {
  uri: string;
  parameters?: ValueMap | undefined;
}

/**
 * Takes one message from an endpoint, or gives undefined after `timeoutMs` (negative: no limit; 0: no wait).
 * What must follow success, such as moving a file, goes in the completions of the exchange that asked.
 */
export type Receiver = (asking: Exchange, timeoutMs: number) => Promise<Exchange | undefined>;

/** What a factory may ask for while a route compiles. */
export interface BuildContext {
  readonly routeId: string;
  /** The route file. */
  readonly file: string;
  readonly log: Log;

  steps(nodes: readonly unknown[]): Promise<Processor>;
  /** A context whose steps leave their failures to the caller. This one, if the route has no error handlers. */
  unguarded(): BuildContext;
  expression(node: ValueMap): Promise<Expression>;
  predicate(node: ValueMap): Promise<Predicate>;
  /** Shorthand for an option that is a Simple expression. */
  simple(source: string): Promise<Expression>;
  producer(address: EndpointAddress): Promise<Processor>;
  /** A fault if a URI that is still to be evaluated already names a component that we lack. */
  checkScheme(uri: string): void;
  /** An endpoint that has no receiver of its own is called with an empty message, as Camel does with `http`. */
  receiver(address: EndpointAddress): Promise<Receiver>;
  format(name: string, options: unknown): Promise<Format>;
  /** Adds a route, given as it would stand under `route:`. For entries that are shorthand for routes. */
  addRoute(node: ValueMap): Promise<void>;
  /** Checks a part of the file against a schema, with faults at their own places. */
  read<T>(schema: z.ZodType<T>, node: unknown, subject: string): T;

  /** The bean behind `name`, `#name` or `#bean:name`. A fault if there is none, or it is not a `type`. */
  bean<T>(reference: string, type?: Class<T>): Promise<T>;
  /** The beans of the route files that are a `type`, by name. */
  beansOf<T>(type: Class<T>): Promise<Map<string, T>>;
  /** The text of `file:PATH`, `classpath:PATH` or a plain path, from the route file's folder, without its BOM. */
  resource(reference: string): Promise<string>;
  /** Where that resource is on disk. */
  resourcePath(reference: string): string;
  property(name: string): string | undefined;

  /** One instance of the class for all the loaded routes, where endpoints find each other. */
  shared<T>(type: new () => T): T;
  /** Has the service started before any consumer, once however often it is used, and stopped after the last. */
  use(service: Service): Promise<void>;
  /** Puts a step, such as a transaction, around the whole of this route. */
  wrapRoute(wrapper: (route: Processor) => Processor): void;
  /** Runs once every file has compiled. What it throws is a fault, and what it returns a warning, at this place. */
  afterLoad(check: () => Built<string | undefined>): void;
}

interface Described<Options> {
  readonly name: string;
  readonly description: string;
  readonly options: z.ZodType<Options>;
}

export interface StepDefinition<Options = unknown> extends Described<Options> {
  readonly kind: 'step';
  /** The option that plain text stands for, as `uri` in `to: direct:a`. */
  readonly shorthand?: string;
  create(options: Options, context: BuildContext, id?: string): Built<Processor>;
}

export interface ComponentDefinition<Options = unknown> extends Described<Options> {
  readonly kind: 'component';
  /** The options that the URI's path gives, split at `:` with the last taking the rest; or a reader of the raw path. */
  readonly path: readonly string[] | ((path: string) => ValueMap);
  /** Which replicas run its consumers: `intake` unless said. */
  readonly role?: Role | 'all';
  producer?(options: Options, context: BuildContext): Built<Processor>;
  /** For `poll` and `pollEnrich`. */
  receiver?(options: Options, context: BuildContext): Built<Receiver>;
  /** Once its `stop` resolves, it takes no more messages. */
  consumer?(options: Options, route: Route, context: BuildContext): Built<Service>;
}

export interface LanguageDefinition<Options = unknown> extends Described<Options> {
  readonly kind: 'language';
  /** The option that plain text stands for: `expression` unless said. */
  readonly shorthand?: string;
  expression(options: Options, context: BuildContext): Built<Expression>;
  /** Without it, a predicate is the expression's value taken as true or false. */
  predicate?(options: Options, context: BuildContext): Built<Predicate>;
}

/** Both directions replace the exchange's body. */
export interface Format {
  marshal(exchange: Exchange): void | Promise<void>;
  unmarshal(exchange: Exchange): void | Promise<void>;
}

export interface FormatDefinition<Options = unknown> extends Described<Options> {
  readonly kind: 'format';
  create(options: Options, context: BuildContext): Built<Format>;
}

/** Its name is what `type:` says in `beans`, and its options are the bean's `properties`. */
export interface BeanDefinition<Options = unknown> extends Described<Options> {
  readonly kind: 'bean';
  create(options: Options, context: BuildContext, beanName: string): Built<object>;
}

/** An item of a route file's top-level list, other than `route`, `from` and `beans`. */
export interface EntryDefinition<Options = unknown> extends Described<Options> {
  readonly kind: 'entry';
  /** `settings` are read from every file before any route compiles. */
  readonly phase: 'settings' | 'routes';
  create(options: Options, context: BuildContext): Built<void>;
}

/** A kind of file, other than routes, that a feature loads from the same folders. */
export interface DocumentKind {
  readonly fileName: RegExp;
  /** Runs before any route compiles. What it gives is started on the replicas that work, once however often given. */
  load(text: string, context: BuildContext): Built<Service>;
}

export interface Definitions {
  entry: EntryDefinition;
  step: StepDefinition;
  component: ComponentDefinition;
  language: LanguageDefinition;
  format: FormatDefinition;
  bean: BeanDefinition;
}
export type Kind = keyof Definitions;
export type Definition = Definitions[Kind];

export function defineStep<O>(definition: Omit<StepDefinition<O>, 'kind'>): StepDefinition {
  return { kind: 'step', ...definition };
}

export function defineComponent<O>(definition: Omit<ComponentDefinition<O>, 'kind'>): ComponentDefinition {
  return { kind: 'component', ...definition };
}

export function defineLanguage<O>(definition: Omit<LanguageDefinition<O>, 'kind'>): LanguageDefinition {
  return { kind: 'language', ...definition };
}

export function defineFormat<O>(definition: Omit<FormatDefinition<O>, 'kind'>): FormatDefinition {
  return { kind: 'format', ...definition };
}

export function defineBean<O>(definition: Omit<BeanDefinition<O>, 'kind'>): BeanDefinition {
  return { kind: 'bean', ...definition };
}

export function defineEntry<O>(definition: Omit<EntryDefinition<O>, 'kind'>): EntryDefinition {
  return { kind: 'entry', ...definition };
}

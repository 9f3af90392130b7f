// The part of the engine's definitions that users' components may rely on.
import { z } from 'zod';
import * as engine from '../engine/definitions.js';
import type { Processor } from '../engine/exchange.js';
import { decimal, duration, flag, integer, oneOf, text, textList } from '../engine/options.js';
import type { Log, Service } from '../engine/ports.js';
import type { Route } from '../engine/route.js';

/** The types of options. Each reads its value from text, and takes `.optional()`, `.default()` and `.describe()`. */
export const option = { text, flag, integer, decimal, duration, oneOf, textList };

type Lifetime = Pick<Service, 'start' | 'stop'>;
type ConsumerRoute = Pick<Route, 'id' | 'run' | 'report'>;

/** What a component may ask for while a route loads. */
export interface ComponentContext extends Pick<
  engine.BuildContext,
  'routeId' | 'simple' | 'bean' | 'resource' | 'property'
> {
  readonly log: Pick<Log, 'debug' | 'info' | 'warn' | 'error'>;
  /** Has it started before any consumer, once however often it is used, and stopped after the last. */
  use(service: Lifetime): Promise<void>;
}

type Values<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

/** `producer` and `consumer` run at load, under `validate` too: they connect to nothing, and throw to report a fault. */
interface ComponentSpec<Shape extends z.ZodRawShape> {
  /** The URI scheme. */
  name: string;
  description: string;
  /** The options that the URI's path gives, split at `:` with the last taking the rest. */
  path?: readonly (keyof Shape & string)[];
  options?: Shape;
  /** Which replicas run its consumers: `intake` unless said. */
  role?: engine.Role | 'all';
  producer?(options: Values<Shape>, context: ComponentContext): engine.Built<Processor>;
  /** Once its `stop` resolves, it takes no more messages. */
  consumer?(options: Values<Shape>, route: ConsumerRoute, context: ComponentContext): engine.Built<Lifetime>;
}

/** What `defineComponent` gives, for a plugin's `components`. */
export interface Component {
  readonly kind: 'component';
  readonly name: string;
}

const defined = new WeakSet<object>();

/** False too for what another copy of Arriero made, whose errors this one would not recognise. */
export function isComponent(value: unknown): value is engine.ComponentDefinition {
  return defined.has(value as object);
}

export function defineComponent<Shape extends z.ZodRawShape>(spec: ComponentSpec<Shape>): Component {
  const { name, path = [], options = {} as Shape } = spec;
  if (typeof name !== 'string' || !/^[a-z][a-z\d+.-]*$/.test(name)) {
    throw new Error('A component\'s "name" is its URI scheme, in lower case, such as "my-queue".');
  }
  const fault = (problem: string): Error => new Error(`The component "${name}" ${problem}.`);
  if (!spec.producer && !spec.consumer) throw fault('needs a "producer", a "consumer" or both');
  if (!Object.values(options).every((schema) => schema instanceof z.ZodType)) {
    throw fault('must give its "options" as { name: option.text(), … }');
  }
  const stray = path.find((part) => !Object.hasOwn(options, part));
  if (stray !== undefined) throw fault(`has "${stray}" in its "path". Add it to its "options"`);

  const component = engine.defineComponent({ ...spec, path, options: z.strictObject(options) });
  defined.add(component);
  return component;
}

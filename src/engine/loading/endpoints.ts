import { z } from 'zod';
import type { ComponentDefinition, EndpointAddress } from '../definitions.js';
import type { Exchange } from '../exchange.js';
import { flag, oneOf } from '../options.js';
import { setEntry, type ValueMap } from '../values.js';
import { namesAt, readOptions } from './read-options.js';
import type { Scope } from './scope.js';
import { decodeLeniently, parseUri, rawValue } from './uri.js';

/** Every Camel endpoint takes these. A component that names one itself gets it instead. */
export const commonEndpointOptions = z.object({
  exchangePattern: oneOf('InOnly', 'InOut').optional().describe('Whether the message expects a reply.'),
  lazyStartProducer: flag().optional().describe('No effect.'),
  bridgeErrorHandler: flag().optional().describe("No effect: a consumer's own failures are logged."),
  synchronous: flag().optional().describe('No effect.'),
});

/** Options of a Camel component that only concern its wiring. */
const WIRING = /^(enabled|autowiredEnabled|healthCheck\w+)$/;

export interface Endpoint {
  component: ComponentDefinition;
  options: unknown;
  pattern: Exchange['pattern'] | undefined;
}

/** Decides what each endpoint is, in place of the catalog. Route tests use it to keep messages from leaving. */
export interface StandIns {
  endpoint(address: EndpointAddress, use: EndpointUse, scope: Scope): Promise<Endpoint>;
  /** Hears of a URI that is still to be evaluated. */
  foresee(uri: string): void;
}

export type EndpointUse = 'producer' | 'receiver' | 'consumer';

function pathOptions({ name, path: syntax }: ComponentDefinition, path: string): ValueMap {
  if (path === '') return {};
  if (typeof syntax === 'function') return syntax(path);
  if (syntax.length === 0) throw new Error(`The component "${name}" takes nothing after its colon.`);
  const parts = decodeLeniently(path).split(':');
  const given = [...parts.slice(0, syntax.length - 1), parts.slice(syntax.length - 1).join(':')];
  return Object.fromEntries(
    syntax.flatMap((option, index) => (given[index] ? [[option, given[index]]] : [])),
  );
}

/** The component that an address names, and its options from the path, the query and `parameters`. */
export function readEndpoint({ uri, parameters = {} }: EndpointAddress, scope: Scope): Endpoint {
  const { scheme, path, options: query } = parseUri(uri);
  const component = scope.catalog.get('component', scheme);
  const defaults = Object.entries(scope.optionsUnder(`camel.component.${scheme}.`)).filter(
    ([name]) => !WIRING.test(name),
  );
  const options = { ...Object.fromEntries(defaults), ...query, ...pathOptions(component, path) };
  for (const [name, value] of Object.entries(parameters)) {
    setEntry(options, name, typeof value === 'string' ? (rawValue(value) ?? value) : value);
  }
  const also = defaults.length > 0 ? ` (with the properties camel.component.${scheme}.*)` : '';
  const origin = { subject: `the endpoint "${scheme}"${also}`, written: parameters, place: scope.place };
  const { exchangePattern: pattern } = readOptions(commonEndpointOptions, options, origin);
  const own = namesAt(component.options, []);
  for (const name of Object.keys(commonEndpointOptions.shape)) {
    if (!own.includes(name)) Reflect.deleteProperty(options, name);
  }
  return { component, options: readOptions(component.options, options, origin), pattern };
}

import { z } from 'zod';
import { flag, lazyStartProducer, noEffect, noEffectSince, oneOf } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import type { Exchange } from '../../message/exchange.js';
import { setEntry, type ValueMap } from '../../message/values.js';
import { words } from '../../message/words.js';
import type { Catalog } from '../catalog.js';
import type { BuildContext, ComponentDefinition, EndpointAddress } from '../definitions.js';
import { withKnownNames } from '../model/option-names.js';
import { namesAt, readOptions, type Warn } from '../model/read-options.js';
import { decodeLeniently, parseUri, rawValue } from '../model/uri.js';

/** Every Camel endpoint takes these. A component that names one itself gets it instead. */
export const commonEndpointOptions = z.object({
  exchangePattern: oneOf('InOnly', 'InOut').optional().describe('Whether the message expects a reply.'),
  lazyStartProducer,
  bridgeErrorHandler: flag()
    .optional()
    .describe(
      noEffectSince(
        "a consumer's own failures are logged.",
        'los fallos propios de un consumidor se registran.',
      ),
    ),
  synchronous: noEffect(),
});

export interface EndpointContext extends BuildContext {
  readonly catalog: Catalog;
  readonly warn: Warn;
  /** What `camel.component.SCHEME.*` gives every endpoint of that scheme. */
  componentDefaults(scheme: string): ValueMap;
}

export interface Endpoint {
  component: ComponentDefinition;
  options: unknown;
  pattern: Exchange['pattern'] | undefined;
}

/** Decides what each endpoint is, in place of the catalog. Route tests use it to keep messages from leaving. */
export interface StandIns {
  endpoint(address: EndpointAddress, use: EndpointUse, scope: EndpointContext): Promise<Endpoint>;
  /** Called at load for each dynamic URI, before its expressions have values. */
  noteDynamicUri(uri: string): void;
}

export type EndpointUse = 'producer' | 'receiver' | 'consumer';

function pathOptions({ name, path: syntax }: ComponentDefinition, path: string): ValueMap {
  if (path === '') return {};
  if (typeof syntax === 'function') return syntax(path);
  if (syntax.length === 0)
    throw mistake(
      'invalid-uri',
      `The component "${name}" takes nothing after its colon.`,
      `El componente "${name}" no lleva nada después de los dos puntos.`,
    );
  const parts = decodeLeniently(path).split(':');
  const given = [...parts.slice(0, syntax.length - 1), parts.slice(syntax.length - 1).join(':')];
  return Object.fromEntries(
    syntax.flatMap((option, index) => (given[index] ? [[option, given[index]]] : [])),
  );
}

/** The component that an address names, and its options from the path, the query and `parameters`. */
export function readEndpoint({ uri, parameters = {} }: EndpointAddress, scope: EndpointContext): Endpoint {
  const { scheme, path, options: query } = parseUri(uri);
  const component = scope.catalog.get('component', scheme);
  const defaults = scope.componentDefaults(scheme);
  const own = namesAt(component.options, []);
  const known = [...own, ...Object.keys(commonEndpointOptions.shape)];
  const options = { ...defaults, ...withKnownNames(query, known), ...pathOptions(component, path) };
  for (const [name, value] of Object.entries(withKnownNames(parameters, known))) {
    setEntry(options, name, typeof value === 'string' ? (rawValue(value) ?? value) : value);
  }
  const properties = `camel.component.${scheme}.*`;
  const also =
    Object.keys(defaults).length > 0
      ? words(`(with the properties ${properties})`, `(con las propiedades ${properties})`)
      : undefined;
  const origin = {
    subject: words(`the endpoint "${scheme}"`, `el endpoint "${scheme}"`, also),
    written: parameters,
    place: scope.place,
  };
  const { exchangePattern: pattern } = readOptions(commonEndpointOptions, options, origin);

  // If the component declares a common option itself, its own schema reads it and gives any warning.
  const commonOptions: ValueMap = {};
  for (const name of Object.keys(commonEndpointOptions.shape).filter((common) => !own.includes(common))) {
    commonOptions[name] = options[name];
    Reflect.deleteProperty(options, name);
  }
  const withWarnings = { ...origin, warn: scope.warn };
  readOptions(commonEndpointOptions, commonOptions, withWarnings);
  return { component, options: readOptions(component.options, options, withWarnings), pattern };
}

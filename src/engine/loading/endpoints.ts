import type { ComponentDefinition, EndpointAddress } from '../definitions.js';
import { setEntry, type ValueMap } from '../values.js';
import { readOptions } from './read-options.js';
import type { Scope } from './scope.js';
import { decodeLeniently, parseUri, rawValue } from './uri.js';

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
export function readEndpoint(
  { uri, parameters = {} }: EndpointAddress,
  scope: Scope,
): { component: ComponentDefinition; options: unknown } {
  const { scheme, path, options: query } = parseUri(uri);
  const component = scope.catalog.get('component', scheme);
  const options = { ...query, ...pathOptions(component, path) };
  for (const [name, value] of Object.entries(parameters)) {
    setEntry(options, name, typeof value === 'string' ? (rawValue(value) ?? value) : value);
  }
  const origin = { subject: `the endpoint "${scheme}"`, written: parameters, place: scope.place };
  return { component, options: readOptions(component.options, options, origin) };
}

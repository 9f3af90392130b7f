// Endpoints' addresses as a test sees them, where a placeholder may have no value.
import type { Catalog } from '../engine/catalog.js';
import type { EndpointAddress } from '../engine/definitions.js';
import { resolveText } from '../engine/loading/placeholders.js';
import type { Properties } from '../engine/loading/properties.js';
import { parseUri, showUri } from '../engine/loading/uri.js';
import { toText, type ValueMap } from '../engine/values.js';

/** What a door keeps of its options. The rest are guards, which judge senders and not routes. */
const DOOR_OPTIONS = ['path', 'method', 'maxBodySize', 'alwaysOk'];

export function isUnfilled(written: unknown): boolean {
  return JSON.stringify(written).includes('{{');
}

/** Fills the placeholders that have a value, and leaves the others as written. */
export function filled(text: string, properties: Properties): string {
  return text.replace(/\{\{[^{}]*\}\}/g, (placeholder) => {
    try {
      return resolveText(placeholder, properties);
    } catch {
      return placeholder;
    }
  });
}

export function schemeOf(uri: string): string {
  return /^\s*([a-zA-Z][\w+.-]*)(?::|\?|$)/.exec(uri)?.[1] ?? '';
}

/** What stubs are matched against: no options, single spaces, and the path even if `parameters` gave it. */
export function nameOf({ uri, parameters = {} }: EndpointAddress, catalog: Catalog): string {
  const name = showUri(uri).replace(/\s+/g, ' ').trim();
  const { path } = catalog.all('component').find((component) => component.name === name) ?? {};
  if (typeof path !== 'object') return name;
  return [name, ...path.map((option) => toText(parameters[option])).filter(Boolean)].join(':');
}

export function matches(pattern: string, name: string): boolean {
  const pieces = pattern.split('*').map((piece) => piece.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${pieces.join('.*')}$`).test(name);
}

function withOptions(
  { uri, parameters }: EndpointAddress,
  keep: (entry: [string, unknown]) => boolean,
): EndpointAddress {
  const options: ValueMap = { ...parseUri(uri).options, ...parameters };
  return {
    uri: uri.replace(/\?.*/s, ''),
    parameters: Object.fromEntries(Object.entries(options).filter(keep)),
  };
}

export function withoutGuards(door: EndpointAddress): EndpointAddress {
  return withOptions(door, ([name]) => DOOR_OPTIONS.includes(name));
}

export function withoutUnfilled(address: EndpointAddress): EndpointAddress {
  return withOptions(address, (entry) => !isUnfilled(entry));
}

/** A server that only a missing setting would name gets a name that exists nowhere. */
export function withSomeServer({ uri, parameters }: EndpointAddress): EndpointAddress {
  return { uri: uri.replace(/^\s*(https?:\/*)?[^/?]*\{\{[^/?]*/, 'http://unset.invalid'), parameters };
}

// Reads a `kamelet:` endpoint as it was written, before any schema has seen it.
import { mistake } from '../../../message/coded.js';
import { isMap, type ValueMap } from '../../../message/values.js';
import type { Place } from '../faults.js';
import { isUnfilled } from '../placeholders.js';
import { placeOf } from '../source.js';
import { optionsIn } from '../uri.js';
import { argumentAt, type Arguments } from './arguments.js';

const KAMELET_URI = /^\s*kamelet(?::(?:\/\/)?([^?]*))?(?:\?|$)/;

export interface KameletCall {
  name: string;
  /** What follows a slash in the name, by which properties can configure this use alone. */
  id: string | undefined;
  given: Arguments;
  place: Place;
}

export function callOf(given: Arguments, path: string, place: Place): KameletCall {
  const [pathName, pathId] = path.trim().split(/\/(.*)/s);
  const [name = pathName, id = pathId] = ['templateId', 'routeId'].map((key) => given.get(key)?.value);
  for (const key of ['templateId', 'routeId']) given.delete(key);
  if (!name)
    throw mistake(
      'missing-option',
      'Name the Kamelet, as in "kamelet:log-sink".',
      'Indica el nombre del Kamelet, como en "kamelet:log-sink".',
    );
  return { name, id, given, place };
}

function isKameletUri(uri: unknown): uri is string {
  return typeof uri === 'string' && KAMELET_URI.test(uri);
}

/** Undefined if the URI at `key` is of another component. With `isBare`, it is the `kamelet` step's, with no scheme. */
export function kameletCallAt(
  holder: ValueMap,
  key: string,
  place: Place,
  isBare = false,
): KameletCall | undefined {
  const written = holder[key];
  const uri =
    isBare && typeof written === 'string' && !written.startsWith('kamelet:') ? `kamelet:${written}` : written;
  if (!isKameletUri(uri)) return undefined;
  const given: Arguments = new Map();
  // Camel hands a Kamelet its values undecoded, so that they are decoded once, by the endpoint that they end up in.
  const query = optionsIn(uri, (text) => text);
  for (const name of Object.keys(query)) {
    const argument = argumentAt(query, name, placeOf(holder, key) ?? place);
    given.set(name, { ...argument, isUnfilled: isUnfilled(holder, key) });
  }
  const parameters = isMap(holder.parameters) ? holder.parameters : {};
  for (const name of Object.keys(parameters)) given.set(name, argumentAt(parameters, name, place));
  return callOf(given, KAMELET_URI.exec(uri)?.[1] ?? '', place);
}

/** The Kamelet that a `to` or a `kamelet` step calls, if any. */
export function kameletCallOf(step: ValueMap, name: string, place: Place): KameletCall | undefined {
  if (name !== 'to' && name !== 'kamelet') return undefined;
  const options = step[name];
  const isBare = name === 'kamelet';
  return isMap(options)
    ? kameletCallAt(options, isBare ? 'name' : 'uri', place, isBare)
    : kameletCallAt(step, name, place, isBare);
}

import { ExactNumber } from '../../../engine/exact-number.js';
import { isList, isMap } from '../../../engine/values.js';

/** Text that two values share when they are the same JSON, whatever the order of their keys. */
export function identityOf(value: unknown): string {
  if (isList(value)) return `[${value.map(identityOf).join()}]`;
  if (value instanceof ExactNumber) return value.digits;
  if (!isMap(value)) return value === undefined ? '' : JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${identityOf(value[key])}`).join()}}`;
}

import { ExactNumber } from '../engine/exact-number.js';
import { parseJson } from '../engine/json.js';
import { entryOf, isList, isMap } from '../engine/values.js';

const MAX_PATH_LENGTH = 120;

function isSameScalar(before: unknown, after: unknown): boolean {
  if (!(before instanceof ExactNumber && after instanceof ExactNumber)) return before === after;
  const plain = ({ digits }: ExactNumber): string =>
    digits.includes('.') ? digits.replace(/\.?0*$/, '') : digits;
  return plain(before) === plain(after);
}

function* differences(before: unknown, after: unknown, path: string): Generator<string> {
  if (isMap(before) && isMap(after)) {
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
      yield* differences(entryOf(before, key), entryOf(after, key), path === '' ? key : `${path}.${key}`);
    }
  } else if (isList(before) && isList(after)) {
    for (let index = 0; index < Math.max(before.length, after.length); index++) {
      yield* differences(before[index], after[index], `${path}[${index}]`);
    }
  } else if (!isSameScalar(before, after)) {
    yield path.slice(0, MAX_PATH_LENGTH) || '$';
  }
}

/** The first paths, such as `renglones[0].cantidad`, at which two `jsonb` texts differ. */
export function differingPaths(before: string, after: string, limit: number): string[] {
  const paths: string[] = [];
  for (const path of differences(parseJson(before), parseJson(after), '')) {
    if (paths.push(path) === limit) break;
  }
  return paths;
}

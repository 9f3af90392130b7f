import type { z } from 'zod';
import { suggest } from '../suggest.js';
import { whyUnsupported } from '../unsupported.js';
import { isList, isMap } from '../values.js';
import { LoadError, type Fault, type Place } from './faults.js';
import { placeOf } from './source.js';

/** The part of a Zod schema's definition that leads to the schemas inside it. */
interface SchemaParts {
  shape?: Record<string, z.ZodType>;
  innerType?: z.ZodType;
  element?: z.ZodType;
  valueType?: z.ZodType;
  in?: z.ZodType;
  out?: z.ZodType;
}

/** Offered as advice where a language may stand in for `expression`. */
const USUAL_LANGUAGES = ['simple', 'constant', 'jsonpath'];

/** The option names that the schema takes at a path. */
export function namesAt(schema: z.ZodType | undefined, path: readonly PropertyKey[]): string[] {
  if (schema === undefined) return [];
  const parts = schema.def as SchemaParts;
  if (parts.in) return [...namesAt(parts.in, path), ...namesAt(parts.out, path)];
  if (parts.innerType) return namesAt(parts.innerType, path);
  const [key, ...rest] = path;
  if (key === undefined) {
    const takesLanguage = parts.shape?.expression?.meta()?.role === 'expression';
    return [...Object.keys(parts.shape ?? {}), ...(takesLanguage ? USUAL_LANGUAGES : [])];
  }
  return namesAt(parts.shape?.[String(key)] ?? parts.element ?? parts.valueType, rest);
}

/** Where the entry at that path was written, or else the nearest one above it. */
export function placeAlong(node: unknown, [key, ...rest]: readonly PropertyKey[]): Place | undefined {
  if (key === undefined || (!isMap(node) && !isList(node))) return undefined;
  return placeAlong(Reflect.get(node, key), rest) ?? placeOf(node, key);
}

interface OptionsOrigin {
  /** What the options belong to, such as `the step "to"`. */
  subject: string;
  /** The node as written, when the options were put together from it. */
  written?: unknown;
  place: Place;
}

/** Checks options against their schema. Faults name options, never their values, which may be secret. */
export function readOptions<T>(schema: z.ZodType<T>, options: unknown, origin: OptionsOrigin): T {
  const result = schema.safeParse(options);
  if (result.success) return result.data;

  const { subject, written = options } = origin;
  const fault = (path: PropertyKey[], message: string): Fault => ({
    place: placeAlong(written, path) ?? origin.place,
    message,
    severity: 'error',
  });
  const unknown = result.error.issues.flatMap((issue) =>
    issue.code !== 'unrecognized_keys'
      ? []
      : issue.keys.map((key) => {
          const why = whyUnsupported('option', key);
          if (why) return fault([...issue.path, key], `Unsupported option "${key}" on ${subject}: ${why}`);
          const advice = suggest(key, namesAt(schema, issue.path));
          return fault([...issue.path, key], `Unknown option "${key}" on ${subject}. ${advice}`);
        }),
  );
  // A misspelt option is usually also the reason that a required one is missing.
  if (unknown.length > 0) throw new LoadError(unknown);
  throw new LoadError(
    result.error.issues.map(({ path, message }) => {
      const problem = message.replace(/^Invalid input: expected (\w+).*/, (_all, type: string) =>
        type === 'object' ? 'must be a mapping of options' : `must be a ${type === 'array' ? 'list' : type}`,
      );
      const where = path.length === 0 ? `On ${subject}:` : `"${path.join('.')}" on ${subject}`;
      return fault(path, `${where} ${problem}.`);
    }),
  );
}

// JSONata takes an ExactNumber for an object, so it copies one whole and refuses arithmetic on it.
// Only what turns values into text or clones them would spoil it, and those parts are replaced here.
import type jsonata from 'jsonata';
import { RouteError } from '../../engine/errors.js';
import { ExactNumber } from '../../engine/exact-number.js';
import { checkDepth, copyJson, stringifyJson } from '../../engine/json.js';
import { isList, isMap, type ValueMap } from '../../engine/values.js';

const TIME_LIMIT_MS = 10_000;
const TIMED_OUT = 'D1012';
/** A name that no mapping can write, and so none can rebind. */
const AS_TEXT = 'as text';

type Mapping = (input: unknown, bindings: ValueMap) => Promise<unknown>;

function finite(value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new Error('A number is out of range');
  return value ?? null;
}

/** JSONata's own text has 15 digits of a fraction, so that 0.1 + 0.2 reads 0.3. */
function rounded(value: unknown): unknown {
  const isFraction = typeof value === 'number' && !Number.isInteger(finite(value));
  return isFraction ? Number(value.toPrecision(15)) : value;
}

function asText(value: unknown, prettify = false): string | undefined {
  if (value === undefined || typeof value === 'string') return value;
  const unwrapped = isList(value) && 'outerWrapper' in value ? value[0] : value;
  checkDepth(unwrapped);
  return stringifyJson(copyJson(unwrapped, rounded), prettify ? 2 : 0);
}

function isConcatenation(node: unknown): boolean {
  return isMap(node) && node.type === 'binary' && node.value === '&';
}

function throughAsText(node: unknown): unknown {
  if (isConcatenation(node) || (isMap(node) && node.type === 'string')) return node;
  return { type: 'function', procedure: { type: 'variable', value: AS_TEXT }, arguments: [node] };
}

/** Sends the operands of `&`, and the parts of template strings, through `asText`. */
function keepDigitsInText(node: unknown, seen = new Set<unknown>()): void {
  if ((!isMap(node) && !isList(node)) || seen.has(node)) return;
  seen.add(node);
  for (const child of Object.values(node)) keepDigitsInText(child, seen);
  if (isList(node)) return;
  if (isConcatenation(node)) [node.lhs, node.rhs] = [throughAsText(node.lhs), throughAsText(node.rhs)];
  if (node.type !== 'template' || !isList(node.parts)) return;
  for (const part of node.parts.filter(isMap)) part.expression = throughAsText(part.expression);
}

/** JSONata throws plain objects. */
type Thrown = Partial<jsonata.JsonataError> & { value?: unknown };

function explain({ position, message = 'It failed', value }: Thrown, name: string, source: string): string {
  const lines = source.slice(0, position).split('\n');
  const place = position === undefined ? name : `${name}:${lines.length}:${lines.at(-1)?.length ?? 0}`;
  const isExact = [value].flat().some((item) => item instanceof ExactNumber);
  const reason = 'A number has more digits than arithmetic keeps; copy it, or compute in SQL';
  return `${place}: ${isExact ? reason : message.slice(0, 300)}`;
}

export async function compileMapping(source: string, name: string): Promise<Mapping> {
  const { default: parse } = await import('jsonata');
  let expression: jsonata.Expression;
  try {
    expression = parse(source, { timeout: TIME_LIMIT_MS });
  } catch (cause) {
    throw new Error(`The mapping cannot be read, at ${explain(cause as Thrown, name, source)}`, { cause });
  }
  keepDigitsInText(expression.ast());
  expression.registerFunction(AS_TEXT, asText);
  expression.registerFunction('string', asText, '<x-b?:s>');
  expression.registerFunction('clone', (value: unknown) => copyJson(value), '<(oa)-:o>');

  return async (input, bindings) => {
    try {
      const result: unknown = await expression.evaluate(input, bindings);
      checkDepth(result);
      return copyJson(result, finite);
    } catch (error) {
      const thrown = error as Thrown;
      const message = `The mapping failed at ${explain(thrown, name, source)}`;
      // Running out of time may be the machine's fault, so it is left open to a retry.
      throw new RouteError(
        'com.dashjoin.jsonata.JException',
        message,
        thrown.code === TIMED_OUT ? {} : { blame: 'invalid' },
      );
    }
  };
}

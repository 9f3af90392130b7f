// The vocabulary of option schemas. Route files give every scalar as text, so each type reads its own.
import { z } from 'zod';
import { isList, isMap, type ValueMap } from './values.js';

const MILLISECONDS: Record<string, number> = { ms: 1, s: 1e3, m: 6e4, h: 36e5, d: 864e5 };
const BYTES: Record<string, number> = { '': 1, b: 1, kb: 1e3, kib: 1024, mb: 1e6, mib: 1024 ** 2 };

function fromText<T extends z.ZodType>(read: (text: string) => unknown, schema: T): z.ZodType<z.output<T>> {
  return z.preprocess((value) => (typeof value === 'string' ? read(value.trim()) : value), schema);
}

function must(what: string): { error: (issue: { input?: unknown }) => string } {
  return { error: (issue) => (issue.input === undefined ? 'is required' : `must be ${what}`) };
}

export function text(): z.ZodString {
  return z.string(must('text'));
}

export function flag(): z.ZodType<boolean> {
  const read = (value: string): unknown => (/^(true|false)$/i.test(value) ? /^t/i.test(value) : value);
  return fromText(read, z.boolean(must('true or false')));
}

export function integer(min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER): z.ZodType<number> {
  const schema = z.int(must('a whole number')).min(min, `must be ${min} or more`);
  return fromText(
    (value) => (/^[-+]?\d+$/.test(value) ? Number(value) : value),
    schema.max(max, `must be ${max} or less`),
  );
}

export function decimal(): z.ZodType<number> {
  return fromText((value) => (value === '' ? value : Number(value)), z.number(must('a number')));
}

/** Milliseconds in `1500`, `90s`, `1h30m`, `2 days` or `PT5S`; undefined for anything else. */
export function parseDuration(value: string): number | undefined {
  if (/^-?\d+$/.test(value)) return Number(value);
  const compact = value
    .toLowerCase()
    .replace(/\s+|^p|(?<=^p|d)t/g, '')
    .replace(/millis(econds?)?/g, 'ms')
    .replace(/(d)ays?|(h)ours?|(m)in(?:ute)?s?|(s)ec(?:ond)?s?/g, '$1$2$3$4');
  if (!/^(\d+(\.\d+)?(ms|[smhd]))+$/.test(compact)) return undefined;
  const parts = [...compact.matchAll(/([\d.]+)(ms|[smhd])/g)];
  return Math.round(parts.reduce((sum, [, n, unit = '']) => sum + Number(n) * (MILLISECONDS[unit] ?? 0), 0));
}

/** In milliseconds. */
export function duration(min = Number.MIN_SAFE_INTEGER): z.ZodType<number> {
  const schema = z.number(must('milliseconds, or a time such as 30s, 5m or 1h30m'));
  return fromText((value) => parseDuration(value) ?? value, schema.min(min, `must be ${min} ms or more`));
}

export function byteSize(): z.ZodType<number> {
  const read = (value: string): unknown => {
    const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([a-z]*)$/.exec(value.toLowerCase()) ?? [];
    return amount && Object.hasOwn(BYTES, unit) ? Math.floor(Number(amount) * (BYTES[unit] ?? 1)) : value;
  };
  return fromText(read, z.number(must('bytes, or a size such as 10KB or 1MiB')).positive('must be over 0'));
}

/** One of the words, in any letter case. */
export function oneOf<const Word extends string>(...words: Word[]): z.ZodType<Word> {
  const read = (value: string): string => words.find((w) => w.toLowerCase() === value.toLowerCase()) ?? value;
  return fromText(read, z.enum(words, must(`one of ${words.join(', ')}`)));
}

/** A switch of Camel's that is accepted, and changes nothing here. */
export function noEffect(): z.ZodOptional<z.ZodType<boolean>> {
  return flag().optional().describe('No effect.');
}

/** The same, for an option that takes text. */
export function noEffectText(): z.ZodOptional<z.ZodString> {
  return text().optional().describe('No effect.');
}

/** Whether the text has a Simple function in it. */
export function holdsSimple(source: string): boolean {
  return /\$(simple)?\{/.test(source);
}

export function splitList(value: string): string[] {
  return value
    .split(',')
    .map((item) => item.trim())
    .filter((item) => item !== '');
}

/** A YAML list, or text with commas. */
export function textList(): z.ZodType<string[]> {
  return fromText(splitList, z.array(text(), must('a list')));
}

/** A mapping left as written, so that faults inside it still have their place. */
export function mapping(): z.ZodType<ValueMap> {
  return z.custom<ValueMap>(isMap, must('a mapping of names to values'));
}

/** Child steps, for `context.steps`. */
export function steps(): z.ZodType<unknown[]> {
  return z
    .custom<unknown[]>(isList, must('a list of steps, each starting with "- "'))
    .default([])
    .meta({ role: 'steps', description: 'The steps to run.' });
}

/** An endpoint's `uri` and `parameters`, for `context.producer`. */
export const endpointShape = {
  uri: text().describe('The endpoint, such as `direct:name`.'),
  parameters: mapping().optional().meta({ role: 'parameters', description: "The endpoint's options." }),
};

// Camel lets a language stand directly on a step. Those we lack are listed too, to get their own advice.
const INLINE_LANGUAGES = new Set(
  splitList(`constant, csimple, datasonnet, exchangeProperty, groovy, header, hl7terser, java, joor, jq, js,
    jsonpath, language, method, mvel, ognl, python, ref, simple, spel, tokenize, variable, wasm, xpath, xquery,
    xtokenize`),
);

/** The written node behind one that `withExpression` rebuilt. */
export const writtenForms = new WeakMap<object, object>();

function liftLanguage(node: unknown): unknown {
  if (!isMap(node) || 'expression' in node) return node;
  const language = Object.keys(node).find((key) => INLINE_LANGUAGES.has(key));
  if (language === undefined) return node;
  const { [language]: source, ...rest } = node;
  const expression = { [language]: source };
  writtenForms.set(expression, node);
  return { ...rest, expression };
}

/** `{language: source}`, for `context.expression` and `context.predicate`. */
function expression(): z.ZodType<ValueMap> {
  return z
    .custom<ValueMap>(isMap, {
      error: (issue) =>
        `${issue.input === undefined ? 'is required' : 'needs a language'}: write one such as simple: "\${body}"`,
    })
    .meta({ role: 'expression', description: 'An expression, in any language.' });
}

/** Options with an `expression`, which may also be written as a language directly among them. */
export function withExpression<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape>> & { expression: ValueMap }> {
  const schema = z.strictObject({ ...shape, expression: expression() });
  return z.preprocess(liftLanguage, schema) as z.ZodType<
    z.output<z.ZodObject<Shape>> & { expression: ValueMap }
  >;
}

/** What Camel allows on every step and clause, for people and editors. */
export const annotationShape = {
  id: text().optional(),
  description: text().optional(),
  note: text().optional(),
  disabled: flag().default(false),
};

/** For those who look at a step's or a clause's options as they were written. */
export function isDisabled(written: unknown): boolean {
  return isMap(written) && annotationShape.disabled.safeParse(written.disabled).data === true;
}

// Says how what happened differs from what a test expects.
import { javaClassOf } from '../engine/errors.js';
import type { Exchange } from '../engine/exchange.js';
import { jsonTextOf, parseJson, stringifyJson } from '../engine/json.js';
import { entryOf, isList, isMap, toText, type ValueMap } from '../engine/values.js';
import { differencesOf, valueAt } from '../ledger/difference.js';
import type { Expectation, ExpectedCall } from './format.js';
import type { Path } from './suite.js';

const MOST_DIFFERENCES = 8;
const LONGEST_VALUE = 400;
/** Of two long texts, this much is shown before the place where they part. */
const LEAD = 60;

/** A reply, or a call to a stub. */
export interface Seen extends Pick<Exchange, 'body' | 'headers' | 'variables'> {
  status?: number | undefined;
  endpoint?: string;
  method?: string;
  path?: string;
}

/** All that one send led to. */
export interface Outcome {
  reply: Seen;
  /** Of the route that was sent to. */
  failure: Error | undefined;
  /** Of the routes that ran after it, such as channels. */
  laterFailures: Error[];
  calls: Map<string, Seen[]>;
  log: string[];
}

export interface Mismatch {
  /** Under `expect`. */
  path: Path;
  expected: string;
  actual: string;
}

function show(value: unknown): string {
  if (value === undefined) return 'nothing';
  const text = stringifyJson(Buffer.isBuffer(value) ? toText(value) : value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

function inAscii(text: string): string {
  return text.replace(/[^ -~]/g, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function mismatch(path: Path, expected: unknown, actual: unknown): Mismatch {
  const [wanted, got] = [show(expected), show(actual)];
  // A no-break space or a combining accent would otherwise make two lines that look the same.
  const lookAlike = wanted.normalize('NFKC') === got.normalize('NFKC');
  return lookAlike
    ? { path, expected: inAscii(wanted), actual: inAscii(got) }
    : { path, expected: wanted, actual: got };
}

function sameText(path: Path, expected: string, actual: string): Mismatch[] {
  if (expected === actual) return [];
  let shared = 0;
  while (expected[shared] === actual[shared]) shared++;
  const cut = (text: string): string => (shared > LEAD * 2 ? `…${text.slice(shared - LEAD)}` : text);
  return [mismatch(path, cut(expected), cut(actual))];
}

/** As JSON would carry it. Text that is not JSON stays text. */
function dataOf(value: unknown): unknown {
  if (typeof value !== 'string' && !Buffer.isBuffer(value)) return parseJson(stringifyJson(value));
  try {
    return parseJson(toText(value));
  } catch {
    return toText(value) || null;
  }
}

/** The actual value, less the fields that the expected one does not name. */
function narrowed(actual: unknown, expected: unknown): unknown {
  if (isList(actual) && isList(expected)) return actual.map((item, index) => narrowed(item, expected[index]));
  if (!isMap(actual) || !isMap(expected)) return actual;
  const kept = Object.entries(actual).filter(([key]) => Object.hasOwn(expected, key));
  return Object.fromEntries(kept.map(([key, value]) => [key, narrowed(value, entryOf(expected, key))]));
}

function sameData(path: Path, expected: unknown, actual: unknown): Mismatch[] {
  return differencesOf(expected, actual, MOST_DIFFERENCES).map(({ steps }) =>
    mismatch([...path, ...steps], valueAt(expected, steps), valueAt(actual, steps)),
  );
}

function sameBody(path: Path, expected: unknown, body: unknown): Mismatch[] {
  if (expected === undefined) return [];
  return typeof expected === 'string'
    ? sameText(path, expected, jsonTextOf(body))
    : sameData(path, expected, dataOf(body));
}

function bodyHas(path: Path, expected: unknown, body: unknown): Mismatch[] {
  if (expected === undefined) return [];
  if (isMap(expected) || isList(expected)) return sameData(path, expected, narrowed(dataOf(body), expected));
  const [piece, text] = [toText(expected), jsonTextOf(body)];
  return text.includes(piece) ? [] : [{ path, expected: `text with ${show(piece)}`, actual: show(text) }];
}

/** Routes set headers and variables as text or as numbers alike, so `202` is `"202"`. Null expects none. */
function sameEntries(
  path: Path,
  expected: ValueMap | undefined,
  seen: Seen['headers' | 'variables'],
): Mismatch[] {
  return Object.entries(expected ?? {}).flatMap(([name, wanted]) => {
    const [at, actual] = [[...path, name], seen.get(name) ?? undefined];
    if (wanted === null || actual === undefined) {
      return (wanted ?? undefined) === actual ? [] : [mismatch(at, wanted ?? undefined, actual)];
    }
    return isMap(wanted) || isList(wanted)
      ? sameData(at, wanted, dataOf(actual))
      : sameText(at, toText(wanted), toText(actual));
  });
}

function sameMessage(
  path: Path,
  expected: ExpectedCall & { status?: number | undefined },
  seen: Seen,
): Mismatch[] {
  return [
    ...(['status', 'endpoint', 'method', 'path'] as const)
      .filter((key) => expected[key] !== undefined && expected[key] !== seen[key])
      .map((key) => mismatch([...path, key], expected[key], seen[key])),
    ...sameBody([...path, 'body'], expected.body, seen.body),
    ...bodyHas([...path, 'bodyHas'], expected.bodyHas, seen.body),
    ...sameEntries([...path, 'headers'], expected.headers, seen.headers),
    ...sameEntries([...path, 'variables'], expected.variables, seen.variables),
  ];
}

function sameCalls(path: Path, expected: ExpectedCall[], calls: Seen[]): Mismatch[] {
  const count = ({ length }: unknown[]): string => (length === 1 ? '1 call' : `${length} calls`);
  if (expected.length !== calls.length) return [{ path, expected: count(expected), actual: count(calls) }];
  return calls.flatMap((call, index) => sameMessage([...path, index], expected[index] ?? {}, call));
}

function describe(failure: Error): string {
  return `${javaClassOf(failure)}: ${failure.message}`;
}

/** A failure or a refusal that the test does not mention is a mismatch, or a broken route could pass. */
function sameFailure({ error, status }: Expectation, { reply, failure, laterFailures }: Outcome): Mismatch[] {
  const path = ['error'];
  const failures = [failure ?? [], laterFailures].flat().map(describe);
  if (error !== undefined) {
    if (failures.some((text) => text.includes(error))) return [];
    return [{ path, expected: `a failure with ${show(error)}`, actual: failures.join('; ') || 'no failure' }];
  }
  const unforeseen = status !== undefined && status === reply.status ? laterFailures.map(describe) : failures;
  if (unforeseen.length > 0) return unforeseen.map((actual) => ({ path, expected: 'no failure', actual }));
  if (status !== undefined || (reply.status ?? 0) < 400) return [];
  return [
    { path: ['status'], expected: 'under 400', actual: `${toText(reply.status)} ${toText(reply.body)}` },
  ];
}

export function compare(expected: Expectation, outcome: Outcome): Mismatch[] {
  const failures = sameFailure(expected, outcome);
  // What else differs would only follow from it.
  if (failures.length > 0 && expected.error === undefined) return failures;
  return [
    ...failures,
    ...sameMessage([], expected, outcome.reply),
    ...Object.entries(expected.received ?? {}).flatMap(([stub, calls]) =>
      sameCalls(['received', stub], calls, outcome.calls.get(stub) ?? []),
    ),
    ...(expected.log ?? []).flatMap((piece, index) =>
      outcome.log.some((line) => line.includes(piece))
        ? []
        : [{ path: ['log', index], expected: `a line with ${show(piece)}`, actual: 'no such line' }],
    ),
  ];
}

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Case, Difference } from './cases.js';

type Tree = Record<string, unknown>;

export interface Failure {
  class: string;
  java?: string[];
}

/** What a runner saw. Anything under a `java` key is there for the reader, and is never compared. */
export interface Observation {
  refused?: Failure;
  replies?: {
    status?: number;
    body: unknown;
    headers: Tree;
    variables?: Tree;
    exception?: Failure | undefined;
    java?: Tree;
  }[];
  requests?: { line: string; headers: Tree; body: unknown }[];
  logs?: string[];
  rows?: Tree[][];
  files?: Tree;
}

export type Recordings = Record<string, Tree & { hash: string }>;

/** Headers that say how a client or server moves bytes, not what a route did. */
const TRANSPORT =
  '(accept-encoding|connection|content-length|date|host|keep-alive|transfer-encoding|user-agent|CamelHttpResponseText)';
const TRANSPORT_HEADER = new RegExp(`^${TRANSPORT}$`, 'i');
const TRANSPORT_VARIABLE = new RegExp(`^header:.*\\.${TRANSPORT}$`, 'i');

const VOLATILE: [RegExp, string][] = [
  [/127\.0\.0\.1:\d+/g, '<address>'],
  [/[0-9A-F]{15}-[0-9A-F]{16}/g, '<id>'],
  [/@[0-9a-f]{6,8}\b/g, '@<identity>'],
];

export function recordingPath(folder: string, topic: string): string {
  return join(folder, 'recorded', `${topic}.json`);
}

export function readRecordings(folder: string, topic: string): Recordings {
  const path = recordingPath(folder, topic);
  return existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as Recordings) : {};
}

/** An observation without what is empty or changes from run to run. `directory` is where the case ran. */
export function outcomeOf(each: Case, observation: Observation, directory: string): Tree {
  const json = JSON.stringify(observation).replaceAll(directory, '<dir>');
  const seen = JSON.parse(VOLATILE.reduce((text, [from, to]) => text.replace(from, to), json)) as Observation;
  for (const { headers } of [...(seen.replies ?? []), ...(seen.requests ?? [])])
    removeKeys(headers, TRANSPORT_HEADER);
  for (const { variables = {} } of seen.replies ?? []) removeKeys(variables, TRANSPORT_VARIABLE);
  for (const path of each.ignore) removePath(seen, path.split('/'));
  if (seen.refused) return { refused: true, java: seen.refused.java?.at(-1) };
  if (each.kind !== 'routes') return lineOutcome(each, seen);
  const replies = seen.replies?.map(withoutEmpty);
  return withoutEmpty({ ...seen, replies, requests: seen.requests?.map(withoutEmpty) });
}

function lineOutcome({ kind }: Case, { replies }: Observation): Tree {
  const reply = replies?.[0];
  if (reply?.exception) return { fails: true, java: reply.exception.java?.[0] };
  return kind === 'predicate'
    ? { holds: reply?.body === 'true' }
    : { value: reply?.body, java: reply?.java?.['body'] };
}

function withoutEmpty(tree: object): Tree {
  const isEmpty = (value: unknown): boolean =>
    value === undefined || (typeof value === 'object' && value !== null && Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(tree).filter(([key, value]) => key === 'body' || !isEmpty(value)));
}

/** `*` stands for every key or index at its level. */
function removePath(tree: unknown, [step, ...rest]: string[]): void {
  if (typeof tree !== 'object' || tree === null) return;
  for (const key of Object.keys(tree).filter((name) => step === '*' || name === step)) {
    if (rest.length > 0) removePath((tree as Tree)[key], rest);
    else Reflect.deleteProperty(tree, key);
  }
}

function removeKeys(tree: Tree, pattern: RegExp): void {
  for (const key of Object.keys(tree)) if (pattern.test(key)) Reflect.deleteProperty(tree, key);
}

/** Camel's outcome with what Arriero gives instead. The path `.` is the whole, and the value `$absent` removes. */
export function withDifference(recorded: Tree, { gives: { '.': whole, ...parts } }: Difference): Tree {
  const outcome = JSON.parse(JSON.stringify(whole ?? recorded)) as Tree;
  for (const [path, value] of Object.entries(parts)) {
    const steps = path.split('/');
    const key = steps.pop() ?? '';
    const parent = steps.reduce((tree, step) => (tree[step] ??= {}) as Tree, outcome);
    if (value === '$absent') Reflect.deleteProperty(parent, key);
    else parent[key] = value;
  }
  return outcome;
}

/** An outcome without its notes, and with the names of headers, which have no letter case, in lower case. */
export function comparable(outcome: Tree): Tree {
  const copy = JSON.parse(JSON.stringify(outcome)) as Tree & Observation;
  for (const path of ['java', 'replies/*/java', 'replies/*/exception/java'])
    removePath(copy, path.split('/'));
  const lowered = (tree: Tree | undefined, names: RegExp): Tree =>
    Object.fromEntries(
      Object.entries(tree ?? {}).map(([name, value]) => [
        names.test(name) ? name.toLowerCase() : name,
        value,
      ]),
    );
  const replies = copy.replies?.map((reply) =>
    withoutEmpty({
      ...reply,
      headers: lowered(reply.headers, /^/),
      variables: lowered(reply.variables, /^header:/),
    }),
  );
  return replies ? { ...copy, replies } : copy;
}

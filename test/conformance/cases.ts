import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { z } from 'zod';

const values = z.record(z.string(), z.unknown()).default({});
const texts = z.record(z.string(), z.coerce.string()).default({});

const input = z.strictObject({
  to: z.string().default('direct:start'),
  http: z.string().optional(),
  body: z.unknown().default(null),
  headers: values,
  variables: values,
  properties: values,
});

const reply = z.strictObject({
  status: z.int().default(200),
  headers: texts,
  body: z.string().default(''),
  delay: z.int().default(0),
});

const difference = z.strictObject({ reason: z.string(), gives: z.record(z.string(), z.unknown()) });
const lines = z
  .array(z.union([z.string(), z.strictObject({ text: z.string(), differs: difference })]))
  .default([]);

const entry = z.strictObject({
  name: z.string(),
  routes: z.unknown().optional(),
  steps: z.unknown().optional(),
  language: z.string().default('simple'),
  expressions: lines,
  predicates: lines,
  files: texts,
  properties: texts,
  sql: z.string().optional(),
  mock: z.array(reply).default([]),
  send: z.preprocess((one) => [one ?? {}].flat(), z.array(input)),
  until: z
    .strictObject({ logs: z.int().default(0), requests: z.int().default(0), file: z.string().optional() })
    .optional(),
  rows: z.array(z.string()).default([]),
  ignore: z.array(z.string()).default([]),
  differs: difference.optional(),
});

type Entry = z.infer<typeof entry>;
export type Input = z.infer<typeof input>;
export type Reply = z.infer<typeof reply>;
export type Difference = z.infer<typeof difference>;

/** All that a runner needs; Camel and Arriero get the very same. */
export type Scenario = Pick<Entry, 'files' | 'properties' | 'sql' | 'mock' | 'send' | 'until' | 'rows'> & {
  routes: string;
};

export interface Case {
  name: string;
  kind: 'routes' | 'expression' | 'predicate';
  scenario: Scenario;
  ignore: string[];
  hash: string;
  differs: Difference | undefined;
}

export function topicsIn(folder: string): string[] {
  return readdirSync(join(folder, 'cases')).map((file) => file.replace(/\.yaml$/, ''));
}

export function readCases(folder: string, topic: string): Case[] {
  const source = readFileSync(join(folder, 'cases', `${topic}.yaml`), 'utf8');
  const entries = z.array(entry).safeParse(parse(source, { maxAliasCount: -1 }));
  if (!entries.success) throw new Error(`cases/${topic}.yaml:\n${z.prettifyError(entries.error)}`);
  // Routes are read a second time as plain text, so that `0001` and `1.0` reach the loaders as written.
  const verbatim = parse(source, { schema: 'failsafe', maxAliasCount: -1 }) as Pick<
    Entry,
    'routes' | 'steps'
  >[];
  const cases = entries.data.flatMap((each, index) =>
    expand({ ...each, routes: verbatim[index]?.routes, steps: verbatim[index]?.steps }),
  );
  const repeated = cases.find(({ name }, index) => cases.findIndex((other) => other.name === name) < index);
  if (repeated) throw new Error(`cases/${topic}.yaml: two cases are named "${repeated.name}"`);
  return cases;
}

function expand(each: Entry): Case[] {
  if (each.expressions.length + each.predicates.length === 0) return [toCase(each, 'routes')];
  const before = (each.steps ?? []) as unknown[];
  const table = (kind: 'expression' | 'predicate', rows: Entry['expressions']): Case[] =>
    rows.map((row) => {
      const { text, differs } = typeof row === 'string' ? { text: row, differs: undefined } : row;
      const expression = { [each.language]: text };
      const step = kind === 'expression' ? { setBody: expression } : verdictOf(expression);
      const name = `${each.name} ${kind === 'expression' ? '=' : '?'} ${text}`;
      return toCase({ ...each, name, differs, steps: [...before, step] }, kind);
    });
  return [...table('expression', each.expressions), ...table('predicate', each.predicates)];
}

function verdictOf(predicate: object): object {
  const answer = (constant: string): object => ({ steps: [{ setBody: { constant } }] });
  return { choice: { when: [{ ...predicate, ...answer('true') }], otherwise: answer('false') } };
}

function toCase(each: Entry, kind: Case['kind']): Case {
  const { name, files, properties, sql, mock, send, until, rows, ignore, differs } = each;
  const scenario = { routes: routeFile(each), files, properties, sql, mock, send, until, rows };
  const hash = createHash('sha256')
    .update(JSON.stringify([scenario, ignore]))
    .digest('hex')
    .slice(0, 8);
  return { name, kind, scenario, ignore, hash, differs };
}

function routeFile({ routes, steps }: Entry): string {
  if (typeof routes === 'string') return routes;
  const start = steps === undefined ? [] : [{ route: { id: 'start', from: { uri: 'direct:start', steps } } }];
  const all = [...((routes ?? []) as unknown[]), ...start];
  return stringify(all, { schema: 'failsafe', lineWidth: 0, aliasDuplicateObjects: false });
}

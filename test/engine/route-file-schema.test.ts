import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { parse } from 'yaml';
import { createApplication } from '../../src/cli/application.js';
import { Catalog } from '../../src/engine/catalog.js';
import { routeFileSchema } from '../../src/engine/editor/route-file-schema.js';
import { readCases, topicsIn } from '../conformance/cases.js';
import { comparable, readRecordings, withDifference } from '../conformance/outcome.js';

let schema;
let check;

beforeAll(async () => {
  const app = await createApplication({ paths: [], start: false });
  schema = JSON.parse(JSON.stringify(routeFileSchema(app.get(Catalog))));
  await app.close();
  check = new Ajv({ strictTypes: false, inlineRefs: false, code: { optimize: false } }).compile(schema);
});

/** Read as an editor reads it, with numbers, booleans and nulls. */
function faultIn(text: string) {
  if (check(parse(text, { merge: true, maxAliasCount: -1, logLevel: 'error' }))) return undefined;
  const [{ instancePath, message, params }] = check.errors;
  return `${instancePath} ${message} ${JSON.stringify(params)}`;
}

const faultsIn = (texts: string[][]) =>
  texts.flatMap(([name, text]) => (faultIn(text) ? [`${name}: ${faultIn(text)}`] : []));

it.each(['routes', 'examples', 'starter'])('accepts every route file in %s/', (folder) => {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.camel.yaml') && !name.includes('node_modules'))
    .map((name) => [name, readFileSync(join(folder, name), 'utf8')]);
  expect(files.length).toBeGreaterThan(1);
  expect(faultsIn(files)).toEqual([]);
});

it('accepts every conformance case that loads', () => {
  const folder = join('test', 'conformance');
  const cases = topicsIn(folder).flatMap((topic) => {
    const recordings = readRecordings(folder, topic);
    return readCases(folder, topic)
      .filter(({ name, differs }) => {
        const { hash, ...recorded } = recordings[name];
        return hash && !('refused' in comparable(differs ? withDifference(recorded, differs) : recorded));
      })
      .map(({ name, scenario }) => [`${topic}: ${name}`, scenario.routes]);
  });
  expect(cases.length).toBeGreaterThan(500);
  expect(faultsIn(cases)).toEqual([]);
});

const inRoute = (step: string) => `- from: { uri: 'direct:a', steps: [${step}] }`;

it.each([
  ['step', 'setBody', 'setBoddy', inRoute('setBody: { constant: 1 }')],
  ['nested step', 'log', 'lgo', inRoute('choice: { when: [{ simple: x, steps: [log: a] }] }')],
  ['option', 'loggingLevel', 'logingLevel', inRoute('log: { message: a, loggingLevel: WARN }')],
  ['word', 'warn', 'wran', inRoute('log: { message: a, loggingLevel: warn }')],
  ['flag', 'true', 'ture', inRoute('log: { message: a, disabled: true }')],
  ['language', 'simple', 'simpel', inRoute('setBody: { expression: { simple: a } }')],
  ["language's option", 'trim', 'trimm', inRoute('setBody: { simple: { expression: a, trim: false } }')],
  ['format', 'json', 'jsno', inRoute('marshal: { json: {} }')],
  [
    "endpoint's option",
    'fileName',
    'filename',
    inRoute("to: { uri: 'file:a', parameters: { fileName: b } }"),
  ],
  [
    "door's option",
    'secret',
    'secert',
    "- from: { uri: 'inbound:/a', parameters: { secret: b }, steps: [log: a] }",
  ],
  [
    "bean's option",
    'ignore',
    'ignor',
    '- beans: [{ name: a, type: arriero.Ledger, properties: { ignore: [b] } }]',
  ],
  ['entry', 'route', 'ruote', "- route: { from: { uri: 'direct:a', steps: [log: a] } }"],
])('refuses a misspelt %s', (_what, right, wrong, text) => {
  expect(faultIn(text)).toBeUndefined();
  expect(faultIn(text.replace(right, wrong))).toBeDefined();
});

it('refuses a step that lacks a required option', () => {
  expect(faultIn(inRoute('setHeader: { constant: 1 }'))).toContain("required property 'name'");
});

it("accepts a placeholder for any value, and a plugin's component", () => {
  expect(
    faultIn(inRoute("log: { message: a, loggingLevel: '{{level}}', disabled: '{{off}}' }")),
  ).toBeUndefined();
  expect(faultIn(inRoute("to: { uri: 'mine:a', parameters: { anything: 1 } }"))).toBeUndefined();
});

it('gives editors the descriptions and defaults of the definitions', () => {
  expect(schema.definitions['step.unmarshal']).toMatchObject({
    description: expect.stringContaining('Reads the body'),
    properties: { allowNullBody: { default: false, description: expect.stringContaining('null body') } },
  });
});

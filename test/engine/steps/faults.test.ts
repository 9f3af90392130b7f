import { faultsOf } from '../../support/routes.js';

test.each([
  ['filter: { constant: "true" }', 'indent under it the steps that it governs'],
  ['split: { constant: a, steps: [] }', 'indent under it the steps that it governs'],
  ['convertBodyTo: java.lang.Strng', 'Did you mean "java.lang.String"?'],
  ['convertBodyTo: { type: String, charset: EBCDIC }', 'Unknown charset "EBCDIC"'],
  ['throwException: { message: x }', 'needs an "exceptionType"'],
  ['doTry: { doCatch: [exception: [Exception]] }', 'must be a whole Java class name'],
  ['doTry: { steps: [doCatch: { steps: [] }] }', 'must list the classes to catch'],
  ['doTry: { steps: [doFinally: {}], doFinally: {} }', 'more than one "doFinally"'],
  ['log: { message: x, loggingLevel: LOUD }', 'must be one of trace, debug, info, warn, error, off'],
  ['marshal: {}', 'needs a format'],
  ['unmarshal: { json: {}, csv: {} }', 'takes one format, but has "json" and "csv"'],
  ['setHeader: { name: a }', 'is required: write one such as simple'],
  ['toD: "nope:a"', 'Unknown component "nope"'],
  ['transacted: absent', 'absent'],
])('%s is a fault on its line', async (step, advice) => {
  const faults = await faultsOf(`- from:\n    uri: direct:a\n    steps:\n      - ${step}\n`);
  expect(faults).toEqual([expect.stringContaining(advice)]);
  expect(faults[0]).toMatch(/^test\.camel\.yaml:4:/);
});

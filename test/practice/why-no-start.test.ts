import { whyNoStart } from '../../lessons/runner/why-no-start.js';
import { lineOf } from '../../src/engine/model/faults.js';
import { showCoded } from '../../src/message/coded.js';
import { translate } from '../../src/practice/course/language.js';
import { faultsOf } from '../support/routes.js';

const route = (step: string, uri = 'direct:a') =>
  `- route:\n    id: a\n    from:\n      uri: ${uri}\n      steps:\n        - ${step}\n`;

it.each([
  ['a gap left unfilled', route('…'), /still has a …/],
  ['Simple unquoted in braces', route('setHeader: { name: a, simple: ${body} }'), /needs single quotes/],
  ['an unquoted placeholder', route('log: {{env:HOME}}'), /needs single quotes/],
  ['an unquoted star', route('removeHeaders: *'), /needs single quotes/],
  ['a step out of line', route('log: a\n       - log: b'), /indentation/],
  ['a broken mapping', route('to: jsonata:broken.jsonata'), /in the mapping/],
  ['a repeated id', route('log: a') + route('log: b', 'direct:b'), /Two routes have one id/],
  ['an option given twice', route('setBody: { constant: a, constant: b }'), /had that line already/],
  ['an emptied parameters', route('log: a', 'direct:a\n      parameters:'), /no option under it/],
  ['an unknown setting', route("log: '{{env:NO_SUCH_SETTING}}'"), /only the lesson's settings/],
  ['an unquoted comma', route('setVariable: { name: a, constant: api,edi }'), /comma needs quotes/],
  ['a misspelt step', route('setbody: { constant: a }'), /misspelt/],
  ['a step with no colon', route('choice\n            when: []'), /colon is missing/],
  ['a one-line step with no colon', route('log Hola'), /colon is missing/],
  [
    'an option with no colon',
    route('setVariable:\n            name a\n            constant: b'),
    /colon is missing/,
  ],
  ['an option in braces with no colon', route('setVariable: { name: a, constant b }'), /colon is missing/],
  [
    'a colon with no space',
    route('setVariable:\n            name:a\n            constant: b'),
    /space is missing/,
  ],
  ['a colon in braces with no space', route('setVariable: { name: a, constant:b }'), /space is missing/],
  ['an endpoint with no colon', route('to: direct b'), /its kind and a colon/],
  [
    'a parameter with no colon',
    route('to: sql:SELECT :#a,#b?dataSource=#estado'),
    /both the colon and the #/,
  ],
  ['any other fault', route('to: nowhere:a'), /for the reason that the check shows/],
])(
  "gives the cause that fits the loader's complaint about %s, in either language",
  async (_what, text, cause) => {
    const files = { 'a.camel.yaml': text, 'broken.jsonata': '{ "a": 1 "b": 2 }' };
    const [both] = await faultsOf(
      files,
      {},
      (fault) => `${showCoded(lineOf(fault), 'en')}\n${showCoded(lineOf(fault), 'es')}`,
    );
    for (const complaint of both.split('\n')) {
      const line = Number(/:(\d+):\d+: /.exec(complaint)![1]);
      const shown = `${complaint}\n  ${line} | ${text.split('\n')[line - 1]}`;
      expect(translate(whyNoStart(shown), 'en')).toMatch(cause);
    }
  },
);

it('speaks of elements, not of steps, when the unknown name is in a guide', () => {
  const complaint =
    'mio/orden-router/socio-850.guide.yaml:16:7: "price" is neither a position, such as PO101, nor the name of an element here. [unknown-option]';
  expect(translate(whyNoStart(`${complaint}\n  16 |       price: required`), 'en')).toMatch(/edi explain/);
});

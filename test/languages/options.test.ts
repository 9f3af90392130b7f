import { faultsOf, startRoutes } from '../support/routes.js';

const route = (name: string, expression: string) =>
  `- from:\n    uri: direct:${name}\n    steps:\n      - setBody: ${expression}\n`;

const CASES: [string, string, unknown][] = [
  ['a constant is text', '{ constant: 202 }', '202'],
  ['resultType converts', '{ constant: { expression: 202, resultType: java.lang.Integer } }', 202],
  ['trim can be turned off', "{ constant: { expression: ' a ', trim: false } }", ' a '],
  ['a source may be a file, BOM and all', "{ simple: 'resource:file:hello.txt' }", 'Hello 7'],
  [
    'a boolean result is a condition',
    "{ simple: { expression: '${header.n} > 9', resultType: Boolean } }",
    false,
  ],
  ['a header is found in any case', '{ header: N }', '7'],
  ['a variable is converted too', '{ variable: { expression: v, resultType: String } }', '[1]'],
  ['an absent property is null', '{ exchangeProperty: absent }', null],
];

let routes: Awaited<ReturnType<typeof startRoutes>>;
beforeAll(async () => {
  const yaml = CASES.map(([, expression], index) => route(`case${index}`, expression)).join('');
  routes = await startRoutes({ 'test.camel.yaml': yaml, 'hello.txt': '\ufeffHello ${header.n}' });
});

it.each(CASES.map(([name, , expected], index) => [name, index, expected]))(
  '%s',
  async (_, index, expected) => {
    const reply = await routes.send(`direct:case${index}`, { headers: { n: '7' }, variables: { v: [1] } });
    expect(reply.body).toEqual(expected);
  },
);

it('reports every faulty expression at load, with its line', async () => {
  const yaml =
    route('a', "{ simple: '${bdy}' }") +
    route('b', "{ jsonpath: '$.a[' }") +
    route('c', '{ constant: { expression: 1, resultType: com.shop.Order } }');
  expect(await faultsOf(yaml)).toEqual([
    expect.stringMatching(/^test.camel.yaml:4:\d+: .*Did you mean "body"/),
    expect.stringMatching(/^test.camel.yaml:8:\d+: .*At character 5/),
    expect.stringMatching(/^test.camel.yaml:12:\d+: Unknown Java class "com.shop.Order"/),
  ]);
});

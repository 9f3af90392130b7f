import { faultsOf, startRoutes } from '../../support/routes.js';

const BIG = '12345678901234567890';
const body = `{"id":${BIG},"n":0.1,"items":[{"sku":"A"},{"sku":"B"}]}`;

function filesFor(mapping: string) {
  const route = "- from: { uri: 'direct:map', steps: [to: 'jsonata:map.jsonata?outputType=JsonString'] }";
  return { 'test.camel.yaml': route, 'map.jsonata': mapping };
}

async function map(mapping: string, input: unknown = body) {
  const { send, stop } = await startRoutes(filesFor(mapping));
  const message = { body: input, variables: { llave: 'k' }, headers: { 'X-Id': 7 } };
  return (await send('direct:map', message).finally(stop)).body;
}

it.each([
  ['{"copy": id}', `{"copy":${BIG}}`],
  ['"P-" & id & absent & "/" & (n + 0.2)', `"P-${BIG}/0.3"`],
  ['[$string(id), id.$string(), $string([id]), $length($string(id))]', `["${BIG}","${BIG}","[${BIG}]",20]`],
  ['items.(sku & %.id)', `["A${BIG}","B${BIG}"]`],
  ['($ ~> |$|{"n": 1}, "items"|)', `{"id":${BIG},"n":1}`],
  ['[$variables.llave, $headers.`X-Id`]', '["k",7]'],
  ['[constructor, __proto__, $variables.constructor]', '[]'],
  ['\ufeff/* saved on Windows */\r\nn\r\n', '0.1'],
])('maps with %j', async (mapping, expected) => {
  expect(await map(mapping)).toBe(expected);
});

it('reads a body that is already parsed', async () => {
  expect(await map('$string()', [{ a: 1 }])).toBe('"[{\\"a\\":1}]"');
});

it.each([
  ['id + 1', 'more digits than arithmetic keeps'],
  ['$sum([id, 1])', 'more digits than arithmetic keeps'],
  ['{\n"a": $error("no lines")}', /map\.jsonata:2:\d+: no lines/],
  ['n / 0', 'out of range'],
])('blames the message when %j fails', async (mapping, message) => {
  const failure = { blame: 'invalid', message: expect.stringMatching(message) };
  await expect(map(mapping)).rejects.toMatchObject(failure);
});

it('refuses a mapping with a syntax fault at load', async () => {
  expect(await faultsOf(filesFor('{\n  "a": (1\n}'))).toEqual([
    expect.stringMatching(/map\.jsonata:3:1: Expected/),
  ]);
});

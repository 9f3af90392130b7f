import { faultsOf, startRoutes } from '../../support/routes.js';

const route = (name: string) =>
  `- from: { uri: 'direct:${name}', steps: [to: 'json-validator:schemas/${name}.json'] }\n`;
const DRAFTS = {
  seven: 'http://json-schema.org/draft-07/schema#',
  nineteen: 'https://json-schema.org/draft/2019-09/schema',
  twenty: 'https://json-schema.org/draft/2020-12/schema',
};
const order = {
  type: 'object',
  additionalProperties: false,
  required: ['id'],
  properties: {
    id: { type: 'integer', minimum: 1 },
    at: { type: 'string', format: 'date-time' },
    kind: { enum: ['a', 'b'] },
    lines: { type: 'array', items: { $ref: 'common.json#/definitions/line' } },
    tree: { $ref: 'common.json#/definitions/tree' },
  },
};
const definitions = {
  line: { properties: { price: { type: 'number', multipleOf: 0.01 } } },
  tree: { type: 'array', items: { $ref: '#/definitions/tree' } },
};

let routes: Awaited<ReturnType<typeof startRoutes>>;
beforeAll(async () => {
  routes = await startRoutes({
    'test.camel.yaml': [...Object.keys(DRAFTS), 'inherited'].map(route).join(''),
    'schemas/seven.json': `\ufeff${JSON.stringify({ $schema: DRAFTS.seven, ...order }, null, 2).replaceAll('\n', '\r\n')}`,
    'schemas/nineteen.json': JSON.stringify({ $schema: DRAFTS.nineteen, $id: 'nineteen.json', ...order }),
    'schemas/twenty.json': JSON.stringify({
      $schema: DRAFTS.twenty,
      $id: 'https://shop.invalid/s/order',
      ...order,
    }),
    'schemas/common.json': JSON.stringify({ $schema: DRAFTS.seven, definitions }),
    'schemas/inherited.json': '{"required":["constructor"]}',
  });
});

const nested = (depth: number) => `{"id":1,"tree":${'['.repeat(depth)}${']'.repeat(depth)}}`;

describe.each(Object.keys(DRAFTS))('a schema of draft %s', (draft) => {
  const send = (body: unknown) => routes.send(`direct:${draft}`, { body });

  it.each([
    '{"id":1,"at":"2026-02-03T09:00:00-06:00","lines":[{"price":19.99}]}',
    '{"id":123456789012345678901234567890}',
    '{"id":1e400}',
    nested(999),
    { id: 1 },
  ])('passes a valid body on unchanged (%#)', async (body) => {
    expect((await send(body)).body).toBe(body);
  });

  it.each([
    ['{}', '$.id is required'],
    ['{"id":"private"}', '$.id must be integer'],
    ['{"id":1.00000000000000000001}', '$.id must be integer'],
    ['{"id":12345678901234567890.5}', '$.id must be integer'],
    ['{"id":1,"at":"private"}', '$.at must match format "date-time"'],
    ['{"id":1,"kind":"private"}', '$.kind must be one of [a, b]'],
    ['{"id":1,"extra":"private"}', '$.extra is not allowed'],
    ['{"id":1,"lines":[{},{"price":"private"}]}', '$.lines[1].price must be number'],
  ])('names the field and the rule for %s', async (body, reason) => {
    await expect(send(body)).rejects.toMatchObject({
      blame: 'invalid',
      message: `The body fails its schema: ${reason}`,
    });
  });
});

it.each([
  ['text that is cut off', '{"id":', 'malformed', 'not JSON'],
  ['no body', null, 'malformed', 'not JSON'],
  ['very deep nesting', nested(100_000), 'invalid', 'nests deeper than 1000'],
])('refuses %s', async (_, body, blame, message) => {
  const failure = { blame, message: expect.stringContaining(message) };
  await expect(routes.send('direct:seven', { body })).rejects.toMatchObject(failure);
});

it('does not take an inherited name for a field', async () => {
  await expect(routes.send('direct:inherited', { body: '{}' })).rejects.toThrow('$.constructor is required');
});

it.each([
  ['{"type":', 'bad.json cannot be read'],
  ['{"type":"text"}', 'type must be'],
  ['{"$ref":"absent.json"}', 'absent.json'],
  ['{"$ref":"https://shop.invalid/order.json"}', 'is not fetched'],
  ['{"$schema":"http://json-schema.org/draft-04/schema#"}', 'is not supported'],
])('refuses the schema %s at load', async (schema, problem) => {
  const faults = await faultsOf({ 'test.camel.yaml': route('bad'), 'schemas/bad.json': schema });
  expect(faults).toEqual([expect.stringContaining(problem)]);
});

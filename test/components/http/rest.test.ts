import { faultsOf, startRoutes } from '../../support/routes.js';

const ECHO = `- from: { uri: "direct:getPet", steps: [setBody: { simple: 'pet \${header.id}' }] }`;

test('an OpenAPI file sends each operation to the direct route of its id', async () => {
  const { url } = await startRoutes({
    'api.camel.yaml': `- rest: { openApi: { specification: pets.json } }\n${ECHO}`,
    'pets.json': JSON.stringify({
      servers: [{ url: 'https://example.com/v3' }],
      paths: { '/pet/{id}': { get: { operationId: 'getPet' } } },
    }),
  });
  expect(await (await fetch(`${url}/v3/pet/7`)).text()).toBe('pet 7');
});

test('with CORS, verbs that share a path answer one preflight, and the route does not run for it', async () => {
  const { url } = await startRoutes(`
- restConfiguration: { enableCORS: true, corsHeaders: [{ key: Access-Control-Allow-Origin, value: 'https://example.com' }] }
- rest: { get: [{ path: '/p/{id}', to: "direct:getPet" }], put: [{ path: '/p/{n}', to: "direct:getPet" }] }
${ECHO}`);
  for (const [method, body] of [
    ['OPTIONS', ''],
    ['GET', 'pet 1'],
  ]) {
    const reply = await fetch(`${url}/p/1`, { method });
    expect([reply.headers.get('access-control-allow-origin'), await reply.text()]).toEqual([
      'https://example.com',
      body,
    ]);
  }
});

test('JSON binding answers 400 to a body that is not JSON', async () => {
  const { url } = await startRoutes(
    `- rest: { bindingMode: json, post: [{ path: /p, to: "direct:getPet" }] }\n${ECHO}`,
  );
  expect((await fetch(`${url}/p`, { method: 'POST', body: '{' })).status).toBe(400);
});

test("a header's value cannot add to the path or the query that the producer calls", async () => {
  const server = await startRoutes(
    `- from: { uri: "rest:get:a/{x}", steps: [setBody: { simple: '\${header.CamelHttpUri}' }] }`,
  );
  const caller = await startRoutes(`
- from:
    uri: direct:call
    steps: [to: { uri: "rest:get:a/{x}", parameters: { host: "${server.url}", queryParameters: "q={x}&o={none?}" } }]`);
  const { body } = await caller.send('direct:call', { headers: { x: 'b/c?d&e' } });
  expect(String(body)).toBe('/a/b%2Fc%3Fd%26e?q=b%2Fc%3Fd%26e');
});

test('XML binding is refused at load, with its place', async () => {
  expect(await faultsOf(`- restConfiguration:\n    bindingMode: xml\n${ECHO}`)).toEqual([
    expect.stringMatching(/^test.camel.yaml:2:5: "bindingMode".*off, auto, json/),
  ]);
});

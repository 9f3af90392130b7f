import { faultsOf, startRoutes } from '../support/routes.js';

const route = (uri: string) => `- from: { uri: 'direct:a', steps: [to: 'dataformat:${uri}'] }`;
const through = async (uri: string, body: unknown) =>
  (await startRoutes(route(uri))).send('direct:a', { body });

it('leaves Content-Type alone when told to, and writes bytes as base64', async () => {
  const reply = await through('json:marshal?contentTypeHeader=false', { file: Buffer.from('hi') });
  expect([reply.body, reply.headers.has('Content-Type')]).toEqual(['{"file":"aGk="}', false]);
});

it('reads bytes with a BOM as a list of the type asked for', async () => {
  const reply = await through(
    'json:unmarshal?useList=true&unmarshalType=java.util.Map',
    Buffer.from('\ufeff[{"a":1}]'),
  );
  expect(reply.body).toEqual([{ a: 1 }]);
});

it('refuses JSON of another type', async () => {
  const failure = { blame: 'invalid', message: 'The JSON is not a java.util.Map' };
  await expect(through('json:unmarshal?unmarshalType=java.util.Map', '[1]')).rejects.toMatchObject(failure);
});

it.each([
  ['jsn:marshal', 'Did you mean "json"?'],
  ['json:marshal?pretyPrint=true', 'Did you mean "prettyPrint"?'],
  ['json:unmarshal?unmarshalType=com.shop.Order', 'Unknown Java class'],
])('refuses dataformat:%s at load', async (uri, problem) => {
  expect(await faultsOf(route(uri))).toEqual([expect.stringContaining(problem)]);
});

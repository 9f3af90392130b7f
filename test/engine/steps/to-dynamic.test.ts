import { startWithProbe } from './probe.js';

async function endpointsMade(cacheSize: number, bodies: string[]) {
  const made: unknown[] = [];
  const send = await startWithProbe(
    `[toD: { uri: "probe:\${body}", cacheSize: ${cacheSize} }]`,
    ({ name }) => {
      made.push(name);
      return () => undefined;
    },
  );
  for (const body of bodies) await send({ body });
  return made;
}

test('a full cache drops the endpoint that was used longest ago', async () => {
  expect(await endpointsMade(2, ['a', 'b', 'a', 'c', 'a', 'b'])).toEqual(['a', 'b', 'c', 'b']);
});

test('a cache size of -1 keeps no endpoint', async () => {
  expect(await endpointsMade(-1, ['a', 'a'])).toEqual(['a', 'a']);
});

test('an endpoint that could not be made is tried again', async () => {
  const probe = jest.fn(() => () => undefined);
  probe.mockImplementationOnce(() => {
    throw new Error('not yet');
  });
  const send = await startWithProbe('[toD: "probe:${body}"]', probe);
  await expect(send({ body: 'a' })).rejects.toThrow('not yet');
  await expect(send({ body: 'a' })).resolves.toBeDefined();
});

test("a parameter's value cannot add another option", async () => {
  const probe = jest.fn(() => () => undefined);
  const send = await startWithProbe('[toD: { uri: "probe:a", parameters: { q: "${body}" } }]', probe);
  await send({ body: 'x&other=1' });
  expect(probe).toHaveBeenCalledWith({ name: 'a', q: 'x&other=1' }, expect.anything());
});

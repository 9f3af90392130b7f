import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../../support/folders.js';
import { startRoutes } from '../../support/routes.js';
import { until } from '../../support/until.js';
import { route, SCHEMES, siteFor } from './sites.js';

describe.each(SCHEMES)('polling %s', (scheme) => {
  async function poller(files: Record<string, string>, timeout: number, options = {}) {
    const site = await siteFor(scheme, files);
    const endpoint = site.endpoint({ move: 'done', moveFailed: 'bad', delay: 10, ...options });
    const steps = [{ poll: { ...endpoint, timeout } }, { validate: { simple: "${body} != 'poison'" } }];
    const { send } = await startRoutes(route({ uri: 'direct:next' }, steps));
    return { site, next: async () => (await send('direct:next')).body };
  }

  it('gives each file to one exchange, and moves it by how that ends', async () => {
    const { site, next } = await poller({ a: 'one', b: 'two', c: 'poison' }, 0);
    expect((await Promise.all([next(), next()])).map(String).sort()).toEqual(['one', 'two']);
    await expect(next()).rejects.toThrow();
    expect(await next()).toBeNull();
    expect(site.files()).toEqual({ 'done/a': 'one', 'done/b': 'two', 'bad/c': 'poison' });
  });

  it('waits for a file to come', async () => {
    const { site, next } = await poller({ a: '' }, 20_000, { include: 'b' });
    const waiting = next();
    site.put('b', 'late');
    expect(String(await waiting)).toBe('late');
  });

  it('takes only the files that pass filterFile', async () => {
    const site = await siteFor(scheme, { a: '', b: 'full' });
    const { got, stop } = await site.consumer({ filterFile: '${file:size} > 0' });
    await until(() => expect(got()).toEqual(['b full']));
    await stop();
  });
});

describe('FileIdempotentRepository', () => {
  const type = 'org.apache.camel.support.processor.idempotent.FileIdempotentRepository';
  const beans = (fileStore: string) => ({ beans: [{ name: 'seen', type, properties: { fileStore } }] });

  it('remembers keys through a restart, in a file saved with a BOM, CRLF and no last newline', async () => {
    const store = join(temporaryFolder({ keys: '\uFEFFa\r\nb' }), 'keys');
    const steps = [{ setHeader: { name: 'ran', constant: 'yes' } }];
    const once = { idempotentConsumer: { simple: '${body}', idempotentRepository: 'seen', steps } };
    async function newAmong(keys: string[]) {
      const { send, stop } = await startRoutes(
        JSON.stringify([beans(store), { from: { uri: 'direct:a', steps: [once] } }], null, 1),
      );
      const fresh = [];
      for (const body of keys) if ((await send('direct:a', { body })).headers.has('ran')) fresh.push(body);
      await stop();
      return fresh;
    }
    expect(await newAmong(['a', 'b', 'c\nd', 'c\nd'])).toEqual(['c\nd']);
    expect(await newAmong(['b', 'c\nd', 'd'])).toEqual(['d']);
  });

  it('keeps a consumer from the files that it names', async () => {
    const site = await siteFor('file', { a: 'old', b: 'new' });
    const store = join(temporaryFolder({ keys: 'a\n' }), 'keys');
    const from = site.endpoint({
      noop: true,
      initialDelay: 0,
      idempotentKey: '${file:name}',
      idempotentRepository: '#seen',
    });
    const { logs } = await startRoutes(
      JSON.stringify([beans(store), { from: { ...from, steps: [{ log: 'got ${body}' }] } }], null, 1),
    );
    await until(() => readFileSync(store, 'utf8') === 'a\nb\n');
    expect(logs.flatMap((line) => /got (\w+)/.exec(line)?.[1] ?? [])).toEqual(['new']);
  });
});

it.each(['file', 'seda'])('ends an endless wait on %s when the router stops', async (scheme) => {
  const steps = [
    { log: 'waiting' },
    { poll: { uri: `${scheme}:${temporaryFolder()}`, timeout: -1 } },
    { log: 'went on' },
  ];
  const { logs, stop } = await startRoutes(route({ uri: 'timer:t?delay=0' }, steps));
  await until(() => logs.join().includes('waiting'));
  await stop();
  expect(logs.join()).not.toMatch(/still in flight|went on/);
});

import { getMaxListeners } from 'node:events';
import type { Exchange } from '../../../src/message/exchange.js';
import { faultsOf, startRoutes } from '../../support/routes.js';
import { until } from '../../support/until.js';

const GROUPED = '#class:org.apache.camel.processor.aggregate.GroupedBodyAggregationStrategy';
const FIRST_LETTER = { simple: '${body.substring(0, 1)}' };

const routeOf = (options: object, entries: object[] = []) =>
  JSON.stringify([
    ...entries,
    {
      from: {
        uri: 'direct:in',
        steps: [{ split: { simple: '${body}', steps: [{ process: { ref: 'hold' } }], ...options } }],
      },
    },
  ]);

/** Each part waits until the test ends it, with a failure or without. */
async function splitting(parts: unknown[] | AsyncIterable<unknown>, options: object = {}) {
  const begun: unknown[] = [];
  const endings = new Map<unknown, (failure?: Error) => void>();
  const process = ({ body }: Exchange) =>
    new Promise<void>((resolve, reject) => {
      begun.push(body);
      endings.set(body, (failure) => (failure ? reject(failure) : resolve()));
    });
  const routes = await startRoutes(routeOf({ keyExpression: FIRST_LETTER, ...options }), {
    plugins: [{ beans: { hold: { process } } }],
  });
  const sent = routes.send('direct:in', { body: parts });
  sent.catch(() => undefined);
  return {
    sent,
    begun,
    /** Waits for these parts, and expects no other. Parts of different keys may begin in either order. */
    async haveBegun(...wanted: unknown[]) {
      await until(() => wanted.every((part) => endings.has(part)));
      expect(new Set(begun)).toEqual(new Set(wanted));
    },
    async end(part: unknown, failure?: Error) {
      await until(() => endings.has(part));
      endings.get(part)!(failure);
    },
  };
}

describe('a split with a keyExpression', () => {
  it("runs different keys at once, and one key's parts in order", async () => {
    const { sent, haveBegun, end } = await splitting(['a1', 'a2', 'b1', 'a3', 'c1'], {
      aggregationStrategy: GROUPED,
    });
    await haveBegun('a1', 'b1', 'c1');
    for (const part of ['c1', 'b1', 'a1']) await end(part);
    await haveBegun('a1', 'b1', 'c1', 'a2');
    for (const part of ['a2', 'a3']) await end(part);
    expect((await sent).body).toEqual(['a1', 'a2', 'b1', 'a3', 'c1']);
  });

  it('has no more parts under way than concurrentKeys', async () => {
    const { sent, haveBegun, end } = await splitting(['a1', 'b1', 'c1'], { concurrentKeys: 2 });
    await haveBegun('a1', 'b1');
    for (const part of ['b1', 'c1', 'a1']) await end(part);
    await sent;
  });

  it('goes on with a key after one of its parts failed, and fails at the end', async () => {
    const { sent, end } = await splitting(['a1', 'a2']);
    await end('a1', new Error('no stock'));
    await end('a2');
    await expect(sent).rejects.toThrow('no stock');
  });

  it('runs no part that waited behind a failure, with stopOnException', async () => {
    const { sent, haveBegun, end } = await splitting(['a1', 'a2', 'b1'], { stopOnException: true });
    await haveBegun('a1', 'b1');
    await end('a1', new Error('no stock'));
    await end('b1');
    await expect(sent).rejects.toThrow('Stopped at part 0');
    await haveBegun('a1', 'b1');
  });

  it('fails a part whose key cannot be read, and runs the others', async () => {
    const good = '{"id":1}';
    const { sent, begun, end } = await splitting(['{}', good], { keyExpression: { jsonpath: '$.id' } });
    await end(good);
    await expect(sent).rejects.toThrow('id');
    expect(begun).toEqual([good]);
  });

  it('runs every part that was read before its source failed', async () => {
    let hasFailed = false;
    async function* rows() {
      yield* await Promise.resolve(['a1', 'a2', 'a3']);
      hasFailed = true;
      throw new Error('a torn row');
    }
    const { sent, begun, end } = await splitting(rows());
    await until(() => hasFailed);
    for (const part of ['a1', 'a2', 'a3']) await end(part);
    await expect(sent).rejects.toThrow('a torn row');
    expect(begun).toEqual(['a1', 'a2', 'a3']);
  });

  it('does not repeat the parts that ran when a key cannot be read', async () => {
    const process = jest.fn();
    const errorHandler = {
      defaultErrorHandler: { redeliveryPolicy: { maximumRedeliveries: 2, redeliveryDelay: 0 } },
    };
    const file = routeOf({ keyExpression: { jsonpath: '$.id' } }, [{ errorHandler }]);
    const routes = await startRoutes(file, { plugins: [{ beans: { hold: { process } } }] });
    await expect(routes.send('direct:in', { body: ['{}', '{"id":1}'] })).rejects.toThrow('id');
    expect(process).toHaveBeenCalledTimes(1);
  });

  it('lets all its parts listen to one signal with no warning from Node', async () => {
    let limit: number | undefined;
    const process = ({ signal }: Exchange) => void (limit = getMaxListeners(signal!));
    const file = routeOf({ keyExpression: FIRST_LETTER, timeout: '1m' });
    const routes = await startRoutes(file, { plugins: [{ beans: { hold: { process } } }] });
    await routes.send('direct:in', { body: ['a1'] });
    expect(limit).toBe(Infinity);
  });

  it('takes the parts that have no key for one key', async () => {
    const keyExpression = { jsonpath: { expression: '$.id', suppressExceptions: true } };
    const parts = ['{}', '{"n":2}', '{"id":1}'];
    const { sent, haveBegun, end } = await splitting(parts, { keyExpression });
    await haveBegun('{}', '{"id":1}');
    for (const part of parts) await end(part);
    await sent;
  });
});

it('refuses concurrentKeys with no keyExpression', async () => {
  expect(await faultsOf(routeOf({ concurrentKeys: 8, steps: [{ log: 'x' }] }))).toEqual([
    expect.stringContaining('"concurrentKeys" needs a "keyExpression"'),
  ]);
});

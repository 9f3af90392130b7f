import { Batcher, MAX_ITEMS } from '../../src/durable/batcher.js';
import { until } from '../support/until.js';

function gated(options = {}) {
  const batches = [];
  const run = (items) =>
    new Promise((resolve, reject) =>
      batches.push({ items, reject, finish: () => resolve(items.map((item) => `${item}!`)) }),
    );
  return { batches, batcher: new Batcher({ run, ...options }) };
}

test('items that arrive while a batch is in flight share the next, and each gets its own result', async () => {
  const { batches, batcher } = gated();
  const results = [batcher.submit('a')];
  await until(() => batches.length === 1);
  results.push(batcher.submit('b'), batcher.submit('c'));
  batches[0].finish();
  await until(() => batches.length === 2);
  batches[1].finish();
  expect(await Promise.all(results)).toEqual(['a!', 'b!', 'c!']);
  expect(batches.map(({ items }) => items)).toEqual([['a'], ['b', 'c']]);
});

test('items with one key go in separate batches, and a stuck batch does not hold up the next', async () => {
  const { batches, batcher } = gated({ keyOf: (item) => item[0] });
  for (const item of ['a1', 'a2', 'b1']) void batcher.submit(item);
  await until(() => batches.length === 2);
  expect(batches.map(({ items }) => items)).toEqual([['a1', 'b1'], ['a2']]);
});

test.each([
  [false, ['a!', 'bad', 'c!']],
  [true, ['bad', 'bad', 'bad']],
])('when a failure is everyone’s is %s, the results are %j', async (isShared, expected) => {
  const batcher = new Batcher({
    run: async (items) =>
      items.includes('b') ? Promise.reject(new Error('bad')) : items.map((item) => `${item}!`),
    failsAll: () => isShared,
  });
  const results = ['a', 'b', 'c'].map((item) => batcher.submit(item).catch(({ message }) => message));
  expect(await Promise.all(results)).toEqual(expected);
});

test('an item beyond the limit is refused at once, and room returns', async () => {
  const batcher = new Batcher({ run: async (items) => items });
  const accepted = Array.from({ length: MAX_ITEMS }, (_, n) => batcher.submit(n));
  await expect(batcher.submit(-1)).rejects.toMatchObject({ blame: 'unavailable' });
  await Promise.all(accepted);
  expect(await batcher.submit(-1)).toBe(-1);
});

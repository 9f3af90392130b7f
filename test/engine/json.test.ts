import fc from 'fast-check';
import { compareDecimals } from '../../src/engine/exact-number.js';
import { copyJson, MAX_JSON_DEPTH, parseJson, peekJson, stringifyJson } from '../../src/engine/json.js';

const seeded = { seed: 18, numRuns: 500 };
const nested = (depth: number, leaf = '') => `${'['.repeat(depth)}${leaf}${']'.repeat(depth)}`;
const invalid = expect.objectContaining({ blame: 'invalid' });

it('writes back whatever it reads', () => {
  const property = fc.property(fc.json({ stringUnit: 'binary' }), (text) => {
    expect(JSON.stringify(JSON.parse(stringifyJson(parseJson(text))))).toBe(JSON.stringify(JSON.parse(text)));
  });
  fc.assert(property, seeded);
});

it('keeps every digit of a number, and leaves digits in text alone', () => {
  const property = fc.property(
    fc.bigInt(),
    fc.stringMatching(/^(\.\d{0,25}[1-9])?$/),
    fc.string(),
    (whole, fraction, noise) => {
      const literal = `${whole}${fraction}`;
      const text = JSON.stringify(`${noise}${literal}`);
      const [number, string] = parseJson(`[${literal},${text}]`) as unknown[];
      expect(string).toBe(noise + literal);
      if (Math.abs(Number(literal)) >= 1e-6) expect(stringifyJson(number)).toBe(literal);
    },
  );
  fc.assert(property, seeded);
});

it('orders decimals as numbers are ordered', () => {
  const number = fc.double({ noNaN: true, noDefaultInfinity: true });
  const property = fc.property(
    number,
    number,
    (a, b) => Math.sign(compareDecimals(`${a}`, `${b}`)) === Math.sign(a - b),
  );
  fc.assert(property, seeded);
});

it('calls any cut-off document malformed', () => {
  const property = fc.property(fc.json(), fc.nat(), (inner, cut) => {
    const text = `[${inner}]`;
    expect(() => parseJson(text.slice(0, cut % text.length))).toThrow(
      expect.objectContaining({ blame: 'malformed' }),
    );
  });
  fc.assert(property, seeded);
});

it.each([
  '{"card": x4111111}',
  'card 4111111',
  `{"a":"${'b'.repeat(99)}", "card": x4111111, "c":"${'d'.repeat(99)}"}`,
])('does not quote text that is not JSON (%#)', (text) =>
  expect(() => parseJson(text)).toThrow(/^The body is not JSON(?!.*4111)/),
);

it('takes nesting up to the limit and refuses more, both ways', () => {
  const deepest = nested(MAX_JSON_DEPTH, '12345678901234567890');
  expect(stringifyJson(parseJson(deepest))).toBe(deepest);
  expect(() => parseJson(nested(MAX_JSON_DEPTH + 1))).toThrow(invalid);
  expect(() => parseJson(nested(200_000, '12345678901234567890'))).toThrow(invalid);
  expect(() => stringifyJson(JSON.parse(nested(200_000)))).toThrow(invalid);
});

it('keeps __proto__ as an ordinary key', () => {
  const text = '{"__proto__":{"n":12345678901234567890}}';
  expect(stringifyJson(copyJson(parseJson(`\ufeff${text}`)))).toBe(text);
});

it('shares one parse among readers of the same text', () => {
  const first = peekJson('{"a":1}');
  expect(peekJson(Buffer.from('{"a":1}'))).toBe(first);
  expect(() => peekJson('{')).toThrow('not JSON');
  expect(() => peekJson('{')).toThrow('not JSON');
  expect(peekJson('{"a":2}')).toEqual({ a: 2 });
});

import { networkOf } from '../../../src/components/http/guards/addresses.js';
import { LocalCounts } from '../../../src/components/http/guards/rate-limit.js';
import { startRedis } from '../../support/redis.js';
import { faultsOf, startRoutes } from '../../support/routes.js';
import { until } from '../../support/until.js';
import { problemOf } from './wire.js';

const door = (uri: string, steps = `setBody: { simple: '\${variable.request[address]}' }`) =>
  `- from: { uri: '${uri}', steps: [${steps}] }\n`;
const post = (url, from?, body = '', headers = {}) =>
  fetch(url, { method: 'POST', body, headers: { ...headers, ...(from && { 'x-forwarded-for': from }) } });
const statusOf = async (url, from?, body?) => (await post(url, from, body)).status;

let url;
beforeAll(async () => {
  const allow = 'allow=192.0.2.0/24,2001:db8::/32';
  const routes = [
    door(`inbound:/proxied?${allow}`),
    door(`inbound:/direct?${allow}&trustedProxies=198.51.100.1`),
    door('inbound:/limited?maxBodySize=10KB&rateLimit=100/m'),
    door('inbound:/once?rateLimit=1/h'),
    door(`inbound:/all?${allow}&rateLimit=2/h&maxBodySize=4&secret=s`),
    door(
      'inbound:/ok?alwaysOk=true&maxBodySize=4',
      `setHeader: { name: CamelHttpResponseCode, simple: '\${body}' }`,
    ),
    door('inbound:/form', `setBody: { simple: '\${variable.request[form]}' }`),
  ];
  ({ url } = await startRoutes(routes.join(''), {
    environment: { TRUSTED_PROXIES: '127.0.0.1, 10.0.0.0/8' },
  }));
});

describe('an allow list', () => {
  it.each([
    ['192.0.2.7', '192.0.2.7'],
    ['192.0.2.7:5000', '192.0.2.7'],
    ['::ffff:192.0.2.7', '192.0.2.7'],
    ['[2001:DB8:0::1]:443', '2001:db8::1'],
    ['203.0.113.1, 192.0.2.7, 10.1.1.1', '192.0.2.7'],
  ])('takes %s from a trusted proxy', async (forwarded, address) => {
    expect(await (await post(`${url}/proxied`, forwarded)).text()).toBe(address);
  });

  it.each(['192.0.3.7', '2001:db9::1', '192.0.2.7, 203.0.113.1', '192.0.2.7, nonsense', undefined])(
    'refuses %s',
    async (forwarded) => {
      expect(await problemOf(await post(`${url}/proxied`, forwarded))).toMatch(/^403/);
    },
  );

  it('does not believe X-Forwarded-For from anyone else, nor by default', async () => {
    expect(await problemOf(await post(`${url}/direct`, '192.0.2.7'))).toMatch(/^403 .*127.0.0.1/);
    const plain = await startRoutes(door('inbound:/a'));
    expect(await (await post(`${plain.url}/a`, '192.0.2.7')).text()).toBe('127.0.0.1');
  });
});

describe('a rate limit', () => {
  it('of 100 a minute, on a door of 10 KB, holds for each address', async () => {
    expect(await statusOf(`${url}/limited`, '192.0.2.1', 'a'.repeat(10_001))).toBe(413);
    const send = () => post(`${url}/limited`, '192.0.2.2', 'a'.repeat(10_000));
    const refused = (await Promise.all(Array.from({ length: 105 }, send))).filter(({ ok }) => !ok);
    expect(refused.map(({ status }) => status)).toEqual(Array(5).fill(429));
    expect(refused[0].headers.get('retry-after')).toMatch(/^([1-5]?\d|60)$/);
    expect(await statusOf(`${url}/limited`, '192.0.2.1')).toBe(200);
  });

  it('counts an IPv6 /64 as one sender', async () => {
    const statuses = [];
    for (const from of ['2001:db8::1', '2001:db8:0:0:1:2:3:4', '2001:db8:0:1::1']) {
      statuses.push(await statusOf(`${url}/once`, from));
    }
    expect(statuses).toEqual([200, 429, 200]);
    expect(networkOf('1::4:5:6:7:8')).toBe('1:0:0:4::/64');
  });

  it('starts afresh when its period ends, and forgets the earliest of too many senders', () => {
    const counts = new LocalCounts({ requests: 1, periodMs: 1000 }, 10);
    expect([0, 400, 1000, 1001].map((now) => counts.take('a', now))).toEqual([0, 600, 0, 999]);
    for (let sender = 0; sender < 20; sender++) counts.take(String(sender), 1100);
    expect([counts.take('19', 1200), counts.take('a', 1200)]).toEqual([900, 0]);
  });

  it('is shared through Redis, and kept by each replica while Redis is away', async () => {
    const redis = await startRedis();
    const environment = { REDIS_URL: redis.url, TRUSTED_PROXIES: '127.0.0.1' };
    const start = () => startRoutes(door('inbound:/a?rateLimit=2/h'), { environment });
    const [a, b] = [await start(), await start()];
    const inTurn = async (from, ...replicas) => {
      const statuses = [];
      for (const replica of replicas) statuses.push(await statusOf(`${replica.url}/a`, from));
      return statuses.join();
    };
    expect(await inTurn('192.0.2.1', a, b, a, b)).toBe('200,200,429,429');

    await redis.kill();
    expect(await inTurn('192.0.2.2', a, a, a, b)).toBe('200,200,429,200');
    expect(await inTurn('192.0.2.1', a)).toBe('429');
    await until(() => a.logs.some((line) => line.includes('WARN Redis is away')));

    await redis.restart();
    let sender = 0;
    await until(async () => (await inTurn(`2001:db8:${++sender}::1`, a, b, a)) === '200,200,429');
  });
});

it('checks the address, then the rate, the size and the signature', async () => {
  const send = (from, body) => statusOf(`${url}/all`, from, body);
  for (let tries = 0; tries < 3; tries++) expect(await send('203.0.113.1', 'too long')).toBe(403);
  expect(await send('192.0.2.1', 'fits')).toBe(401);
  expect(await send('192.0.2.1', 'too long')).toBe(413);
  expect(await send('192.0.2.1', 'too long')).toBe(429);
});

it("turns the route's 2xx and 409 into 200 with alwaysOk, and nothing else", async () => {
  const bodies = ['202', '204', '409', '422', '503', 'fail', 'too long'];
  const statuses = await Promise.all(bodies.map((body) => statusOf(`${url}/ok`, undefined, body)));
  expect(statuses).toEqual([200, 200, 200, 422, 503, 500, 413]);
});

it("reads a form's fields in their charset, and never as replacement characters", async () => {
  const send = (body, charset = '') =>
    post(`${url}/form`, undefined, body, { 'content-type': `application/x-www-form-urlencoded${charset}` });
  expect(await (await send('a=ma%C3%B1ana+100%&b&__proto__=x')).text()).toBe(
    '{"a":"mañana 100%","b":"","__proto__":"x"}',
  );
  expect(await (await send('a=ma%F1ana', '; charset=iso-8859-1')).json()).toEqual({ a: 'mañana' });
  expect(await problemOf(await send('a=ma%F1ana'))).toMatch(/^400 .*UTF-8/);
  expect(await (await send('{"a":"50%de"}')).json()).toEqual({});
});

it.each([
  ['allow=192.0.2.0/33', /"allow" has "192.0.2.0\/33"/],
  ['allow=', /is empty/],
  ['trustedProxies=proxy.example', /"trustedProxies" has "proxy.example"/],
  ['rateLimit=100', /such as 100\/m/],
  ['rateLimit=0/m', /such as 100\/m/],
])('a door cannot be set up with %s', async (options, expected) => {
  expect(await faultsOf(door(`inbound:/a?${options}`))).toEqual([expect.stringMatching(expected)]);
});

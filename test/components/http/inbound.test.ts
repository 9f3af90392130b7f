import { gzipSync } from 'node:zlib';
import { Webhook } from 'standardwebhooks';
import { isLoopback } from '../../../src/components/http/guards/addresses.js';
import { faultsOf, startRoutes } from '../../support/routes.js';
import { until } from '../../support/until.js';
import { connectTo, problemOf, startServer } from './wire.js';

const SECRET = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;
const PLAIN_SECRET = 'clave-de-prueba-solo-para-este-ejemplo';
const MIB = 1024 * 1024;
const door = (uri: string, steps = 'log: taken') => `- from: { uri: '${uri}', steps: [${steps}] }\n`;

let router: Awaited<ReturnType<typeof startRoutes>>;
const post = (path: string, body: string | Buffer = '', headers: Record<string, string> = {}) =>
  fetch(router.url + path, { method: 'POST', body, headers });

beforeAll(async () => {
  const busy = await startServer((response) => response.writeHead(503, { 'retry-after': '120' }).end());
  const refusing = await startServer((response) => response.writeHead(422).end());
  router = await startRoutes(
    [
      door('inbound:/echo'),
      door('inbound:/small?maxBodySize=100'),
      door(`inbound:/signed?secret=RAW(${SECRET})`),
      door(`inbound:/plain?secret=${PLAIN_SECRET}&tolerance=36500d`),
      door('inbound:/request/{id}', `setBody: { simple: '\${variable.request}' }`),
      door('inbound:/correlation', `setBody: { simple: '\${variable.correlacion}' }`),
      door(
        'inbound:/json',
        `unmarshal: { json: {} }, setHeader: { name: CamelHttpResponseCode, constant: 202 }`,
      ),
      door('inbound:/header', `setHeader: { name: X-Said, simple: '\${body}' }`),
      door('inbound:/status', `setHeader: { name: CamelHttpResponseCode, simple: '\${body}' }`),
      door('inbound:/path', `setHeader: { name: CamelHttpPath, simple: '\${body}' }, to: '${refusing.url}'`),
      door('inbound:/busy', `to: '${busy.url}'`),
      door(
        'inbound:/broken',
        'throwException: { exceptionType: java.lang.IllegalStateException, message: private }',
      ),
    ].join(''),
  );
});

describe('the body', () => {
  const text = '{"a":"mañana €"}';

  it.each([
    ['UTF-8', Buffer.from(text), {}],
    ['a BOM', Buffer.from(`\ufeff${text}`), {}],
    ['a BOM under another charset', Buffer.from(`\ufeff${text}`), { 'content-type': 'a/b; charset=latin1' }],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le'), {}],
    ['big-endian UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le').swap16(), {}],
    [
      'a declared charset',
      Buffer.from('{"a":"ma\xf1ana \x80"}', 'latin1'),
      { 'content-type': 'a/b;Charset="ISO-8859-1"' },
    ],
    ['a form type', Buffer.from(text), { 'content-type': 'application/x-www-form-urlencoded' }],
    ['gzip', gzipSync(`\ufeff${text}`), { 'content-encoding': 'GZIP' }],
  ])('is the same text with %s', async (_name, bytes, headers) => {
    const response = await post('/echo', bytes, headers);
    expect(Buffer.from(await response.arrayBuffer()).toString()).toBe(text);
  });

  it.each([
    ['bytes that are not UTF-8', Buffer.from([0x61, 0xf1]), {}, /^400 .*not valid UTF-8/],
    ['half a UTF-16 character', Buffer.from([0xff, 0xfe, 0x61]), {}, /^400 .*UTF-16LE/],
    ['an unknown charset', 'a', { 'content-type': 'a/b; charset=klingon' }, /^400 .*"klingon"/],
    ['gzip cut short', gzipSync('abc').subarray(0, -4), { 'content-encoding': 'gzip' }, /^400 .*gzip/],
    [
      'gzip that inflates too far',
      gzipSync('a'.repeat(101)),
      { 'content-encoding': 'gzip' },
      /^413 .*inflated/,
    ],
    ['another encoding', 'a', { 'content-encoding': 'zstd' }, /^415 .*gzip/],
    ['one byte too many', 'a'.repeat(101), {}, /^413 .*100 bytes/],
  ])('is refused with %s', async (_name, bytes, headers, expected) => {
    expect(await problemOf(await post('/small', bytes, headers))).toMatch(expected);
  });

  it('may be 1 MiB, and a sender of far more still hears why not', async () => {
    expect(await (await post('/echo', 'a'.repeat(MIB))).text()).toHaveLength(MIB);
    for (const size of [MIB + 1, 30 * MIB]) {
      expect(await problemOf(await post('/echo', Buffer.alloc(size)))).toMatch(/^413 .*1048576/);
    }
  });

  it('is refused in chunks as soon as it is one byte over, and reading stops', async () => {
    const { socket, closed, received } = await connectTo(router.url);
    socket.write(
      `POST /small HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n65\r\n${'a'.repeat(101)}\r\n`,
    );
    await until(() => received().startsWith('HTTP/1.1 413'));
    const chunk = Buffer.from(`100000\r\n${'a'.repeat(MIB)}\r\n`);
    let taken = 0;
    while (taken < 100 && !(await new Promise((resolve) => socket.write(chunk, resolve)))) taken++;
    expect(taken).toBeLessThan(50);
    expect(await closed).toContain('connection: close');
  });
});

describe('a Standard Webhooks signature', () => {
  const signed = (body: string, { age = 0, secret = SECRET } = {}) => {
    const time = new Date(Date.now() - age * 1000);
    return {
      'webhook-id': 'evt_1',
      'webhook-timestamp': String(Math.floor(time.getTime() / 1000)),
      'webhook-signature': new Webhook(secret).sign('evt_1', time, body),
    };
  };
  const OTHER = `whsec_${Buffer.alloc(32, 8).toString('base64')}`;

  it('covers the bytes as sent, with their spacing and BOM', async () => {
    const body = `\ufeff{ "a" :\t"ma\\u00f1ana ñ",\r\n"b":"${'x'.repeat(150_000)}" }`;
    expect(await (await post('/signed', body, signed(body))).text()).toBe(body.slice(1));
    const asJson = { ...signed(body), 'content-type': 'application/json' };
    // A large reply that nobody reads would hold its socket open, and keep Jest's worker from exiting.
    expect(await (await post('/signed', body, asJson)).text()).toBe(body.slice(1));
    expect((await post('/signed', body.slice(1), signed(body))).status).toBe(401);
  });

  it('gives the known answer for a plain-text secret', async () => {
    const body =
      '{"id_evento": "evt_00042", "canal": "whatsapp", "texto": "Me aparta 2 conchas para mañana"}';
    const response = await post('/plain', body, {
      'webhook-id': 'evt_00042',
      'webhook-timestamp': '1770135342',
      'webhook-signature': 'v1,oobNn2ndrUfYd9lAQGmsAplt8/t3YrBaN8KjPbwa1ts=',
    });
    expect(response.status).toBe(200);
  });

  it('may be any of several, and a few minutes off', async () => {
    const headers = signed('a', { age: 280 });
    headers['webhook-signature'] =
      `v2a,x ${signed('a', { secret: OTHER })['webhook-signature']} ${headers['webhook-signature']}`;
    expect((await post('/signed', 'a', headers)).status).toBe(200);
  });

  it.each([
    ['absent', () => ({}), /no webhook-id header/],
    ['made with another key', () => signed('a', { secret: OTHER }), /does not match/],
    ['for another id', () => ({ ...signed('a'), 'webhook-id': 'evt_2' }), /does not match/],
    ['empty', () => ({ ...signed('a'), 'webhook-signature': 'v1,' }), /does not match/],
    ['old', () => signed('a', { age: 310 }), /300 s in the past/],
    ['from the future', () => signed('a', { age: -310 }), /300 s in the future/],
  ])('is refused before the route runs when %s', async (_name, headers, expected) => {
    const logged = router.logs.length;
    const problem = await problemOf(await post('/signed', 'a', headers()));
    expect(problem).toMatch(/^401/);
    expect(problem).toMatch(expected);
    expect(router.logs).toHaveLength(logged);
  });

  it('is checked before the body is inflated', async () => {
    expect((await post('/signed', 'not gzip', { ...signed('a'), 'content-encoding': 'gzip' })).status).toBe(
      401,
    );
  });

  it.each([
    ['secret=', /"secret".* is empty/],
    ['secret=whsec_', /base64/],
    ['secret=whsec_not*this', /^(?!.*not\*this).*base64/],
    ['verify=standard-webhooks', /needs a "secret"/],
  ])('cannot be set up with %s', async (options, expected) => {
    expect(await faultsOf(door(`inbound:/a?${options}`))).toEqual([expect.stringMatching(expected)]);
  });
});

describe('an unsigned door', () => {
  // The system reads this as 127.0.0.1 and the guard does not, so these tests never leave loopback.
  const environment = { HOST: '127.1' };

  it('keeps the router from listening on a HOST not known to be loopback, even behind a signed one', async () => {
    const routes = door('inbound:/a?secret=s') + door('inbound:/b');
    await expect(startRoutes(routes, { environment })).rejects.toThrow(
      /inbound:\/b takes unsigned.*"secret"/,
    );
    expect(await faultsOf(routes, { environment })).toEqual([]);
  });

  it('is served on such a HOST with verify: none', async () => {
    const { url } = await startRoutes(door('inbound:/a?verify=none'), { environment });
    expect((await fetch(`${url}/a`, { method: 'POST' })).status).toBe(204);
  });

  it('warns that verify: none ignores a secret beside it', async () => {
    const routes = door('inbound:/a?verify=none&secret=hunter2') + door('inbound:/b?verify=none');
    const faults = await faultsOf(routes);
    expect(faults).toEqual([expect.stringMatching(/warning.*inbound:\/a .*ignores its "secret"/)]);
    expect(faults[0]).not.toContain('hunter2');
  });

  it('counts only loopback addresses as closed to other machines', () => {
    const loopback = ['127.0.0.1', '127.8.9.1', '::1', '::ffff:127.0.0.1', 'LocalHost'];
    const others = ['0.0.0.0', '::', '10.0.0.1', '128.0.0.1', '127.0.0.1.example.com'];
    expect([...loopback, ...others].filter(isLoopback)).toEqual(loopback);
  });
});

describe('the reply', () => {
  it("holds nothing of the request's headers or query, which are in the variable request", async () => {
    const response = await post('/request/a%20b?q=1&q=2&X-Query=1', '', {
      'X-Mine': 'm',
      CamelHttpResponseCode: '418',
    });
    expect(response.status).toBe(200);
    expect([response.headers.get('x-mine'), response.headers.get('x-query')]).toEqual([null, null]);
    expect(await response.json()).toMatchObject({
      method: 'POST',
      params: { id: 'a b' },
      query: { q: ['1', '2'] },
      headers: { 'x-mine': 'm' },
    });
  });

  it("has the route's status, and a map as JSON with every digit", async () => {
    const response = await post('/json', '{ "n": 9007199254740993 }');
    expect([response.status, response.headers.get('content-type')]).toEqual([202, 'application/json']);
    expect(await response.text()).toBe('{"n":9007199254740993}');
    expect((await post('/echo')).status).toBe(204);
  });

  it('keeps a header made from data on its own line', async () => {
    const { headers } = await post('/header', 'ñ€\r\nX-Evil: 1');
    expect([headers.get('x-said'), headers.get('x-evil')]).toEqual(['ñ%E2%82%AC  X-Evil: 1', null]);
  });

  it('returns a sane correlation id, and makes one in place of any other', async () => {
    const taken = await post('/correlation', '', { 'X-Correlation-Id': 'shop-1' });
    expect([taken.headers.get('x-correlation-id'), await taken.text()]).toEqual(['shop-1', 'shop-1']);
    for (const id of ['', 'two words', '<b>', 'a'.repeat(129)]) {
      const made = await post('/correlation', '', { 'X-Correlation-Id': id });
      expect(made.headers.get('x-correlation-id')).toMatch(/^[\da-f-]{36}$/);
      expect(await made.text()).toBe(made.headers.get('x-correlation-id'));
    }
  });

  it("names the cause when it is the sender's fault, or when it should come back", async () => {
    expect(await problemOf(await post('/json', '{'))).toMatch(/^400 The body is not JSON/);
    expect(await problemOf(await post('/path', '../x'))).toMatch(/^422 .*CamelHttpPath/);
    const busy = await post('/busy');
    expect(busy.headers.get('retry-after')).toBe('120');
    expect(await problemOf(busy)).toMatch(/^503/);
  });

  it.each([
    ['/broken', '', 'private'],
    ['/path', 'x', 'statusCode: 422'],
    ['/status', 'soon', 'CamelHttpResponseCode'],
  ])('is a 500 whose cause is only in the log for %s', async (path, body, cause) => {
    const response = await post(path, body, { 'X-Correlation-Id': 'c-500' });
    expect(response.headers.get('x-correlation-id')).toBe('c-500');
    const problem = await problemOf(response);
    expect(problem).toMatch(/^500/);
    expect(problem).not.toContain(cause);
    expect(router.logs.at(-1)).toMatch(new RegExp(`ERROR .*${cause}.*correlacion=c-500`));
  });
});

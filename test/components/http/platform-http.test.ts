import { startRoutes } from '../../support/routes.js';
import { problemOf } from './wire.js';

// What it shares with Camel is in the conformance cases.
let router: Awaited<ReturnType<typeof startRoutes>>;

beforeAll(async () => {
  router = await startRoutes(`
- from: { uri: 'platform-http:/query', steps: [setBody: { simple: '[\${header.CamelSqlQuery}]' }] }
- from: { uri: 'platform-http:/echo?maxBodySize=20', steps: [log: '\${body}'] }
- from: { uri: 'platform-http:/map', steps: [unmarshal: { json: {} }] }
- from:
    uri: platform-http:/loud?muteException=false
    steps: [throwException: { exceptionType: java.lang.IllegalStateException, message: broken }]
`);
});

const post = (path: string, init: RequestInit = {}) => fetch(router.url + path, { method: 'POST', ...init });

describe('platform-http', () => {
  it.each(['CamelSqlQuery', 'camelsqlquery', 'CAMELSQLQUERY'])('lets no caller set %s', async (name) => {
    const replies = [
      await post('/query', { headers: { [name]: 'x' } }),
      await post(`/query?${name}=x`),
      await post(`/query?%${name.charCodeAt(0).toString(16)}${name.slice(1)}=x`),
      await post('/query', { body: new URLSearchParams({ [name]: 'x' }) }),
    ];
    expect(await Promise.all(replies.map((reply) => reply.text()))).toEqual(['[]', '[]', '[]', '[]']);
  });

  it('echoes no query parameter that would break the reply or steer a browser', async () => {
    const query =
      'a=1%0D%0AX-Evil:1&b%0D%0Ac=1&Content-Length=0&content-type=text/html&__proto__=x&AUTHORIZATION=t';
    const response = await post(`/echo?${query}`, { body: Buffer.from('<b>') });
    expect(await response.text()).toBe('<b>');
    expect(response.headers.get('a')).toBe('1  X-Evil:1');
    for (const name of ['x-evil', 'content-type', 'authorization'])
      expect(response.headers.get(name)).toBeNull();
  });

  it('reads and writes a declared charset, and leaves other bytes alone', async () => {
    const latin1 = { 'content-type': 'text/plain; charset=iso-8859-1' };
    for (const headers of [{}, latin1]) {
      const response = await post('/echo', { body: Buffer.from([0xf1]), headers });
      expect([...new Uint8Array(await response.arrayBuffer())]).toEqual([0xf1]);
    }
    expect(router.logs.at(-1)).toMatch(/INFO ñ/);
  });

  it('refuses a body over its limit', async () => {
    expect(await problemOf(await post('/echo', { body: 'a'.repeat(21) }))).toMatch(/^413 .*20 bytes/);
  });

  it('logs the remedy when the reply is still a map', async () => {
    expect((await post('/map', { body: '{}' })).status).toBe(500);
    expect(router.logs.at(-1)).toMatch(/ERROR .*marshal/);
  });

  it('shows the error when told not to mute it', async () => {
    expect(await (await post('/loud')).text()).toBe('java.lang.IllegalStateException: broken');
  });
});

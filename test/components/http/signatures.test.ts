import { execFileSync } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import '@shopify/shopify-api/adapters/web-api';
import { ApiVersion, LogSeverity, shopifyApi } from '@shopify/shopify-api';
import { isValidSlackRequest } from '@slack/bolt/dist/receivers/verify-request.js';
import { Webhook } from 'standardwebhooks';
import Stripe from 'stripe';
import * as twilio from 'twilio/lib/webhooks/webhooks.js';
import { schemeNames, schemes } from '../../../src/components/http/signatures/index.js';
import { faultsOf, startRoutes } from '../../support/routes.js';
import { connectTo, problemOf } from './wire.js';

const [NEW, OLD] = [1, 2].map((fill) => `whsec_${Buffer.alloc(32, fill).toString('base64')}`);
const BODY = '{ "texto" :\t"ma\\u00f1ana, mañana" }';
const FORM = { 'content-type': 'application/x-www-form-urlencoded' };
const PUBLIC = 'https://pan.example';
const now = () => Math.floor(Date.now() / 1000);
const door = (path, parameters, steps: unknown[] = [{ log: 'taken' }]) => ({
  from: { uri: `inbound:${path}`, parameters, steps },
});

let router;
const post = (path, body, headers = {}) => fetch(router.url + path, { method: 'POST', body, headers });
const statusOf = async (path, body, headers?) => (await post(path, body, headers)).status;
const sign = (scheme, { secret = NEW, age = 0 } = {}) =>
  schemes[scheme]({ secrets: [secret], tolerance: 0 }).sign({
    url: `${router.url}/${scheme}`,
    body: Buffer.from(BODY),
    contentType: 'application/json',
    id: 'evt_1',
    timestamp: now() - age,
  });
const deliver = (scheme, { url = `${router.url}/${scheme}`, headers }, body = BODY) =>
  fetch(url, { method: 'POST', body, headers });

beforeAll(async () => {
  const hmac = { verify: 'hmac', secret: 'k' };
  const routes = [
    ...schemeNames.map((verify) => door(`/${verify}`, { verify, secret: `${NEW}, ${OLD}` })),
    door('/list', { verify: 'bearer', secret: ['a,b', 'c'] }),
    door('/whatsapp', { verify: 'meta', secret: NEW, verifyToken: 'ours' }),
    door('/sms', { verify: 'twilio', secret: NEW, publicUrl: PUBLIC }, [
      { setBody: { simple: '${variable.request[form]}' } },
    ]),
    door('/voice', { verify: 'twilio', secret: NEW, publicUrl: `${PUBLIC}/hooks/call` }),
    door('/custom', {
      ...hmac,
      signatureHeader: 'X-Firma',
      encoding: 'base64',
      algorithm: 'sha512',
      prefix: 'v2=',
      timestampHeader: 'X-Hora',
    }),
    door('/field', { ...hmac, timestampField: 'meta.enviado' }),
  ];
  router = await startRoutes(JSON.stringify(routes), { environment: { LOG_LEVEL: 'trace' } });
});

describe.each(schemeNames)('%s', (scheme) => {
  it('takes either of two secrets and no other, and logs none of them', async () => {
    for (const secret of [NEW, OLD]) {
      expect(await (await deliver(scheme, sign(scheme, { secret }))).text()).toBe(BODY);
    }
    expect((await deliver(scheme, sign(scheme, { secret: 'another' }))).status).toBe(401);
    expect(await statusOf(`/${scheme}`, BODY)).toBe(401);
    expect(router.logs.join()).not.toContain('whsec_');
  });
});

it.each(schemeNames.filter((name) => name !== 'bearer'))('%s refuses a changed body', async (scheme) => {
  expect(await problemOf(await deliver(scheme, sign(scheme), `${BODY} `))).toMatch(/^401 .*does not match/);
});

it.each(['standard-webhooks', 'stripe', 'slack'])('%s allows 300 s either way', async (scheme) => {
  const at = (age) => deliver(scheme, sign(scheme, { age }));
  expect([(await at(280)).status, (await at(-280)).status]).toEqual([200, 200]);
  expect(await problemOf(await at(320))).toMatch(/^401 .*past/);
  expect(await problemOf(await at(-320))).toMatch(/^401 .*future/);
});

it('keeps the commas of a secret that is in a list', async () => {
  const withToken = (token) => statusOf('/list', 'x', { authorization: `Bearer ${token}` });
  expect(await Promise.all(['a,b', 'c', 'a'].map(withToken))).toEqual([200, 200, 401]);
});

describe("agrees with the maker's library", () => {
  it('of Standard Webhooks, also under the names that Svix gives the headers', async () => {
    const { headers } = sign('standard-webhooks');
    expect(new Webhook(NEW).verify(BODY, headers)).toEqual(JSON.parse(BODY));
    const svix = Object.entries(headers).map(([name, value]) => [name.replace('webhook', 'svix'), value]);
    expect(await statusOf('/standard-webhooks', BODY, svix)).toBe(200);
  });

  it('of Stripe, and ignores v0', async () => {
    const header = Stripe.webhooks.generateTestHeaderString({ payload: BODY, secret: NEW });
    expect(await statusOf('/stripe', BODY, { 'stripe-signature': header })).toBe(200);
    expect(await statusOf('/stripe', BODY, { 'stripe-signature': header.replace('v1', 'v0') })).toBe(401);
    const ours = sign('stripe').headers['stripe-signature'];
    expect(Stripe.webhooks.constructEvent(BODY, ours, NEW)).toEqual(JSON.parse(BODY));
  });

  it('of GitHub, whose scheme Meta shares', async () => {
    // It is ESM only, so it runs outside Jest.
    const script = `import { sign } from '@octokit/webhooks-methods';
      process.stdout.write(await sign(...process.argv.slice(1)))`;
    const theirs = String(execFileSync(process.execPath, ['--input-type=module', '-e', script, NEW, BODY]));
    for (const scheme of ['github', 'meta']) {
      expect(await statusOf(`/${scheme}`, BODY, { 'x-hub-signature-256': theirs })).toBe(200);
      expect(sign(scheme).headers['x-hub-signature-256']).toBe(theirs);
    }
  });

  it('of Slack', () => {
    const { headers } = sign('slack');
    headers['x-slack-request-timestamp'] = Number(headers['x-slack-request-timestamp']);
    const isValid = (body) => isValidSlackRequest({ signingSecret: NEW, body, headers });
    expect([isValid(BODY), isValid('other')]).toEqual([true, false]);
  });

  it('of Shopify, in both families of headers', async () => {
    const { webhooks } = shopifyApi({
      apiKey: 'key',
      apiSecretKey: NEW,
      hostName: 'pan.example',
      apiVersion: Object.values(ApiVersion)[0],
      isEmbeddedApp: false,
      logger: { level: LogSeverity.Error },
    });
    const { headers } = sign('shopify');
    for (const name of ['topic', 'shop-domain', 'api-version', 'webhook-id'])
      headers[`x-shopify-${name}`] = 'a';
    const rawRequest = new Request(PUBLIC, { method: 'POST', headers });
    expect(await webhooks.validate({ rawBody: BODY, rawRequest })).toMatchObject({ valid: true });
    expect(
      await statusOf('/shopify', BODY, { 'shopify-hmac-sha256': headers['x-shopify-hmac-sha256'] }),
    ).toBe(200);
  });

  it('of Twilio', () => {
    const { url, headers } = sign('twilio');
    expect(twilio.validateRequestWithBody(NEW, headers['x-twilio-signature'], url, BODY)).toBe(true);
  });
});

describe('Twilio behind a proxy', () => {
  const fields = { To: '+52155', Body: '\ufeff2 conchas & más=sí', Media: ['b', 'a', 'b'] };
  const form = 'To=%2B52155&Body=%EF%BB%BF2+conchas+%26+m%C3%A1s%3Ds%C3%AD&Media=b&Media=a&Media=b';
  const signedFor = (url, params = fields) => ({
    ...FORM,
    'x-twilio-signature': twilio.getExpectedTwilioSignature(NEW, url, params),
  });

  it("verifies a form for the public URL, with or without its port, and gives the route the form's fields", async () => {
    expect(await (await post('/sms', form, signedFor(`${PUBLIC}/sms`))).json()).toEqual(fields);
    expect(await statusOf('/sms', form, signedFor(`${PUBLIC}:443/sms`))).toBe(200);
    expect(await statusOf('/voice?a=1', form, signedFor(`${PUBLIC}/hooks/call?a=1`))).toBe(200);
  });

  it('refuses another field, query or origin', async () => {
    expect(await statusOf('/sms', `${form}&More=1`, signedFor(`${PUBLIC}/sms`))).toBe(401);
    expect(await statusOf('/sms?a=1', form, signedFor(`${PUBLIC}/sms`))).toBe(401);
    expect(await statusOf('/sms', form, signedFor(`${router.url}/sms`))).toBe(401);
  });

  it.each(["'", '%27'])('takes an apostrophe in the query that arrives as %s', async (written) => {
    const signature = signedFor(`${PUBLIC}/sms?z=O'Hara&a=1`, {})['x-twilio-signature'];
    const { socket, closed } = await connectTo(router.url);
    const headers = `Host: inside\r\nConnection: close\r\nX-Twilio-Signature: ${signature}`;
    socket.write(`POST /sms?z=O${written}Hara&a=1 HTTP/1.1\r\n${headers}\r\n\r\n`);
    expect(await closed).toMatch(/^HTTP\/1.1 200/);
  });

  it('takes JSON only with its hash in the signed URL', async () => {
    const path = `/sms?bodySHA256=${twilio.getExpectedBodyHash(BODY)}`;
    expect(await statusOf(path, BODY, signedFor(PUBLIC + path, {}))).toBe(200);
    expect(await problemOf(await post('/sms', BODY, signedFor(`${PUBLIC}/sms`, {})))).toMatch(
      /^401 .*bodySHA256/,
    );
  });
});

describe('a handshake', () => {
  it("is answered for Meta's token alone, and runs no route", async () => {
    const logged = router.logs.length;
    const ask = (token) =>
      fetch(`${router.url}/whatsapp?hub.mode=subscribe&hub.verify_token=${token}&hub.challenge=%3Cb%3E42`);
    const right = await ask('ours');
    expect([right.status, await right.text()]).toEqual([200, '<b>42']);
    expect(right.headers.get('content-type')).toMatch(/^text\/plain/);
    expect([(await ask('theirs')).status, (await fetch(`${router.url}/whatsapp`)).status]).toEqual([
      403, 403,
    ]);
    expect(router.logs).toHaveLength(logged);
  });

  it('is answered for Slack only when signed', async () => {
    const body = '{"type":"url_verification","challenge":"abc"}';
    const { headers } = schemes.slack({ secrets: [NEW] }).sign({ body: Buffer.from(body), timestamp: now() });
    expect(await (await post('/slack', body, headers)).text()).toBe('abc');
    expect(await statusOf('/slack', body)).toBe(401);
  });
});

describe('a generic HMAC', () => {
  it('has the chosen header, hash, encoding and prefix, and covers its timestamp header', async () => {
    const headersAt = (time, claimed = time) => ({
      'x-firma': `v2=${createHmac('sha512', 'k').update(`${time}.${BODY}`).digest('base64')}`,
      'x-hora': String(claimed),
    });
    expect(await statusOf('/custom', BODY, headersAt(now()))).toBe(200);
    expect(await problemOf(await post('/custom', BODY, headersAt(now() - 600)))).toMatch(/past/);
    expect(await problemOf(await post('/custom', BODY, headersAt(now() - 600, now())))).toMatch(/not match/);
  });

  const json = (enviado) => JSON.stringify({ meta: { enviado } });
  it.each([
    ['seconds', () => json(now()), {}, 200],
    ['milliseconds', () => json(Date.now()), {}, 200],
    ['an ISO time, after a BOM', () => `\ufeff${json(new Date())}`, {}, 200],
    ['gzip', () => gzipSync(json(now())), { 'content-encoding': 'gzip' }, 200],
    ['a form', () => `meta.enviado=${now()}`, FORM, 200],
    ['an old time', () => json(now() - 600), {}, 401],
    ['a time with no offset', () => json(new Date().toISOString().slice(0, -1)), {}, 401],
    ['no time', () => '{}', {}, 401],
  ])('reads its time from a body with %s', async (_name, make, headers, status) => {
    const body = make();
    const signature = createHmac('sha256', 'k').update(body).digest('hex').toUpperCase();
    expect(await statusOf('/field', body, { ...headers, 'x-signature': signature })).toBe(status);
  });
});

it.each([
  [{ secret: ' , ' }, /is empty/],
  [{ secret: ['hush', ''] }, /is empty/],
  [{ secret: 'hush', timestampField: 'a' }, /only for "verify: hmac"/],
  [{ secret: 'hush', verify: 'hmac', timestampField: 'a', timestampHeader: 'b' }, /not both/],
  [{ secret: 'hush', verify: 'twilio', publicUrl: 'pan.example' }, /must be a URL/],
])('a door cannot be set up with %j', async (parameters, expected) => {
  const faults = await faultsOf(JSON.stringify([door('/a', parameters)]));
  expect(faults).toEqual([expect.stringMatching(expected)]);
  expect(faults[0]).not.toContain('hush');
});

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { stopAtEnd } from '../support/cleanup.js';

export interface Call {
  name: string;
  key?: string;
  traceId?: string;
  body: string;
}

/** `silence` takes the call and never says so. A number refuses it with that status. An object is the reply's JSON. */
type Answer = (call: Call, query: URLSearchParams) => 'silence' | number | object | undefined;

export type Site = Awaited<ReturnType<typeof startSite>>;

/** The HTTP destination of every kind of work, each under a path of its own. `taken` has the posts that it accepted. */
export async function startSite(taken: Call[] = []) {
  const answers: Record<string, Answer> = {};
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, 'http://site');
    const { 'idempotency-key': key, traceparent } = request.headers as Record<string, string | undefined>;
    const call = {
      name: pathname.slice(1),
      key,
      traceId: traceparent?.split('-')[1],
      body: await text(request),
    };
    const answer = answers[call.name]?.(call, searchParams) ?? {};
    if (typeof answer === 'number') return response.writeHead(answer).end();
    if (request.method === 'POST') taken.push(call);
    if (answer !== 'silence')
      response.setHeader('Content-Type', 'application/json').end(JSON.stringify(answer));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  stopAtEnd(() => server.close().closeAllConnections());

  const calls = (name: string) => taken.filter((call) => call.name === name);
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    taken,
    answers,
    calls,
    keys: (name: string) => calls(name).map(({ key }) => key),
    bodies: (name: string) => calls(name).map(({ body }) => JSON.parse(body)),
  };
}

export const toSite = (name: string) => ({ to: `{{env:SITE_URL}}/${name}?httpMethod=POST` });

export const route = (id: string, uri: string, ...steps: object[]) => ({
  route: { id, from: { uri, steps } },
});

export const keyFrom = (variable: string) => ({
  setHeader: { name: 'Idempotency-Key', simple: `\${variable.${variable}}` },
});

/** A channel of the ledger `orders` that posts to the site, under its own name and with the operation's key. */
export const channel = (name: string, options = '', ...steps: object[]) =>
  route(name, `channel:${name}?ledger=orders${options}`, ...steps, keyFrom('idempotencia'), toSite(name));

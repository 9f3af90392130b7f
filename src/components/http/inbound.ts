import type { IncomingMessage } from 'node:http';
import { BlockList, isIP } from 'node:net';
import { z } from 'zod';
import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import { asError, blamedIn } from '../../engine/errors.js';
import { Exchange } from '../../engine/exchange.js';
import { stringifyJson } from '../../engine/json.js';
import { byteSize, duration, oneOf, text } from '../../engine/options.js';
import type { Route } from '../../engine/route.js';
import type { Settings } from '../../engine/settings.js';
import { caseBlind, isList, isMap, type ValueMap } from '../../engine/values.js';
import { decodeText, encodeBody } from './charsets.js';
import { listenerOf } from './listener.js';
import { methodList, pathOption, type Match } from './paths.js';
import { correlationOf, problem, Refusal, statusSetOn, type Reply } from './reply.js';
import { inflated, readBody } from './request-body.js';
import { schemeNames, schemes } from './signatures/index.js';
import type { Verifier } from './signatures/scheme.js';
import { wireHeaders } from './wire-headers.js';

const options = z.strictObject({
  path: pathOption(),
  method: methodList().default(['POST']).describe('The methods that it takes.'),
  maxBodySize: byteSize()
    .default(1024 * 1024)
    .describe('The largest body, as sent and once inflated. A larger one gets 413.'),
  verify: oneOf(...schemeNames, 'none')
    .optional()
    .describe(
      'How requests are signed: `standard-webhooks` when there is a secret. `none` takes any request.',
    ),
  secret: text()
    .regex(/\S/, 'is empty, so anyone could sign. Give the secret that the sender has, or leave it unset')
    .optional()
    .describe('The secret shared with the sender. With neither this nor `verify`, HOST must be loopback.'),
  tolerance: duration(1000).default(300_000).describe('How far a signed timestamp may be from now.'),
});
type Options = z.output<typeof options>;

function verifierOf({ verify, secret, tolerance }: Options): Verifier | undefined {
  if (verify === 'none') return undefined;
  if (secret !== undefined) return schemes[verify ?? 'standard-webhooks']({ secret, tolerance });
  if (verify === undefined) return undefined;
  throw new Error(`"verify: ${verify}" needs a "secret": give the one that the sender signs with.`);
}

export function isLoopback(host: string): boolean {
  if (isIP(host) === 0) return host.toLowerCase() === 'localhost';
  const loopback = new BlockList();
  loopback.addSubnet('127.0.0.0', 8);
  loopback.addAddress('::1', 'ipv6');
  return loopback.check(host, isIP(host) === 6 ? 'ipv6' : 'ipv4');
}

function refuseUnsignedExposure({ path, verify, secret }: Options, host: string): void {
  if (verify !== undefined || secret !== undefined || isLoopback(host)) return;
  throw new Error(
    `The door inbound:${path} takes unsigned requests, and HOST ${host} is open to other machines. ` +
      'Give it a "secret" (WEBHOOK_SECRET in the order router), or set HOST to 127.0.0.1, ' +
      'or write "verify: none" if something in front of it checks the senders.',
  );
}

/** The variable `request`. */
function describeRequest(request: IncomingMessage, { path, query, params }: Match<unknown>): ValueMap {
  return { method: request.method, path, params, query, headers: caseBlind(request.headers) };
}

function replyOf(exchange: Exchange): Reply {
  const headers = wireHeaders(exchange.headers);
  const isData = isMap(exchange.body) || isList(exchange.body);
  if (isData) headers['content-type'] ??= 'application/json';
  const body = encodeBody(isData ? stringifyJson(exchange.body) : exchange.body, headers);
  if (body.length > 0) {
    headers['content-type'] ??= Buffer.isBuffer(exchange.body)
      ? 'application/octet-stream'
      : 'text/plain; charset=utf-8';
  }
  return { status: statusSetOn(exchange) ?? (body.length === 0 ? 204 : 200), headers, body };
}

function replyToFailure(error: Error, route: Route, exchange: Exchange): Reply {
  if (error instanceof Refusal) return problem(error.status, error.message, error.headers);
  const blamed = blamedIn(error);
  if (blamed?.blame === 'malformed') return problem(400, blamed.message);
  if (blamed?.blame === 'invalid') return problem(422, blamed.message);
  if (blamed?.blame === 'unavailable') {
    const seconds = Math.min(Math.max(Math.ceil((blamed.retryAfterMs ?? 0) / 1000), 1), 3600);
    return problem(503, blamed.message, { 'retry-after': String(seconds) });
  }
  route.report(exchange, error);
  return problem(500, "The route failed. The cause is in the router's log, under this X-Correlation-Id.");
}

export function inbound(settings: Settings): ComponentDefinition {
  return defineComponent({
    name: 'inbound',
    description:
      'An HTTP door with guards. The body is text, and the variable `request` holds `method`, `path`, ' +
      '`params`, `query` and `headers`. The reply has only the headers that the route set.',
    path: ['path'],
    options,

    consumer(given, route, context) {
      const { path, method, maxBodySize } = given;
      const verify = verifierOf(given);

      // Cheapest guard first, and nothing is inflated or decoded until the sender is known.
      const admit = async (request: IncomingMessage): Promise<string> => {
        const sent = await readBody(request, maxBodySize);
        verify?.(request, sent);
        const encoding = request.headers['content-encoding'];
        const bytes = encoding === undefined ? sent : await inflated(sent, encoding, maxBodySize);
        return decodeText(bytes, request.headers['content-type']);
      };

      return listenerOf(context, settings).add({
        routeId: route.id,
        path,
        methods: method,
        beforeListening: () => refuseUnsignedExposure(given, settings.values.HOST),
        async answer(request, match) {
          const correlation = correlationOf(request);
          const exchange = new Exchange();
          exchange.pattern = 'InOut';
          exchange.variables.set('correlacion', correlation).set('request', describeRequest(request, match));
          let reply: Reply;
          try {
            exchange.body = await admit(request);
            await route.run(exchange);
            reply = replyOf(exchange);
          } catch (error) {
            reply = replyToFailure(asError(error), route, exchange);
          }
          reply.headers['x-correlation-id'] = correlation;
          return reply;
        },
      });
    },
  });
}

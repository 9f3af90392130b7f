import type { IncomingMessage } from 'node:http';
import { parse } from 'node:querystring';
import { z } from 'zod';
import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import { asError, blamedIn, illegalArgument, javaClassOf } from '../../engine/errors.js';
import { Exchange, type Processor } from '../../engine/exchange.js';
import { byteSize, flag, text } from '../../engine/options.js';
import type { Route } from '../../engine/route.js';
import type { Settings } from '../../engine/settings.js';
import { isList, isMap, toText } from '../../engine/values.js';
import { bytesOrText, encodeBody } from './charsets.js';
import { listenerOf, type Door } from './listener.js';
import { negotiation } from './negotiation.js';
import { methodList, METHODS, pathOption, type Match } from './paths.js';
import { retryAfter, statusSetOn, type Reply } from './reply.js';
import { readBody } from './request-body.js';
import {
  appendHeader,
  CACHE_HEADERS,
  FORM,
  isCamelHeader,
  mediaTypeOf,
  wireHeaders,
  type WireHeaders,
} from './wire-headers.js';

export const platformOptions = z.strictObject({
  path: pathOption(),
  httpMethodRestrict: methodList()
    .default([...METHODS])
    .describe('The methods that it takes.'),
  matchOnUriPrefix: flag().default(false).describe('Whether it also takes every path below its own.'),
  consumes: text().optional().describe('The media types that it takes. Another gets 415.'),
  produces: text()
    .optional()
    .describe('The media types that it gives. A request that accepts none gets 406.'),
  muteException: flag().default(true).describe("Whether a failure's reply leaves out the error."),
  returnHttpRequestHeaders: flag()
    .default(false)
    .describe('Whether standard request headers, such as Authorization, are sent back in the reply.'),
  populateBodyWithForm: flag().default(true).describe("Whether a form's fields become the body, as a map."),
  maxBodySize: byteSize()
    .default(10 * 1024 * 1024)
    .describe('The largest body. A larger one gets 413.'),
});
type Options = z.output<typeof platformOptions>;
type Fields = Record<string, string | string[] | undefined>;

const REQUEST_ONLY =
  /^(a-im|accept(-(charset|datetime|encoding|language))?|access-control-request-.*|(proxy-)?authorization|cookie|forwarded|from|if-.*|max-forwards|origin|prefer|range|referer|user-agent)$/;
// Headers are echoed, so a link such as `?Set-Cookie=…` would otherwise steer the browser that follows it.
const STEERS_BROWSER =
  /^(set-cookie2?|location|refresh|link|clear-site-data|content-(type|encoding|disposition|security-policy.*)|access-control-.*)$/i;

function addFields({ headers }: Exchange, fields: Fields, isWanted: (name: string) => boolean): void {
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined && !isCamelHeader(name) && isWanted(name)) appendHeader(headers, name, value);
  }
}

const isHarmless = (name: string): boolean => !STEERS_BROWSER.test(name);

function exchangeOf(request: IncomingMessage, match: Match<unknown>, body: Buffer, given: Options): Exchange {
  const exchange = new Exchange();
  const { headers } = exchange;
  const contentType = request.headers['content-type'];
  exchange.pattern = 'InOut';
  exchange.body = bytesOrText(body, contentType);

  const { rawHeaders } = request;
  for (let index = 0; index < rawHeaders.length; index += 2) {
    const name = rawHeaders[index] ?? '';
    if (!isCamelHeader(name)) appendHeader(headers, name, rawHeaders[index + 1] ?? '');
  }
  addFields(exchange, match.query, isHarmless);
  addFields(exchange, match.params, () => true);
  if (mediaTypeOf(contentType) === FORM) {
    const form = parse(toText(exchange.body));
    addFields(exchange, form, isHarmless);
    const fields = Object.entries(form).filter(([name]) => !isCamelHeader(name));
    if (given.populateBodyWithForm) exchange.body = Object.fromEntries(fields);
  }

  headers.set('CamelHttpMethod', request.method);
  headers.set('CamelHttpPath', match.path);
  headers.set('CamelHttpUri', request.url);
  headers.set('CamelHttpUrl', `http://${request.headers.host ?? 'localhost'}${request.url ?? ''}`);
  if (match.rawQuery !== undefined) headers.set('CamelHttpQuery', match.rawQuery);
  return exchange;
}

function echoedHeaders(exchange: Exchange, { params }: Match<unknown>, given: Options): WireHeaders {
  const inPath = Object.keys(params).map((name) => name.toLowerCase());
  return wireHeaders(
    exchange.headers,
    (name) =>
      CACHE_HEADERS.has(name) ||
      inPath.includes(name) ||
      (!given.returnHttpRequestHeaders && REQUEST_ONLY.test(name)),
  );
}

function replyOf(exchange: Exchange, headers: WireHeaders, route: Route): Reply {
  const { body } = exchange;
  if (isMap(body) || isList(body)) {
    route.report(
      exchange,
      illegalArgument('The reply is a map or a list. End the route with "marshal: {json: {}}"'),
    );
    return { status: 500, headers, body: Buffer.from('Internal Server Error') };
  }
  const isBlank = body === null || (typeof body === 'string' && body.trim() === '');
  return { status: statusSetOn(exchange) ?? (isBlank ? 204 : 200), headers, body: encodeBody(body, headers) };
}

// The ledger's database and its intake fail under these names, and say when to come back. An `sql:` step does not.
const LEDGER_FAILURES = /\.(CannotGetJdbcConnection|TransientDataAccess|RejectedExecution)Exception$/;

/** How long a sender should wait, when it is the ledger that cannot take the message now. */
function ledgerWaitOf(error: Error): number | undefined {
  const blamed = blamedIn(error);
  return blamed && LEDGER_FAILURES.test(blamed.javaClass) ? blamed.retryAfterMs : undefined;
}

function replyToFailure(error: Error, exchange: Exchange, headers: WireHeaders, given: Options): Reply {
  // A status left by an earlier call that went well must not hide the failure.
  const chosen = toText(exchange.headers.get('CamelHttpResponseCode'));
  delete headers['content-encoding'];
  const wait = ledgerWaitOf(error);
  const status = /^[45]\d\d$/.test(chosen) ? Number(chosen) : 500;
  if (wait !== undefined) Object.assign(headers, retryAfter(wait));
  return {
    status: wait === undefined ? status : 503,
    headers: { ...headers, 'content-type': 'text/plain; charset=utf-8' },
    body: Buffer.from(given.muteException ? '' : `${javaClassOf(error)}: ${error.message}`),
  };
}

/** A door that treats requests as Camel does. `run` takes the message through the route. */
export function platformDoor(
  given: Options,
  route: Route,
  run: Processor = (exchange) => route.run(exchange),
): Door {
  const negotiate = negotiation(given.consumes, given.produces);
  return {
    routeId: route.id,
    path: given.path,
    methods: given.httpMethodRestrict,
    prefix: given.matchOnUriPrefix,
    async answer(request, match) {
      negotiate(request);
      const exchange = exchangeOf(request, match, await readBody(request, given.maxBodySize), given);
      try {
        await run(exchange);
        return replyOf(exchange, echoedHeaders(exchange, match, given), route);
      } catch (error) {
        route.report(exchange, error);
        return replyToFailure(asError(error), exchange, echoedHeaders(exchange, match, given), given);
      }
    },
  };
}

export function platformHttp(settings: Settings): ComponentDefinition {
  return defineComponent({
    name: 'platform-http',
    description:
      "Serves HTTP as Camel does: the request's headers, query, path parameters and form fields become " +
      "message headers, and the message's headers go back in the reply.",
    path: ['path'],
    options: platformOptions,
    consumer: (given, route, context) => listenerOf(context, settings).add(platformDoor(given, route)),
  });
}

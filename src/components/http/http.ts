import { parse, stringify, type ParsedUrlQueryInput } from 'node:querystring';
import { setTimeout as pause } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import { illegalArgument } from '../../engine/errors.js';
import type { Exchange } from '../../engine/exchange.js';
import { Headers } from '../../engine/headers.js';
import { stringifyJson } from '../../engine/json.js';
import { isList, isMap, toText } from '../../engine/values.js';
import { bytesOrText, encodeBody } from './charsets.js';
import { authorizationOf } from './client/authorization.js';
import { Client, type Call, type CallLimits, type Response } from './client/client.js';
import { oversizeFailure, retryAfterOf, statusFailure } from './client/failures.js';
import { httpOptions, okStatuses, type HttpOptions } from './client/options.js';
import { endpointUrl, targeting, type Target } from './client/target.js';
import {
  CACHE_HEADERS,
  FORM,
  isCamelHeader,
  mediaTypeOf,
  wireHeaders,
  type WireHeaders,
} from './wire-headers.js';

/** How much of a failure's reply its error keeps. */
const ERROR_BODY_BYTES = 64 * 1024;
const RETRY_MS = 1000;
/** A server that asks for a longer wait than this is not retried: a shutdown would not wait for it. */
const LONGEST_RETRY_MS = 20_000;
const KNOWN_METHOD = /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE)$/;
const HOP_BY_HOP = /^(connection|keep-alive|transfer-encoding)$/i;
const RESPELT = new Map([
  ['content-type', 'Content-Type'],
  ['content-length', 'Content-Length'],
]);

type Sender = Pick<Client, 'send'>;

function methodOf({ headers, body }: Exchange, target: Target, options: HttpOptions): string {
  const given = options.skipControlHeaders ? null : headers.get('CamelHttpMethod');
  if (given === null) return body === null || target.query !== '' ? 'GET' : 'POST';
  const method = toText(given).toUpperCase();
  if (KNOWN_METHOD.test(method)) return method;
  throw illegalArgument('The header CamelHttpMethod must be a method such as GET or POST', {
    blame: 'invalid',
  });
}

function carriesBody(method: string, { getWithBody, deleteWithBody }: HttpOptions): boolean {
  if (method === 'GET') return getWithBody;
  return method === 'DELETE' ? deleteWithBody : method.startsWith('P');
}

function dataAsText(body: object, headers: WireHeaders): string {
  headers['content-type'] ??= 'application/json';
  if (mediaTypeOf(headers['content-type']) !== FORM) return stringifyJson(body);
  const fields = Object.entries(body).map(([name, value]) => [name, [value].flat().map(toText)]);
  return stringify(Object.fromEntries(fields) as ParsedUrlQueryInput);
}

function bytesOf(body: unknown, headers: WireHeaders): Buffer {
  const bytes = encodeBody(isMap(body) || isList(body) ? dataAsText(body, headers) : body, headers);
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  return headers['content-encoding'] === 'gzip' && !isGzip ? gzipSync(bytes) : bytes;
}

function isKeptBack(name: string): boolean {
  return name === 'accept-encoding' || CACHE_HEADERS.has(name);
}

/** A request's query parameters became headers on the way in, and are passed on only as a query. */
function dropQueryParameters(headers: WireHeaders, exchange: Exchange): void {
  for (const [name, value] of Object.entries(parse(toText(exchange.headers.get('CamelHttpQuery'))))) {
    if (toText(exchange.headers.get(name)) === toText(value))
      Reflect.deleteProperty(headers, name.toLowerCase());
  }
}

/** Compiles the options into what turns a message into a request. */
function calling(url: URL, options: HttpOptions, limits: CallLimits): (exchange: Exchange) => Call {
  const targetOf = targeting(url, options);
  const authorization = authorizationOf(url, options);
  const defaults = wireHeaders([['user-agent', options.userAgent]]);
  if (options.connectionClose) defaults['connection'] = 'close';
  const keptBack = options.skipRequestHeaders ? (name: string) => name !== 'content-type' : isKeptBack;
  return (exchange) => {
    const target = targetOf(exchange.headers);
    const method = options.httpMethod ?? methodOf(exchange, target, options);
    const headers = { ...defaults, ...wireHeaders(exchange.headers, keptBack) };
    if (options.bridgeEndpoint) dropQueryParameters(headers, exchange);
    if (authorization !== undefined) headers['authorization'] = authorization;
    const hasBody = exchange.body !== null && carriesBody(method, options);
    if (!hasBody) delete headers['content-type'];
    const body = hasBody ? bytesOf(exchange.body, headers) : undefined;
    return { target, method, headers, body, signal: exchange.signal, limits };
  };
}

/** Camel's client tries a 429 or a 503 once more by itself. */
async function sendWithRetry(client: Sender, call: Call): Promise<Response> {
  const response = await client.send(call);
  if (response.status !== 429 && response.status !== 503) return response;
  const wait = retryAfterOf(response) ?? RETRY_MS;
  if (wait > LONGEST_RETRY_MS) return response;
  await pause(wait);
  return client.send(call);
}

function takeReply(exchange: Exchange, call: Call, response: Response, options: HttpOptions): void {
  const { status, headers, body, isCutShort } = response;
  const hasNone = status === 204 || status === 304 || call.method === 'HEAD';
  exchange.body = hasNone ? null : isCutShort ? body : bytesOrText(body, headers.get('content-type'));
  for (const [name, value] of exchange.headers) if (value === null) exchange.headers.delete(name);
  // These two described the body that was sent.
  exchange.headers.delete('Content-Type');
  exchange.headers.delete('Content-Encoding');
  if (options.skipResponseHeaders) return;
  for (const [name, value] of headers) {
    if (isCamelHeader(name) || HOP_BY_HOP.test(name)) continue;
    exchange.headers.delete(name);
    exchange.headers.set(RESPELT.get(name.toLowerCase()) ?? name, value);
  }
}

/** All that an endpoint does around the client's call, which a route test's stub answers instead. */
export function httpSender(
  scheme: string,
  options: HttpOptions,
): (exchange: Exchange, client: Sender) => Promise<void> {
  const { throwExceptionOnFailure, maxResponseSize } = options;
  const isOk = okStatuses(options.okStatusCodeRange);
  const isFailure = (status: number): boolean => throwExceptionOnFailure && !isOk(status);
  const callOf = calling(endpointUrl(scheme, options), options, {
    connectMs: options.connectTimeout,
    silenceMs: options.responseTimeout || options.soTimeout,
    bytesFor: (status) => (isFailure(status) ? Math.min(ERROR_BODY_BYTES, maxResponseSize) : maxResponseSize),
  });

  return async (exchange, client) => {
    const call = callOf(exchange);
    exchange.noteSent?.(
      `${call.method} ${call.target.path}`,
      call.headers['content-encoding'] ? undefined : call.body,
    );
    // Whoever set a signal keeps the record of attempts, and must be the only one to make them.
    const mayRetry = !options.automaticRetriesDisabled && exchange.signal === undefined;
    const response = await (mayRetry ? sendWithRetry(client, call) : client.send(call));
    if (!options.copyHeaders && !isFailure(response.status)) exchange.headers = new Headers();
    exchange.headers.set('CamelHttpResponseCode', response.status);
    exchange.headers.set('CamelHttpResponseText', response.statusText);
    if (isFailure(response.status)) throw statusFailure(call, response);
    if (response.isCutShort && isOk(response.status)) throw oversizeFailure(call, response);
    takeReply(exchange, call, response, options);
  };
}

function httpComponent(scheme: 'http' | 'https'): ComponentDefinition {
  return defineComponent({
    name: scheme,
    description:
      `Calls an ${scheme.toUpperCase()} server with the message, which the reply then replaces. The headers ` +
      'CamelHttpMethod, CamelHttpUri, CamelHttpPath and CamelHttpQuery steer it. Unknown options are the query.',
    path: (httpUri) => ({ httpUri }),
    options: httpOptions,

    async producer(options, context) {
      const send = httpSender(scheme, options);
      const client = context.shared(Client);
      await context.use(client);
      return (exchange) => send(exchange, client);
    },
  });
}

export const http = httpComponent('http');
export const https = httpComponent('https');

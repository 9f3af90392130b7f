import { parse } from 'node:querystring';
import { setTimeout as pause } from 'node:timers/promises';
import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import { hasSdk } from '../../environment/spans.js';
import { illegalArgument } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import { Headers } from '../../message/headers.js';
import { stringifyJson } from '../../message/json.js';
import { isList, isMap, toText } from '../../message/values.js';
import { deliveryKeyOf } from '../messaging/delivery-id.js';
import { bytesOrText, encodeBody } from './charsets.js';
import { authorizationOf, noteAuthorization } from './client/authorization.js';
import type { Call, CallLimits, Response, Send } from './client/call.js';
import { withCallSpans } from './client/call-span.js';
import { connect } from './client/connection.js';
import { oversizeFailure, retryAfterOf, statusFailure } from './client/failures.js';
import { httpOptions, okStatuses, USUAL_OK_RANGE, type HttpOptions } from './client/options.js';
import { noteCall, RecordedReply, responseFrom } from './client/record.js';
import { webhookIdOf } from './client/signing.js';
import { endpointUrl, compileTarget, type Target } from './client/target.js';
import { compress } from './compression.js';
import { writeForm } from './form.js';
import { untouchedUpload } from './uploads.js';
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

interface Sender {
  send: Send;
}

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

function dataAsBytes(body: object, headers: WireHeaders): Buffer {
  headers['content-type'] ??= 'application/json';
  const isForm = mediaTypeOf(headers['content-type']) === FORM;
  return isForm ? writeForm(body, headers) : encodeBody(stringifyJson(body), headers);
}

function bytesOf(exchange: Exchange, headers: WireHeaders): Buffer {
  const body = untouchedUpload(exchange, headers) ?? exchange.body;
  const bytes = isMap(body) || isList(body) ? dataAsBytes(body, headers) : encodeBody(body, headers);
  return compress(bytes, headers['content-encoding'], !Buffer.isBuffer(body));
}

function isFilteredOut(name: string): boolean {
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
function compileRequest(url: URL, options: HttpOptions, limits: CallLimits): (exchange: Exchange) => Call {
  const targetOf = compileTarget(url, options);
  // Credentials in a file are added as the call is sent, so that a route test needs no such file.
  const isInFile = options.authPasswordFile !== undefined || options.authBearerTokenFile !== undefined;
  const authorization = isInFile ? undefined : authorizationOf(url, options);
  const defaults = wireHeaders([['user-agent', options.userAgent]]);
  if (options.connectionClose) defaults['connection'] = 'close';
  const headerFilter = options.skipRequestHeaders ? (name: string) => name !== 'content-type' : isFilteredOut;
  return (exchange) => {
    const target = targetOf(exchange.headers);
    const method = options.httpMethod ?? methodOf(exchange, target, options);
    const headers = { ...defaults, ...wireHeaders(exchange.headers, headerFilter) };
    if (options.bridgeEndpoint) dropQueryParameters(headers, exchange);
    if (authorization !== undefined) headers['authorization'] = authorization;
    const hasBody = exchange.body !== null && carriesBody(method, options);
    if (!hasBody) delete headers['content-type'];
    const body = hasBody ? bytesOf(exchange, headers) : undefined;
    const call: Call = { target, method, headers, body, signal: exchange.signal, limits };
    call.webhookId = () => webhookIdOf(exchange, call);
    return call;
  };
}

/** Camel holds a request's, a reply's or a format's output as a stream, which its client cannot send twice. */
function isRepeatable(exchange: Exchange, call: Call): boolean {
  return call.body === undefined || exchange.content !== exchange.serialized;
}

/**
 * A 303 says that the server has acted, and names the result. A channel or a task that took it for a failure would
 * deliver again. Elsewhere it is an error, as in Camel.
 */
function isDelivered(exchange: Exchange, { method }: Call, status: number, options: HttpOptions): boolean {
  const isUsualRange = options.okStatusCodeRange === USUAL_OK_RANGE;
  return (
    status === 303 && isUsualRange && !/^(GET|HEAD)$/.test(method) && deliveryKeyOf(exchange) !== undefined
  );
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
  exchange.serialized = exchange.body;
  for (const [name, value] of exchange.headers) if (value === null) exchange.headers.delete(name);
  // These two headers described the request's body, and would be wrong for the reply's.
  exchange.headers.delete('Content-Type');
  exchange.headers.delete('Content-Encoding');
  if (options.skipResponseHeaders) return;
  for (const [name, value] of headers) {
    if (isCamelHeader(name) || HOP_BY_HOP.test(name)) continue;
    exchange.headers.delete(name);
    exchange.headers.set(RESPELT.get(name.toLowerCase()) ?? name, value);
  }
}

/**
 * Builds the request and reads the reply. The call itself is passed in, so that a route test can replace it with a
 * stub.
 */
export function httpSender(
  scheme: string,
  options: HttpOptions,
): (exchange: Exchange, client: Sender) => Promise<void> {
  const { throwExceptionOnFailure, maxResponseSize } = options;
  const isOk = okStatuses(options.okStatusCodeRange);
  const isFailure = (status: number): boolean => throwExceptionOnFailure && !isOk(status);
  const callOf = compileRequest(endpointUrl(scheme, options), options, {
    connectMs: options.connectTimeout,
    silenceMs: options.responseTimeout || options.soTimeout,
    bytesFor: (status) => (isFailure(status) ? Math.min(ERROR_BODY_BYTES, maxResponseSize) : maxResponseSize),
  });

  return async (exchange, client) => {
    const call = callOf(exchange);
    const outgoing = noteCall(exchange, call);
    const { dryRun } = exchange;
    const recorded = outgoing && dryRun?.replyTo(outgoing);
    // A caller that sets a signal, such as a channel, records each attempt itself. A retry here would be missing from
    // that record.
    const mayRetry =
      !options.automaticRetriesDisabled && exchange.signal === undefined && isRepeatable(exchange, call);
    const response = dryRun
      ? responseFrom(recorded)
      : await (mayRetry ? sendWithRetry(client, call) : client.send(call));
    if (outgoing) outgoing.reply = new RecordedReply(response);
    noteAuthorization(exchange, response.authorization);
    const hasFailed = isFailure(response.status) && !isDelivered(exchange, call, response.status, options);
    if (!options.copyHeaders && !hasFailed) exchange.headers = new Headers();
    exchange.headers.set('CamelHttpResponseCode', response.status);
    exchange.headers.set('CamelHttpResponseText', response.statusText);
    if (hasFailed) throw statusFailure(call, response);
    if (response.isCutShort && isOk(response.status)) throw oversizeFailure(call, response);
    takeReply(exchange, call, response, options);
    if (dryRun && recorded?.body === undefined) exchange.content = dryRun.unknownReply();
  };
}

function httpComponent(scheme: 'http' | 'https'): ComponentDefinition {
  return defineComponent({
    name: scheme,
    description:
      `Calls an ${scheme.toUpperCase()} server with the message, which the reply then replaces. The headers ` +
      'CamelHttpMethod, CamelHttpUri, CamelHttpPath and CamelHttpQuery change the method and the URL. An option that is not listed here is sent as a query parameter.',
    path: (httpUri) => ({ httpUri }),
    options: httpOptions,
    allowsDryRun: true,
    makesOwnSpans: true,

    async producer(options, context) {
      const call = httpSender(scheme, options);
      const client = { send: await connect(endpointUrl(scheme, options), options, context) };
      return (exchange) => call(exchange, hasSdk() ? { send: withCallSpans(client.send, exchange) } : client);
    },
  });
}

export const http = httpComponent('http');
export const https = httpComponent('https');

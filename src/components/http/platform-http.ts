import type { IncomingMessage } from 'node:http';
import { z } from 'zod';
import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import type { Route } from '../../engine/runtime/route.js';
import { byteSize, flag, noEffectSince, text } from '../../environment/options.js';
import type { Settings } from '../../environment/settings.js';
import { asError, blamedIn, illegalArgument, javaClassOf } from '../../message/errors.js';
import { Exchange, type Processor } from '../../message/exchange.js';
import { mapOf } from '../../message/key-order.js';
import { isList, isMap, toText } from '../../message/values.js';
import { bytesOrText, charsetOption, encodeBody } from './charsets.js';
import { isCompressed } from './compression.js';
import { parseForm, parseQuery, type Form } from './form.js';
import { listenerOf, type Door } from './listener.js';
import { maxPartsOption, MULTIPART, parseMultipart } from './multipart.js';
import { negotiation } from './negotiation.js';
import { methodList, METHODS, pathOption, type Match } from './paths.js';
import { Refusal, retryAfter, statusSetOn, type Reply } from './reply.js';
import { inflated, readBody } from './request-body.js';
import { takeUpload, untouchedUpload } from './uploads.js';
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
  populateBodyWithForm: flag()
    .default(true)
    .describe(
      'Whether a posted form replaces the body: with a map of its fields, or with the uploaded file if there is just one.',
    ),
  maxBodySize: byteSize()
    .default(10 * 1024 * 1024)
    .describe('The largest body. A larger one gets 413.'),
  maxParts: maxPartsOption(),
  useStreaming: flag()
    .optional()
    .describe(
      noEffectSince(
        'a request is read whole before its route starts. For a large one, raise `maxBodySize`.',
        'una petición se lee entera antes de que empiece su ruta. Para una grande, sube `maxBodySize`.',
      ),
    )
    .meta({ alreadySo: 'false' }),
  charset: charsetOption('The charset of a body that declares none, and of a query that is not UTF-8.'),
});
type Options = z.output<typeof platformOptions>;
type Fields = Record<string, string | string[] | undefined>;

const MAX_FORM_NAMES = 10_000;
/** Headers are echoed and passed on, and clients refuse large ones. So a longer multipart field does not become one. */
const LONGEST_FIELD_HEADER = 1024;

const REQUEST_ONLY =
  /^(a-im|accept(-(charset|datetime|encoding|language))?|access-control-request-.*|(proxy-)?authorization|cookie|forwarded|from|if-.*|max-forwards|origin|prefer|range|referer|user-agent)$/;
// Headers are echoed, so a link such as `?Set-Cookie=…` would otherwise steer the browser that follows it.
const BROWSER_CONTROL_HEADER =
  /^(set-cookie2?|location|refresh|link|clear-site-data|content-(type|encoding|disposition|security-policy.*)|access-control-.*)$/i;

function addFields({ headers }: Exchange, fields: Fields, isWanted: (name: string) => boolean): void {
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined && !isCamelHeader(name) && isWanted(name)) appendHeader(headers, name, value);
  }
}

const isHarmless = (name: string): boolean => !BROWSER_CONTROL_HEADER.test(name);

function withoutCamelNames(form: Form): Form {
  return mapOf(Object.entries(form).filter(([name]) => !isCamelHeader(name)));
}

/** Any body but a form is left as it was sent, compressed or not, so that the route can pass it on. */
async function takeBody(exchange: Exchange, request: IncomingMessage, given: Options): Promise<void> {
  const { 'content-type': type, 'content-encoding': encoding } = request.headers;
  const sent = await readBody(request, given.maxBodySize);
  const [mediaType, needsInflating] = [mediaTypeOf(type), isCompressed(encoding)];
  exchange.body = needsInflating || mediaType === MULTIPART ? sent : bytesOrText(sent, type, given.charset);
  // A client may send its usual Content-Type with a GET.
  if (mediaType !== FORM && (mediaType !== MULTIPART || sent.length === 0)) return;

  const bytes = needsInflating ? await inflated(sent, encoding, given.maxBodySize) : sent;
  if (given.populateBodyWithForm && needsInflating) exchange.headers.delete('Content-Encoding');
  if (mediaType === FORM) {
    const form = parseForm(bytes, type, given.charset);
    if (Object.keys(form).length > MAX_FORM_NAMES)
      throw new Refusal(413, `The form is over the limit of ${MAX_FORM_NAMES} fields.`);
    addFields(exchange, form, isHarmless);
    if (given.populateBodyWithForm) exchange.body = withoutCamelNames(form);
    return;
  }
  const { form, files } = await parseMultipart(bytes, type, given);
  addFields(exchange, form, (name) => isHarmless(name) && String(form[name]).length <= LONGEST_FIELD_HEADER);
  exchange.variables.set('request', { form, files });
  if (given.populateBodyWithForm) takeUpload(exchange, { form: withoutCamelNames(form), files }, bytes);
}

async function exchangeOf(
  request: IncomingMessage,
  match: Match<unknown>,
  given: Options,
): Promise<Exchange> {
  const exchange = new Exchange();
  const { headers } = exchange;
  exchange.pattern = 'InOut';

  const { rawHeaders } = request;
  for (let index = 0; index < rawHeaders.length; index += 2) {
    const name = rawHeaders[index] ?? '';
    if (!isCamelHeader(name)) appendHeader(headers, name, rawHeaders[index + 1] ?? '');
  }
  addFields(exchange, parseQuery(match.rawQuery, given.charset), isHarmless);
  addFields(exchange, match.params, () => true);
  await takeBody(exchange, request, given);
  exchange.serialized = exchange.body;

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
  const body = untouchedUpload(exchange, headers) ?? exchange.body;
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
      const exchange = await exchangeOf(request, match, given).catch((error: unknown) => {
        const blamed = blamedIn(asError(error));
        throw blamed?.blame === 'malformed' ? new Refusal(400, blamed.message) : error;
      });
      const arrived = exchange.body;
      try {
        await run(exchange);
        const headers = echoedHeaders(exchange, match, given);
        // The request's Content-Encoding is echoed too, but it describes no other body than the request's.
        const isEchoed = headers['content-encoding'] === request.headers['content-encoding'];
        if (isEchoed && exchange.body !== arrived) delete headers['content-encoding'];
        return replyOf(exchange, headers, route);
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
    startedBy: 'request',
    description:
      "Serves HTTP as Camel does: the request's headers, query, path parameters and form fields become " +
      "message headers, and the message's headers go back in the reply.",
    path: ['path'],
    options: platformOptions,
    consumer: (given, route, context) => listenerOf(context, settings).add(platformDoor(given, route)),
  });
}

import type { IncomingMessage } from 'node:http';
import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import { asError, blamedIn } from '../../engine/errors.js';
import { Exchange } from '../../engine/exchange.js';
import { stringifyJson } from '../../engine/json.js';
import type { Route } from '../../engine/route.js';
import type { Settings } from '../../engine/settings.js';
import { caseBlind, isList, isMap, type ValueMap } from '../../engine/values.js';
import type { SharedRedis } from '../../storage/redis.js';
import { encodeBody } from './charsets.js';
import type { Form } from './form.js';
import { isLoopback } from './guards/addresses.js';
import { Gate } from './guards/gate.js';
import { inboundOptions, type InboundOptions } from './inbound-options.js';
import type { Result } from './intake-log/entries.js';
import type { IntakeLog } from './intake-log/intake-log.js';
import { idIn, nameIn, resultOfFailure, resultOfRoute } from './intake-log/outcome.js';
import { listenerOf, type Door } from './listener.js';
import type { Match } from './paths.js';
import { correlationOf, problem, Refusal, retryAfter, statusSetOn, type Reply } from './reply.js';
import { wireHeaders } from './wire-headers.js';

const LONGEST_WAIT_MS = 3_600_000;

function refuseUnsignedExposure({ path, verify, secret }: InboundOptions, host: string): void {
  if (verify !== undefined || secret !== undefined || isLoopback(host)) return;
  throw new Error(
    `The door inbound:${path} takes unsigned requests, and HOST ${host} is open to other machines. ` +
      'Give it a "secret" (WEBHOOK_SECRET in the order router), or set HOST to 127.0.0.1, ' +
      'or write "verify: none" if something in front of it checks the senders.',
  );
}

function ignoredSecret({ path, verify, secret }: InboundOptions): string | undefined {
  if (verify !== 'none' || secret === undefined) return undefined;
  return `The door inbound:${path} takes unsigned requests: "verify: none" ignores its "secret". Remove one of them.`;
}

/** The variable `request`. */
function describeRequest(
  request: IncomingMessage,
  match: Match<unknown>,
  address: string,
  form?: Form,
): ValueMap {
  const { path, query, params } = match;
  const headers = caseBlind(request.headers);
  return { method: request.method, path, params, query, headers, address, form: form ?? {} };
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

function replyToChallenge(challenge: string): Reply {
  const headers = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' };
  return { status: 200, headers, body: Buffer.from(challenge) };
}

function replyToFailure(error: Error, route: Route, exchange: Exchange): Reply {
  if (error instanceof Refusal) return problem(error.status, error.message, error.headers);
  const blamed = blamedIn(error);
  if (blamed?.blame === 'malformed') return problem(400, blamed.message);
  if (blamed?.blame === 'invalid') return problem(422, blamed.message);
  if (blamed?.blame === 'unavailable')
    return problem(503, blamed.message, retryAfter(Math.min(blamed.retryAfterMs ?? 0, LONGEST_WAIT_MS)));
  route.report(exchange, error);
  return problem(500, "The route failed. The cause is in the router's log, under this X-Correlation-Id.");
}

function answerer(given: InboundOptions, route: Route, gate: Gate, intakeLog: IntakeLog): Door['answer'] {
  const results = intakeLog.resultsOf(given.path);
  return async (request, match) => {
    const address = gate.addressOf(request);
    const correlation = correlationOf(request);
    const exchange = new Exchange();
    exchange.pattern = 'InOut';
    exchange.variables.set('correlacion', correlation);
    let reply: Reply;
    let result: Result;
    try {
      const admitted = await gate.admit(request, match, address);
      if ('challenge' in admitted) return replyToChallenge(admitted.challenge);
      exchange.body = admitted.text;
      exchange.variables.set('request', describeRequest(request, match, address, admitted.form));
      await route.run(exchange);
      reply = replyOf(exchange);
      result = resultOfRoute(exchange, reply.status);
      if (given.alwaysOk && (reply.status < 300 || reply.status === 409)) reply.status = 200;
    } catch (error) {
      reply = replyToFailure(asError(error), route, exchange);
      result = resultOfFailure(error);
    }
    results[result]++;
    if (intakeLog.kept) {
      intakeLog.add({
        door: given.path,
        at: Date.now(),
        result,
        status: reply.status,
        event:
          nameIn(exchange, 'evento') ?? idIn(request, gate.signer?.idHeaders) ?? nameIn(exchange, 'llave'),
        sender: nameIn(exchange, 'remitente') ?? address,
        times: 1,
      });
    }
    reply.headers['x-correlation-id'] = correlation;
    return reply;
  };
}

export function inbound(settings: Settings, intakeLog: IntakeLog, redis: SharedRedis): ComponentDefinition {
  return defineComponent({
    name: 'inbound',
    description:
      'An HTTP door with guards. The body is text, and the variable `request` holds `method`, `path`, ' +
      '`params`, `query`, `headers`, `form` and `address`. The reply has only the headers that the route set.',
    path: ['path'],
    options: inboundOptions,

    async consumer(given, route, context) {
      const sharesCounts = given.rateLimit !== undefined && redis.configured;
      const gate = new Gate(given, settings, sharesCounts ? redis : undefined);
      context.afterLoad(() => ignoredSecret(given));
      if (sharesCounts) await context.use(redis);
      // By then any route that wants the database has asked for it, so the log starts later and stops sooner.
      context.afterLoad(() => context.use(intakeLog).then(() => undefined));

      return listenerOf(context, settings).add({
        routeId: route.id,
        path: given.path,
        methods: given.verifyToken === undefined ? given.method : [...given.method, 'GET'],
        beforeListening: () => refuseUnsignedExposure(given, settings.values.HOST),
        answer: answerer(given, route, gate, intakeLog),
      });
    },
  });
}

import type { IncomingMessage } from 'node:http';
import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import type { Route } from '../../engine/runtime/route.js';
import { ServiceUsers } from '../../engine/runtime/service-users.js';
import type { Settings } from '../../environment/settings.js';
import { coded, mistake, type Coded } from '../../message/coded.js';
import { asError, blamedIn } from '../../message/errors.js';
import { Exchange } from '../../message/exchange.js';
import { stringifyJson } from '../../message/json.js';
import { caseInsensitive, isList, isMap, type ValueMap } from '../../message/values.js';
import { vocabularyOf } from '../../message/vocabulary.js';
import type { SharedRedis } from '../../storage/redis.js';
import { encodeBody } from './charsets.js';
import { isLoopback } from './guards/addresses.js';
import { doorSigner } from './guards/door-signer.js';
import { Gate, type Received } from './guards/gate.js';
import { inboundOptions, type InboundOptions } from './inbound-options.js';
import { NOT_REFUSED, type Result } from './intake-log/entries.js';
import { explanationOf } from './intake-log/explanation.js';
import type { IntakeLog } from './intake-log/intake-log.js';
import { idIn, nameIn, resultOfFailure, resultOfRoute } from './intake-log/result.js';
import { Strays } from './intake-log/strays.js';
import { listenerOf, type Door } from './listener.js';
import type { Match } from './paths.js';
import { correlationOf, problem, Refusal, retryAfter, statusSetOn, type Reply } from './reply.js';
import { wireHeaders } from './wire-headers.js';

const LONGEST_WAIT_MS = 3_600_000;

function refuseUnsignedExposure({ path, verify, secret, secretFile }: InboundOptions, host: string): void {
  if (verify !== undefined || (secret ?? secretFile) !== undefined || isLoopback(host)) return;
  throw mistake(
    'unsigned-door',
    `The door inbound:${path} takes unsigned requests, and HOST ${host} is open to other machines. ` +
      'Give it a "secret" (WEBHOOK_SECRET in the order router), or set HOST to 127.0.0.1, ' +
      'or write "verify: none" if something in front of it checks the senders.',
    `La puerta inbound:${path} acepta solicitudes sin firma, y HOST ${host} está abierto a otras máquinas. Dale un "secret" (WEBHOOK_SECRET en el enrutador de órdenes), o pon HOST en 127.0.0.1, o escribe "verify: none" si algo delante de ella comprueba a los remitentes.`,
  );
}

function ignoredSecret({ path, verify, secret, secretFile }: InboundOptions): Coded | undefined {
  if (verify !== 'none' || (secret ?? secretFile) === undefined) return undefined;
  return coded(
    'unsigned-door',
    `The door inbound:${path} takes unsigned requests: "verify: none" ignores its "secret". Remove one of them.`,
    `La puerta inbound:${path} acepta solicitudes sin firma: "verify: none" ignora su "secret". Quita uno de los dos.`,
  );
}

/** The variable `request`. */
function describeRequest(
  request: IncomingMessage,
  match: Match<unknown>,
  address: string,
  { query, form = {}, files = {} }: Received,
): ValueMap {
  const { path, params } = match;
  const headers = caseInsensitive(request.headers);
  return { method: request.method, path, params, query, headers, address, form, files };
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

function requestHandler(
  given: InboundOptions,
  route: Route,
  gate: Gate,
  intakeLog: IntakeLog,
): Door['answer'] {
  const results = intakeLog.resultsOf(given.path);
  return async (request, match) => {
    const address = gate.addressOf(request);
    const correlation = correlationOf(request);
    const exchange = new Exchange();
    exchange.pattern = 'InOut';
    exchange.variables.set('correlacion', correlation);
    let reply: Reply;
    let result: Result;
    let failure: Error | undefined;
    try {
      const admitted = await gate.admit(request, match, address);
      if ('challenge' in admitted) return replyToChallenge(admitted.challenge);
      exchange.body = admitted.body;
      exchange.variables.set('request', describeRequest(request, match, address, admitted));
      await route.run(exchange);
      reply = replyOf(exchange);
      result = resultOfRoute(exchange, reply.status);
      if (given.alwaysOk && (reply.status < 300 || reply.status === 409)) reply.status = 200;
    } catch (error) {
      failure = asError(error);
      reply = replyToFailure(failure, route, exchange);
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
          nameIn(exchange, 'evento') ??
          idIn(request, gate.idHeaders) ??
          nameIn(exchange, vocabularyOf(exchange).names.llave),
        sender: nameIn(exchange, 'remitente') ?? address,
        times: 1,
        ...(failure && explanationOf(failure, address)),
        // The ledger keeps the correlation id of what it takes.
        correlation: NOT_REFUSED.has(result) ? undefined : correlation,
      });
    }
    reply.headers['x-correlation-id'] = correlation;
    return reply;
  };
}

export function inbound(settings: Settings, intakeLog: IntakeLog, redis: SharedRedis): ComponentDefinition {
  return defineComponent({
    name: 'inbound',
    startedBy: 'request',
    description:
      'Receives HTTP requests, and can check their signature, source address, rate and size. The body is text, and the variable `request` holds `method`, `path`, ' +
      '`params`, `query`, `headers`, `form`, `files` and `address`. The reply has only the headers that the route set.',
    path: ['path'],
    options: inboundOptions,

    async consumer(given, route, context) {
      const sharesCounts = given.rateLimit !== undefined && redis.configured;
      const signer = doorSigner(given, context);
      const gate = new Gate(given, signer.current, settings, sharesCounts ? redis : undefined);
      context.afterLoad(() => ignoredSecret(given));
      await context.use({
        start: () => signer.warnings().forEach((warning) => context.log.warn(warning)),
      });
      if (sharesCounts) await context.use(redis);
      // Registered after the load, and so after the database. The intake log then starts after the database and stops
      // before it.
      context.afterLoad(() => context.use(intakeLog).then(() => undefined));
      context.afterLoad(() => intakeLog.warningFor(context.shared(ServiceUsers)));

      const listener = listenerOf(context, settings);
      const strays = context.shared(Strays);
      strays.addDoor(given.path, gate);
      listener.onStray = (...stray) => strays.record(intakeLog, ...stray);
      return listener.add({
        routeId: route.id,
        path: given.path,
        methods: given.verifyToken === undefined ? given.method : [...given.method, 'GET'],
        beforeListening: () => refuseUnsignedExposure(given, settings.values.HOST),
        answer: requestHandler(given, route, gate, intakeLog),
      });
    },
  });
}

// Takes a test's message into the routes, and waits for all that follows from it.
import { IncomingMessage } from 'node:http';
import { Socket } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';
import { SedaQueues } from '../components/core/seda.js';
import { listenerOf } from '../components/http/listener.js';
import { asError } from '../engine/errors.js';
import { Exchange } from '../engine/exchange.js';
import { Headers } from '../engine/headers.js';
import { copyJson, jsonTextOf } from '../engine/json.js';
import { LoadError } from '../engine/loading/faults.js';
import type { Program } from '../engine/loading/program.js';
import { Scope } from '../engine/loading/scope.js';
import { RouteHost, runUnitOfWork } from '../engine/route.js';
import type { Settings } from '../engine/settings.js';
import { Background } from '../engine/steps/support/detached.js';
import { suggest } from '../engine/suggest.js';
import { toText, type ValueMap } from '../engine/values.js';
import { keysOf } from '../ledger/dispatch/dispatcher.js';
import { outcomeOf } from '../ledger/dispatch/outcome.js';
import { schemeOf } from './addresses.js';
import type { Outcome, Seen } from './compare.js';
import type { Send } from './format.js';
import { CALLABLE, type Isolation } from './isolation.js';
import type { LazyLedger } from './lazy-ledger.js';
import { wireHeadersOf } from './stubs.js';
import type { Step } from './suite.js';

const DOOR = /^(?:([A-Za-z]+) +)?(\/.*)$/;

interface Answer {
  reply: Seen;
  failure: Error | undefined;
  exchange: Exchange | undefined;
}

function requestOf(method: string, url: string, send: Send): IncomingMessage {
  const body = send.body ?? send.data;
  const bytes = Buffer.from(jsonTextOf(body));
  const headers = {
    host: 'localhost',
    'content-length': String(bytes.length),
    ...wireHeadersOf({ ...send, body }),
  };
  const rawHeaders = Object.entries(headers).flat();
  const request = Object.assign(new IncomingMessage(new Socket()), {
    method,
    url,
    headers,
    rawHeaders,
    complete: true,
  });
  request.push(bytes);
  request.push(null);
  return request;
}

/** The variables that a real attempt would have, as far as they follow from those given. */
function attemptVariables({ orden, momento, revision = 1 }: ValueMap = {}): ValueMap {
  const always = { revision, intento: 1, tardio: false };
  if (orden === undefined || momento === undefined) return always;
  const keys = keysOf(toText(orden), toText(momento), Number(revision));
  return { ...always, ...keys, orden: toText(orden), correlacion: keys.llave };
}

function exchangeOf({ body, data, headers, variables }: Send): Exchange {
  const sent = body === undefined || body === null ? copyJson(data) : jsonTextOf(body);
  return new Exchange({ body: sent, headers, variables: copyJson(variables) as ValueMap | undefined });
}

export class Sender {
  private readonly ended = new Map<Exchange, Error | undefined>();

  constructor(
    private readonly program: Program,
    private readonly parts: { isolation: Isolation; ledger: LazyLedger; settings: Settings; folder: string },
  ) {
    program.shared(RouteHost).messageEnded = (exchange, failure) => this.ended.set(exchange, failure);
  }

  async send(step: Step): Promise<Pick<Outcome, 'reply' | 'failure' | 'laterFailures'>> {
    this.ended.clear();
    const place = step.placeAt(['send', 'to']);
    const scope = new Scope(this.program, { file: place.file, root: this.parts.folder }, place);
    const [, method = 'POST', url] = DOOR.exec(step.send.to) ?? [];
    const { reply, failure, exchange } = await (url === undefined
      ? this.toRoute(step.send, scope)
      : this.toDoor(requestOf(method.toUpperCase(), url, step.send), step, scope));
    do await this.untilQuiet();
    while (await this.parts.ledger.deliver());
    if (exchange) this.ended.delete(exchange);
    return { reply, failure, laterFailures: [...this.ended.values()].filter((later) => later !== undefined) };
  }

  private async toDoor(request: IncomingMessage, step: Step, scope: Scope): Promise<Answer> {
    if (step.send.variables) {
      throw LoadError.at(
        step.placeAt(['send', 'variables']),
        'A request has no variables. Send headers, or send to a route.',
      );
    }
    const { status, headers, body } = await listenerOf(scope, this.parts.settings).reply(request);
    const { doors } = this.parts.isolation;
    const [exchange, failure] = [...this.ended].find(([{ fromRouteId }]) => doors.has(fromRouteId)) ?? [];
    const variables = exchange?.variables ?? new Map<string, unknown>();
    return {
      reply: { status, headers: new Headers(Object.entries(headers)), body, variables },
      failure,
      exchange,
    };
  }

  private async toRoute(send: Send, scope: Scope): Promise<Answer> {
    const run = await this.entryAt(send.to, scope);
    const exchange = exchangeOf(send);
    const isAttempt = schemeOf(send.to) === 'channel';
    if (isAttempt) {
      const given = { ...attemptVariables(send.variables), ...send.variables };
      for (const [name, value] of Object.entries(given))
        exchange.variables.set(name, name === 'orden' ? toText(value) : value);
      exchange.signal = this.program.shared(RouteHost).stopping.signal;
    }
    const failure = await run(exchange).then(() => undefined, asError);
    if (isAttempt) exchange.variables.set('desenlace', outcomeOf(exchange, failure).desenlace);
    return { reply: exchange, failure, exchange };
  }

  private async entryAt(uri: string, scope: Scope): Promise<(exchange: Exchange) => Promise<void>> {
    const { isolation } = this.parts;
    const name = isolation.nameOf({ uri });
    const [route] = [...isolation.sources].find(([{ id }, from]) => from === name || id === uri) ?? [];
    if (route) return (exchange) => route.run(exchange);
    if (!CALLABLE.includes(schemeOf(uri))) {
      throw LoadError.at(
        scope.place,
        `No route starts from ${name}. ${suggest(name, isolation.sources.values())}`,
      );
    }
    const call = await scope.producer({ uri });
    return (exchange) => runUnitOfWork(exchange, call);
  }

  /** Queues and wire taps go on after the reply. */
  private async untilQuiet(): Promise<void> {
    const { program } = this;
    const isBusy = (): boolean =>
      program.routes.some(({ route }) => route.busy) ||
      program.shared(Background).running.size > 0 ||
      [...program.shared(SedaQueues).byName.values()].some(({ busy }) => busy);
    do await pause(1, undefined, { signal: program.shared(RouteHost).stopping.signal });
    while (isBusy());
  }
}

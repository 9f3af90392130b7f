import { once } from 'node:events';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';
import type { BuildContext } from '../../engine/definitions.js';
import { codeOf, messageOf } from '../../engine/errors.js';
import type { Handover } from '../../engine/handover.js';
import { httpOrigin } from '../../engine/http-origin.js';
import type { Log, Service } from '../../engine/ports.js';
import { RouteHost } from '../../engine/route.js';
import type { Settings, SettingValues } from '../../engine/settings.js';
import { Paths, type Address, type Match } from './paths.js';
import { Port } from './port.js';
import { correlationOf, problem, Refusal, RETRY_SOON, type Reply } from './reply.js';
import { RestConfiguration } from './rest/configuration.js';

export const LIMITS = {
  /** For a request's headers to arrive, and for all of it. */
  headersMs: 10_000,
  requestMs: 30_000,
  /** Longer than the usual load balancer's 60 s, so that it is the one to close. */
  keepAliveMs: 72_000,
  /** For the requests in flight when the router stops. */
  stopMs: 20_000,
  /** For a door that is asked for while the routes are still starting. */
  openingMs: 1_000,
  /** What a refused sender may still send, unread, while it notices the reply. */
  lingerMs: 1_000,
  lingerBytes: 4 * 1024 * 1024,
};

const SMALL_BODY_BYTES = 4096;

export interface Door extends Address {
  /** Throws to keep the listener from opening at all. */
  beforeListening?(): void;
  /** May throw a Refusal. */
  answer(request: IncomingMessage, match: Match<unknown>): Promise<Reply>;
}

type Where = Pick<SettingValues, 'HOST' | 'PORT'>;

function remedyFor(error: unknown): string {
  const code = codeOf(error);
  if (code === 'EADDRINUSE') return 'the port is taken. Stop the program that has it, or set PORT to another';
  if (code === 'EACCES') return 'this user may not open that port. Set PORT to 1024 or more';
  return `${messageOf(error)}. Set HOST to an address of this machine`;
}

function isStillSending({ complete, headers }: IncomingMessage): boolean {
  return !complete && (headers['transfer-encoding'] !== undefined || Number(headers['content-length']) > 0);
}

/** The one server behind every HTTP route. It listens from the first door's start to the last one's stop. */
export class Listener {
  private readonly paths = new Paths<Door>();
  private readonly doors: Door[] = [];
  private readonly open = new Set<Door>();
  private port: Port | undefined;
  private inFlight = 0;
  private whenIdle: (() => void) | undefined;
  private stopping = false;

  constructor(
    private readonly where: Where,
    private readonly log: Log,
    private readonly limits = LIMITS,
    private readonly host?: RouteHost,
  ) {}

  add(door: Door): Service {
    this.paths.add(door, door);
    this.doors.push(door);
    return {
      start: async () => {
        this.open.add(door);
        if (!this.port) await this.listen();
      },
      stop: async () => {
        this.open.delete(door);
        if (this.open.size === 0) await this.close();
      },
    };
  }

  /** What a door says to a request that came by no port, as in a route test. */
  async reply(request: IncomingMessage): Promise<Reply> {
    try {
      const match = this.paths.find(request.method ?? '', request.url ?? '');
      return await match.target.answer(request, match);
    } catch (error) {
      return this.problemOf(request, error);
    }
  }

  private get address(): string {
    return `${this.where.HOST}:${this.where.PORT}`;
  }

  private async listen(): Promise<void> {
    for (const door of this.doors) door.beforeListening?.();
    const answer: RequestListener = (request, response) => void this.serve(request, response);
    this.port = this.host?.handover?.take(this.address, Port) ?? (await this.openPort(answer));
    this.port.answer = answer;
    this.stopping = false;
  }

  private async openPort(answer: RequestListener): Promise<Port> {
    const { HOST, PORT } = this.where;
    const { headersMs, requestMs, keepAliveMs } = this.limits;
    const opened = new Port(
      {
        headersTimeout: headersMs,
        requestTimeout: requestMs,
        keepAliveTimeout: keepAliveMs,
        connectionsCheckingInterval: Math.ceil(headersMs / 10),
      },
      answer,
    );
    const { server } = opened;
    try {
      await once(server.listen({ host: HOST, port: PORT, backlog: 4096 }), 'listening');
    } catch (error) {
      throw new Error(`The routes cannot listen on ${HOST}:${PORT}: ${remedyFor(error)}.`, { cause: error });
    }
    server.on('error', (error) => this.log.warn(`The routes' listener failed to accept: ${error.message}`));
    const { port } = server.address() as AddressInfo;
    this.log.info('Routes listening', { url: httpOrigin(HOST, port) });
    return opened;
  }

  private async close(): Promise<void> {
    const { port } = this;
    if (!port || this.stopping) return;
    this.stopping = true;
    const handover = this.host?.handover;
    await (handover ? this.handOver(port, handover) : this.shut(port));
    this.port = undefined;
  }

  /** The requests in flight end here, and those that come meanwhile wait for the next routes. */
  private async handOver(port: Port, handover: Handover): Promise<void> {
    port.holdUntil(handover.ended);
    handover.leave(this.address, port);
    if (this.inFlight === 0) return;
    let deadline: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.whenIdle = resolve;
      deadline = setTimeout(resolve, this.limits.stopMs);
    });
    clearTimeout(deadline);
  }

  private async shut({ server }: Port): Promise<void> {
    this.whenIdle = () => server.closeAllConnections();
    const closed = new Promise((resolve) => server.close(resolve));
    const deadline = setTimeout(() => server.closeAllConnections(), this.limits.stopMs);
    if (this.inFlight === 0) server.closeAllConnections();
    await closed;
    clearTimeout(deadline);
  }

  private readonly finished = (): void => {
    if (--this.inFlight === 0 && this.stopping) this.whenIdle?.();
  };

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    this.inFlight++;
    response.on('close', this.finished);
    try {
      const match = this.paths.find(request.method ?? '', request.url ?? '');
      if (!this.open.has(match.target)) await this.opening(match.target);
      this.send(request, response, await match.target.answer(request, match));
    } catch (error) {
      if (response.headersSent) response.destroy();
      else this.send(request, response, this.problemOf(request, error));
    }
  }

  /** Doors start one after another. A 404 in between would make a sender give up on its message. */
  private async opening(door: Door): Promise<void> {
    if (!this.stopping) await pause(this.limits.openingMs);
    if (!this.open.has(door)) throw new Refusal(503, 'This route is not running.', RETRY_SOON);
  }

  private problemOf(request: IncomingMessage, error: unknown): Reply {
    const correlacion = correlationOf(request);
    const headers = { 'x-correlation-id': correlacion };
    if (error instanceof Refusal)
      return problem(error.status, error.message, { ...error.headers, ...headers });
    this.log.error(`A request could not be answered: ${messageOf(error)}`, { correlacion });
    return problem(500, 'The request could not be answered. The cause is in the log.', headers);
  }

  private send(request: IncomingMessage, response: ServerResponse, { status, headers, body }: Reply): void {
    const isEarly = isStillSending(request);
    if (isEarly || this.stopping) headers['connection'] = 'close';
    if (status !== 204 && status !== 304) headers['content-length'] = String(body.length);
    response.writeHead(status, headers);
    if (isEarly) this.linger(request, response, body);
    // Node joins text to the headers and writes once, which saves more than the copy of a small body costs.
    else if (body.length <= SMALL_BODY_BYTES) response.end(body.toString('latin1'), 'latin1');
    else response.end(body);
  }

  /** Closing on a sender that is still writing resets the connection, and it would never see the reply. */
  private linger(request: IncomingMessage, response: ServerResponse, body: Buffer): void {
    response.write(body);
    const timer = setTimeout(() => response.end(), this.limits.lingerMs);
    response.on('close', () => clearTimeout(timer));
    let allowance = this.limits.lingerBytes;
    request.on('data', (chunk: Buffer) => {
      allowance -= chunk.length;
      if (allowance < 0) request.pause();
    });
    request.on('end', () => response.end()).resume();
  }
}

class SharedListener {
  listener: Listener | undefined;
}

/** The listener of the routes being loaded. The routes may ask for a port, and the setting PORT outranks them. */
export function listenerOf(context: BuildContext, { values, environment }: Settings): Listener {
  const asked = context.property('camel.server.port') ?? context.shared(RestConfiguration).given.port;
  const PORT = environment.PORT || asked === undefined ? values.PORT : Number(asked);
  return (context.shared(SharedListener).listener ??= new Listener(
    { HOST: values.HOST, PORT },
    context.log,
    LIMITS,
    context.shared(RouteHost),
  ));
}

import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { Agent, Dispatcher } from 'undici';
import { LONGEST_TIMER_MS } from '../../../engine/errors/redelivery.js';
import { Headers } from '../../../engine/headers.js';
import type { Service } from '../../../engine/ports.js';
import { toText } from '../../../engine/values.js';
import { appendHeader, GZIP, type WireHeaders } from '../wire-headers.js';
import { abortFailure, callFailure, networkFailure } from './failures.js';
import type { Target } from './target.js';

export interface CallLimits {
  /** In milliseconds; 0 is no limit. */
  connectMs: number;
  silenceMs: number;
  /** How many bytes to keep of a reply with this status. */
  bytesFor(status: number): number;
}

export interface Call {
  target: Target;
  method: string;
  headers: WireHeaders;
  body: Buffer | undefined;
  signal: AbortSignal | undefined;
  limits: CallLimits;
}

export interface Response {
  status: number;
  statusText: string;
  headers: Headers;
  body: Buffer;
  /** The body was over its limit, and the rest was never read. */
  isCutShort: boolean;
}

const inflate = promisify(gunzip);
/** Also ends an attempt to connect that its call has given up on. */
const LONGEST_CONNECT_MS = 180_000;

/**
 * Follows one request. It keeps its own clock and listens to the signal itself, because undici's timers
 * are only good to a second and it does not notice an abort while it is connecting.
 */
class Receiver implements Dispatcher.DispatchHandler {
  private readonly chunks: Buffer[] = [];
  private readonly headers = new Headers();
  private status = 0;
  private statusText = '';
  private room = 0;
  private timer: NodeJS.Timeout | undefined;
  private controller: Dispatcher.DispatchController | undefined;
  private isSettled = false;

  constructor(
    private readonly call: Call,
    private readonly resolve: (response: Response) => void,
    private readonly reject: (error: Error) => void,
  ) {
    call.signal?.addEventListener('abort', this);
    this.wait(call.limits.connectMs, 'no connection');
  }

  handleEvent(): void {
    this.fail(abortFailure(this.call.target, { reason: this.call.signal?.reason }));
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.controller = controller;
    if (this.isSettled) this.hangUp();
    else this.wait(this.call.limits.silenceMs, 'no answer');
  }

  onResponseStart(controller: Dispatcher.DispatchController, status: number, _: unknown, text = ''): void {
    this.timer?.refresh();
    if (status < 200) return;
    this.status = status;
    this.statusText = text;
    this.room = this.call.limits.bytesFor(status);
    const raw = (controller.rawHeaders ?? []) as Buffer[];
    for (let index = 0; index < raw.length; index += 2) {
      appendHeader(
        this.headers,
        raw[index]?.toString('latin1') ?? '',
        raw[index + 1]?.toString('latin1') ?? '',
      );
    }
  }

  onResponseData(_controller: unknown, chunk: Buffer): void {
    if (this.isSettled) return;
    this.timer?.refresh();
    this.chunks.push(chunk.subarray(0, this.room));
    this.room -= chunk.length;
    if (this.room >= 0) return;
    this.onResponseEnd();
    this.hangUp();
  }

  onResponseEnd(): void {
    if (!this.settle()) return;
    const { status, statusText, headers } = this;
    this.resolve({
      status,
      statusText,
      headers,
      body: Buffer.concat(this.chunks),
      isCutShort: this.room < 0,
    });
  }

  onResponseError(_controller: unknown, error: Error): void {
    if (this.settle()) this.reject(networkFailure(this.call.target, error));
  }

  private wait(ms: number, lack: string): void {
    clearTimeout(this.timer);
    const expire = (): void =>
      this.fail(callFailure('java.net.SocketTimeoutException', this.call.target, `${lack} in ${ms} ms`));
    this.timer = ms > 0 ? setTimeout(expire, Math.min(ms, LONGEST_TIMER_MS)) : undefined;
  }

  private fail(error: Error): void {
    if (!this.settle()) return;
    this.reject(error);
    this.hangUp();
  }

  private hangUp(): void {
    this.controller?.abort(new Error('The call was given up'));
  }

  /** True the first time only. */
  private settle(): boolean {
    if (this.isSettled) return false;
    clearTimeout(this.timer);
    this.call.signal?.removeEventListener('abort', this);
    return (this.isSettled = true);
  }
}

/** We never ask for gzip, but some servers send it anyway. What does not inflate within the limit is lost. */
async function inflated(response: Response, { limits }: Call): Promise<Response> {
  response.headers.delete('content-encoding');
  response.headers.delete('content-length');
  try {
    return {
      ...response,
      body: await inflate(response.body, { maxOutputLength: limits.bytesFor(response.status) }),
    };
  } catch {
    return { ...response, body: Buffer.alloc(0), isCutShort: true };
  }
}

/** The connections of every `http:` and `https:` endpoint, kept alive between calls. */
export class Client implements Service {
  private agent: Agent | undefined;

  async start(): Promise<void> {
    const undici = await import('undici');
    this.agent = new undici.Agent({ headersTimeout: 0, bodyTimeout: 0, connectTimeout: LONGEST_CONNECT_MS });
  }

  async stop(): Promise<void> {
    await this.agent?.destroy();
  }

  async send(call: Call): Promise<Response> {
    const { agent } = this;
    const { target, method, headers, body, signal } = call;
    if (!agent) throw new Error('The HTTP client is not running.');
    if (signal?.aborted) throw abortFailure(target, signal);
    const path = target.query === '' ? target.path : `${target.path}?${target.query}`;
    const request = { origin: target.origin, path, method, headers, body };
    const response = await new Promise<Response>((resolve, reject) => {
      agent.dispatch(request, new Receiver(call, resolve, reject));
    });
    const isGzip = response.body.length > 0 && GZIP.test(toText(response.headers.get('content-encoding')));
    return isGzip ? inflated(response, call) : response;
  }
}

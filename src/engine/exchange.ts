import { randomUUID } from 'node:crypto';
import { Headers } from './headers.js';
import type { Transaction } from './ports.js';

/** A step. It throws to fail, and returns a promise only when it has to wait. */
export type Processor = (exchange: Exchange) => void | Promise<void>;
/** Gives null, never undefined, for "no value". */
export type Expression = (exchange: Exchange) => unknown;
export type Predicate = (exchange: Exchange) => boolean;
/** Runs when the whole exchange has ended, with its error if it failed. */
export type Completion = (failure: Error | undefined) => void | Promise<void>;

export interface Message {
  body?: unknown;
  headers?: Record<string, unknown>;
  variables?: Record<string, unknown>;
}

const NONE: readonly string[] = [];

/** One message on its way through the routes. `values.ts` lists what a body, header or variable may hold. */
export class Exchange {
  body: unknown = null;
  headers = new Headers();
  /** The exchange's own variables. `variables.ts` also reaches those prefixed `global:` or `route:`. */
  variables = new Map<string, unknown>();
  properties = new Map<string, unknown>();
  pattern: 'InOnly' | 'InOut' = 'InOnly';
  /** No further step runs, in this route or in those that called it. */
  stopped = false;
  /** It stopped because an error handler took its failure. */
  failureHandled = false;
  /** It stopped with its work undone. */
  rollbackOnly = false;
  /** The routes whose error handlers are running now. */
  failedRoutes = NONE;
  /** How many routes, one calling the next, it is inside. */
  depth = 0;
  /** The route that is running now, and the one that took the message in. */
  routeId = '';
  fromRouteId = '';
  transaction: Transaction | undefined;
  /** Aborted when the work is past its deadline or its lease: producers give up, and start nothing. */
  signal: AbortSignal | undefined;
  /** Set when someone keeps a record. Producers tell it what they are about to send, with no credentials. */
  noteSent: ((what: string, body?: Buffer) => void) | undefined;
  /** Shared with copies, so that a part's completion waits for the whole. */
  completions: Completion[] = [];
  /** The exchange that this is a copy of, at any remove; or itself. */
  root: Exchange = this;
  readonly created = Date.now();
  private assignedId: string | undefined;

  constructor(message?: Message) {
    if (message === undefined) return;
    this.body = message.body ?? null;
    if (message.headers) this.headers = new Headers(Object.entries(message.headers));
    if (message.variables) this.variables = new Map(Object.entries(message.variables));
  }

  get id(): string {
    return (this.assignedId ??= randomUUID());
  }

  /** A shallow copy with its own id, in the same transaction and unit of work. */
  copy(): Exchange {
    const copy = new Exchange();
    copy.body = this.body;
    copy.headers = new Headers(this.headers);
    copy.variables = new Map(this.variables);
    copy.properties = new Map(this.properties);
    copy.pattern = this.pattern;
    copy.routeId = this.routeId;
    copy.fromRouteId = this.fromRouteId;
    copy.failedRoutes = this.failedRoutes;
    copy.root = this.root;
    copy.depth = this.depth;
    copy.transaction = this.transaction;
    copy.signal = this.signal;
    copy.noteSent = this.noteSent;
    copy.completions = this.completions;
    return copy;
  }
}

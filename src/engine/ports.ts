import type { Exchange } from './exchange.js';

export const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];
export type LogFields = Record<string, string | number | boolean | null | undefined>;

/** One call is one line, whatever the message and fields hold. */
export abstract class Log {
  abstract enabled(level: LogLevel): boolean;
  abstract write(level: LogLevel, message: string, fields?: LogFields): void;
  /** From now on, lines hide the values of the fields in MASK_FIELDS. */
  abstract startMasking(): void;

  debug(message: string, fields?: LogFields): void {
    this.write('debug', message, fields);
  }
  info(message: string, fields?: LogFields): void {
    this.write('info', message, fields);
  }
  warn(message: string, fields?: LogFields): void {
    this.write('warn', message, fields);
  }
  error(message: string, fields?: LogFields): void {
    this.write('error', message, fields);
  }
}

interface Calendar {
  nextRuns(count: number): Date[];
  /** Gives a message that is run by hand what a scheduled one has, as if it were due now. */
  stamp?(exchange: Exchange): void;
}

export interface PollEnding {
  /** `elsewhere` says that another replica is at it. */
  outcome: 'busy' | 'idle' | 'failed' | 'elsewhere';
  /** Why it failed. It has been logged. */
  failure?: Error | undefined;
}

/** Something with a lifetime. Nothing may connect or listen before `start`, so that `validate` never does. */
export interface Service {
  start?(): void | Promise<void>;
  /** Also called after a `start` that failed, to release what it had taken. */
  stop?(): void | Promise<void>;
  /** Whether it stays up through a reload, when the new routes use it too. */
  readonly lasting?: boolean;
  /** For a consumer that polls: polls now. */
  trigger?(): Promise<PollEnding>;
  /** For a consumer that follows a calendar. */
  readonly calendar?: Calendar | undefined;
}

/** One resource's share of a transaction, such as a database connection between BEGIN and COMMIT. */
export interface Participant {
  commit(): Promise<void>;
  rollback(): Promise<void>;
}

/** What `transacted` puts on an exchange. */
export interface Transaction {
  /**
   * The resource's participant, opened by `begin` on first use. Undefined when the transaction's policy
   * names another resource: the caller then works outside the transaction.
   */
  enlist<P extends Participant>(resource: object, begin: () => Promise<P>): Promise<P> | undefined;
}

/** What a transaction manager or policy bean is to the engine: the one resource that it covers. */
export class TransactionPolicy {
  constructor(
    readonly resource: object,
    readonly propagation: string = 'PROPAGATION_REQUIRED',
  ) {}
}

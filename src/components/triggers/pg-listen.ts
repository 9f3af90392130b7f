import { setTimeout as pause } from 'node:timers/promises';
import type { Client } from 'pg';
import { z } from 'zod';
import type { Lease } from '../../durable/lease.js';
import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import { asError, blamedIn } from '../../engine/errors.js';
import { Exchange } from '../../engine/exchange.js';
import { duration, flag, integer, oneOf, text } from '../../engine/options.js';
import type { Log } from '../../engine/ports.js';
import type { Route } from '../../engine/route.js';
import type { Database } from '../../storage/database.js';
import { PostgresDataSource } from '../sql/postgres/postgres-data-source.js';
import { useDataSource } from '../sql/queries.js';
import { Loop } from './loop.js';
import { Outage } from './outage.js';

/** How long a connection may be silent before it is tested, and how long the test may take. */
const SILENCE_MS = 10_000;

const options = z.strictObject({
  channel: text()
    .refine((name) => name !== '' && Buffer.byteLength(name) < 64, 'must have 1 to 63 bytes')
    .describe('The channel, in the letter case that `pg_notify` is given.'),
  dataSource: text().default('#estado').describe('The PostgreSQL database to listen to.'),
  replicas: oneOf('one', 'all').default('one').describe('Whether one replica at a time listens, or each.'),
  catchUp: flag()
    .default(false)
    .describe(
      'Whether the route also runs whenever notifications may have been missed, with no body and the variable `catchUp` true.',
    ),
  reconnectDelay: duration(1)
    .default(1000)
    .describe('The wait before connecting, or asking for the turn, again.'),
  maxPending: integer(1)
    .default(10_000)
    .describe('How many notifications may wait for the route. More are dropped.'),
});
type Options = z.output<typeof options>;

/** Runs `listen` if it is this replica's turn. The signal says that the turn is over. */
type WhenOurs = (listen: (lost?: AbortSignal) => Promise<void>) => Promise<unknown>;

class Listener extends Loop {
  private readonly pending: string[] = [];
  private readonly outage: Outage;
  private hasMissed = false;
  private wake: (() => void) | undefined;

  constructor(
    private readonly options: Options,
    private readonly source: PostgresDataSource,
    private readonly whenOurs: WhenOurs,
    private readonly route: Route,
    private readonly log: Log,
  ) {
    super();
    this.outage = new Outage(`Listening to ${options.channel}`, log);
  }

  override async stop(): Promise<void> {
    const stopped = super.stop();
    this.wake?.();
    await stopped;
  }

  protected async run(): Promise<void> {
    while (!this.stopping.aborted) {
      await this.whenOurs((lost) => this.listen(lost)).catch((error: unknown) => this.outage.begin(error));
      await this.rest();
    }
  }

  private rest(): Promise<void> {
    return pause(this.options.reconnectDelay, undefined, { signal: this.stopping }).catch(() => undefined);
  }

  private async listen(lost: AbortSignal | undefined): Promise<void> {
    const { default: pg } = await import('pg');
    const client = new pg.Client({
      connectionString: this.source.url,
      application_name: 'arriero listen',
      connectionTimeoutMillis: 5_000,
      query_timeout: SILENCE_MS,
    });
    let broken: Error | undefined;
    client.on('error', (error) => {
      broken ??= error;
      this.wake?.();
    });
    client.on('notification', ({ payload = '' }) => this.receive(payload));
    lost?.addEventListener('abort', () => this.wake?.());
    try {
      await client.connect();
      await client.query(`LISTEN ${client.escapeIdentifier(this.options.channel)}`);
      this.outage.end();
      this.log.info(`Listening to the channel ${this.options.channel}`);
      this.hasMissed = true;
      while (!this.stopping.aborted && !lost?.aborted && !broken) await this.step(client);
      if (broken) throw broken;
    } finally {
      await client.end().catch(() => undefined);
      // Nobody else has these, and nothing will send them again.
      while (this.pending.length > 0) await this.send(this.pending.shift() ?? null);
    }
  }

  private receive(payload: string): void {
    const { channel, maxPending } = this.options;
    if (this.pending.length < maxPending) this.pending.push(payload);
    else {
      if (!this.hasMissed) this.log.warn(`Dropping notifications of ${channel}: ${maxPending} are waiting`);
      this.hasMissed = true;
    }
    this.wake?.();
  }

  private async step(client: Client): Promise<void> {
    const payload = this.pending.shift();
    if (payload !== undefined) await this.send(payload);
    else if (this.hasMissed) await this.catchUp();
    else if (!(await this.woken())) await client.query('SELECT');
  }

  private async catchUp(): Promise<void> {
    this.hasMissed = false;
    if (!this.options.catchUp) return;
    await this.send(null);
  }

  /** False after a long silence. */
  private woken(): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, SILENCE_MS, false);
      this.wake = () => {
        clearTimeout(timer);
        resolve(true);
      };
    });
  }

  private async send(body: string | null): Promise<void> {
    const exchange = new Exchange({ body, variables: { catchUp: body === null } });
    const failure = await this.route.run(exchange).then(() => undefined, asError);
    if (!failure) return;
    this.route.report(exchange, failure);
    if (!this.options.catchUp || blamedIn(failure)?.blame !== 'unavailable') return;
    this.hasMissed = true;
    if (body === null) await this.rest();
  }
}

export function pgListen(database: Database, lease: Lease): ComponentDefinition {
  return defineComponent({
    name: 'pg-listen',
    description:
      'Starts its route with the payload of each PostgreSQL NOTIFY. Those sent while it is not connected are lost.',
    path: ['channel'],
    options,

    async consumer(given, route, context) {
      const source = await useDataSource(given.dataSource, context);
      if (!(source instanceof PostgresDataSource))
        throw new Error(`"pg-listen" needs PostgreSQL, and ${given.dataSource} is another database.`);
      let whenOurs: WhenOurs = (listen) => listen();
      if (given.replicas === 'one') {
        await context.use(database);
        whenOurs = (listen) =>
          lease.run(`pg-listen:${route.id}:${given.channel}`, ({ signal }) => listen(signal));
      }
      return new Listener(given, source, whenOurs, route, context.log);
    },
  });
}

import type { Client } from 'pg';
import { within } from '../environment/timers.js';
import { codeOf, messageOf } from '../message/errors.js';
import { loadClientClass, socketOf } from './client-socket.js';
import { isContention, isDiskFull, isOutOfResources, isReadOnly, sqlStateOf } from './failures.js';
import { DURABLE_COMMITS } from './pool.js';

/** Why the ledger cannot commit. */
export interface Fault {
  /** A `full` server lacks disk or memory, a `silent` one keeps its callers waiting, and at a `refused` one nothing listens. */
  kind: 'read-only' | 'full' | 'silent' | 'refused' | 'failing';
  cause: string;
}

const PATIENCE_MS = 3_000;

// The commit must wait for whatever the ledger's commits wait for.
const SESSION = `
  ${DURABLE_COMMITS};
  SET lock_timeout = '500ms';
  SET work_mem = '64kB'`;

const ABOUT = `
  SELECT pg_backend_pid() AS pid, pg_is_in_recovery() AS "isStandby",
    EXISTS (SELECT FROM pg_stat_activity WHERE pid = $1 AND wait_event = 'SyncRep') AS "isStillWaiting"`;

// One transaction that writes to the log and leaves no row. The name is this connection's own, so replicas never meet.
const WRITE = `
  INSERT INTO arrendamiento (nombre, vence) VALUES ('health ' || pg_backend_pid(), now()) ON CONFLICT DO NOTHING;
  DELETE FROM arrendamiento WHERE nombre = 'health ' || pg_backend_pid()`;

// A small write finds room in a table's old pages even on a full disk. These rows outgrow work_mem, and need a new file.
const TAKE_SPACE = 'SELECT count(*) FROM generate_series(1, 10000)';

interface About {
  pid: number;
  isStandby: boolean;
  isStillWaiting: boolean;
}

export function faultOf(error: unknown): Fault {
  if (isDiskFull(error)) return { kind: 'full', cause: `Its disk is full (${messageOf(error)})` };
  if (isOutOfResources(error))
    return { kind: 'full', cause: `Its disk or memory fails (${messageOf(error)})` };
  if (isReadOnly(error)) {
    return { kind: 'read-only', cause: 'It is read-only, since default_transaction_read_only is on' };
  }
  // The failure to reach any of a name's several addresses has a code and no message.
  const cause = messageOf(error) || String(codeOf(error));
  return { kind: codeOf(error) === 'ECONNREFUSED' ? 'refused' : 'failing', cause };
}

/** Commits a write on a connection of its own, so that a pool that is merely busy never looks like an outage. */
export class WriteProbe {
  private client: Client | undefined;
  /** The server's process that last wrote for us. It outlives its connection while its commit waits for a standby. */
  private writer: number | null = null;

  constructor(private readonly url: string) {}

  get isConnected(): boolean {
    return this.client !== undefined;
  }

  /** Undefined if the write was committed. After most faults, the next try has a new connection. */
  async run(testsSpace: boolean): Promise<Fault | undefined> {
    const Driver = await loadClientClass();
    const isNew = !this.client;
    const client = (this.client ??= new Driver({
      connectionString: this.url,
      application_name: 'arriero health',
    }).on('error', () => undefined));
    const outcome = this.write(client, isNew, testsSpace).catch(faultOf);
    const prompt = await within(
      PATIENCE_MS,
      outcome.then((fault) => ({ fault })),
    );
    const silence: Fault = { kind: 'silent', cause: `It gave no answer in ${PATIENCE_MS / 1000} s` };
    const fault = prompt ? prompt.fault : silence;
    if (fault && fault.kind !== 'full') this.disconnect();
    return fault;
  }

  disconnect(): void {
    if (this.client) socketOf(this.client).destroy();
    this.client = undefined;
  }

  private async write(client: Client, isNew: boolean, testsSpace: boolean): Promise<Fault | undefined> {
    if (isNew) {
      await client.connect();
      await client.query(SESSION);
      const [about] = (await client.query<About>(ABOUT, [this.writer])).rows;
      if (about?.isStandby) return { kind: 'read-only', cause: 'It is a standby, and so read-only' };
      // Another write would only leave another process waiting, until the server had no connections left.
      if (about?.isStillWaiting) {
        return { kind: 'silent', cause: 'Its commits are waiting for a synchronous standby' };
      }
      this.writer = about?.pid ?? null;
    }
    try {
      await client.query(WRITE);
      if (testsSpace) await client.query(TAKE_SPACE);
    } catch (error) {
      // Someone's lock on this one table, or a temp_file_limit, does not keep the ledger from committing.
      if (!isContention(error) && sqlStateOf(error) !== '53400') throw error;
    }
    return undefined;
  }
}

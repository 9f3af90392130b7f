// The ledger's PostgreSQL: a primary, and a streaming standby for as long as a failover is still to come.
import { execFile } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Pool } from 'pg';
import { waitFor } from '../../src/practice/wait-for.js';
import { requireBinaries } from '../../src/storage/embedded/binaries.js';
import { EmbeddedPostgres } from '../../src/storage/embedded/embedded-postgres.js';
import { findPostmaster } from '../../src/storage/embedded/postmaster.js';
import { createPool } from '../../src/storage/pool.js';
import { stopAtEnd } from '../support/cleanup.js';
import { query } from '../support/postgres.js';
import { Link } from './link.js';

const PATIENCE_MS = 60_000;

export interface DatabaseOptions {
  failovers: number;
  /** Whether a commit waits for the standby. */
  isSynchronous: boolean;
}

async function startServer(folder: string) {
  const cluster = new EmbeddedPostgres(folder, { durable: true });
  stopAtEnd(() => cluster.stop());
  return { folder, cluster, url: await cluster.start() };
}

type Server = Awaited<ReturnType<typeof startServer>>;

export class LedgerDatabase {
  private primary!: Server;
  private standby?: Server & { replication: Link };
  private pool!: Pool;
  private readonly links: Link[] = [];
  private failoversDone = 0;

  constructor(
    private readonly folder: string,
    private readonly options: DatabaseOptions,
    private readonly signal: AbortSignal,
  ) {}

  async start() {
    this.primary = await startServer(this.folder);
    this.pool = await createPool((await this.link()).url, { max: 1 });
    stopAtEnd(() => this.pool.end());
  }

  /** A new way in, which always leads to the primary. */
  async link() {
    const link = await Link.to(this.primary.url);
    this.links.push(link);
    return link;
  }

  async query(text: string) {
    return (await this.pool.query(text)).rows;
  }

  /** No checkpoint, and what was only in its memory is gone: the next start recovers from the log. */
  async crash() {
    const postmaster = () => findPostmaster(join(this.primary.folder, 'data'));
    process.kill(postmaster()!.pid, 'SIGQUIT');
    await this.until('PostgreSQL did not end.', () => !postmaster());
  }

  async restart() {
    const { cluster, url } = this.primary;
    if ((await cluster.start()) !== url) throw new Error("Another program took PostgreSQL's port.");
  }

  /**
   * The standby stops hearing from the primary, which goes on taking work during `meanwhile` and then dies for good.
   * So the standby lacks the last commits, and only the wait for it kept anyone from being told of them.
   */
  async failOver(meanwhile: () => Promise<unknown>) {
    const { replication, ...standby } = this.standby!;
    await this.untilStandbyFollows();
    replication.hang();
    try {
      await meanwhile();
      await this.crash();
    } finally {
      replication.cut();
      replication.release();
    }
    await query(standby.url, 'SELECT pg_promote()');
    const dead = this.primary;
    [this.primary, this.standby] = [standby, undefined];
    this.failoversDone++;
    for (const link of this.links) link.redirect(standby.url);
    // Fifty copies of a large database would fill the disk. The log beside the data stays.
    await rm(join(dead.folder, 'data'), { recursive: true, force: true, maxRetries: 3 });
  }

  /** Does nothing once the last failover is over. */
  async addStandby() {
    if (this.failoversDone >= this.options.failovers) return;
    const { url, folder: source } = this.primary;
    const folder = `${this.folder}-standby-${this.failoversDone + 1}`;
    const data = join(folder, 'data');
    const replication = await Link.to(url);
    const { hostname, port, username, password } = new URL(url);
    await this.configure("wal_keep_size = '1GB'");

    mkdirSync(folder);
    cpSync(join(source, 'password'), join(folder, 'password'));
    await promisify(execFile)(
      join(requireBinaries(), 'pg_basebackup'),
      ['--pgdata', data, '--checkpoint=fast', '--no-sync', '--no-manifest'],
      {
        env: { PGHOST: hostname, PGPORT: port, PGUSER: username, PGPASSWORD: password },
        signal: this.signal,
      },
    );
    writeFileSync(join(data, 'standby.signal'), '');
    appendFileSync(
      join(data, 'postgresql.auto.conf'),
      `primary_conninfo = '${replication.url}'\nwal_retrieve_retry_interval = '100ms'\n`,
    );
    this.standby = { ...(await startServer(folder)), replication };
    // Only after the copy, so that the standby waits for nobody once it is promoted.
    if (this.options.isSynchronous) await this.configure("synchronous_standby_names = '*'");
    await this.untilStandbyFollows();
  }

  private async configure(setting: string) {
    await query(this.primary.url, `ALTER SYSTEM SET ${setting}`);
    await query(this.primary.url, 'SELECT pg_reload_conf()');
  }

  /** A primary that has just recovered shows commits that its standby has not had yet. */
  private async untilStandbyFollows() {
    const { url } = this.primary;
    const [{ lsn }] = await query(url, 'SELECT pg_current_wal_flush_lsn() AS lsn');
    const state = this.options.isSynchronous ? 'sync' : 'async';
    const following = 'SELECT FROM pg_stat_replication WHERE sync_state = $1 AND flush_lsn >= $2';
    await this.until(
      'The standby does not follow the primary.',
      async () => (await query(url, following, [state, lsn])).length > 0,
    );
  }

  private async until(otherwise: string, holds: () => boolean | Promise<boolean>) {
    if (!(await waitFor(holds, PATIENCE_MS, this.signal))) throw new Error(otherwise);
  }
}

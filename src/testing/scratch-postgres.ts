import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EmbeddedPostgres } from '../storage/embedded/embedded-postgres.js';

function urlOf(server: string, database: string): string {
  return Object.assign(new URL(server), { pathname: database }).href;
}

/** One throwaway server for a run of tests, started by the first that asks for a database. */
export class ScratchPostgres {
  private folder: string | undefined;
  private server: EmbeddedPostgres | undefined;
  private url: Promise<string> | undefined;
  private made = 0;

  /** Gives the URL of a new database with an empty ledger. */
  async newDatabase(): Promise<string> {
    const url = await (this.url ??= this.start());
    const name = `test_${++this.made}`;
    const { queryOnce } = await import('../practice/query-once.js');
    await queryOnce(urlOf(url, 'template1'), `CREATE DATABASE ${name} TEMPLATE postgres`);
    return urlOf(url, name);
  }

  async stop(): Promise<void> {
    await this.url?.catch(() => undefined);
    await this.server?.stop();
    if (this.folder !== undefined) await rm(this.folder, { recursive: true, force: true });
  }

  private async start(): Promise<string> {
    this.folder = await mkdtemp(join(tmpdir(), 'arriero-scratch-'));
    // Under root, the server runs as another user.
    await chmod(this.folder, 0o711);
    this.server = new EmbeddedPostgres(join(this.folder, 'postgres'), { durable: false });
    const [url, { migrate }] = await Promise.all([this.server.start(), import('../storage/migrate.js')]);
    await migrate(url);
    return url;
  }
}

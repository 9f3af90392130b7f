import { join } from 'node:path';
import { EmbeddedPostgres } from '../../storage/embedded/embedded-postgres.js';
import { freePort } from '../../storage/embedded/free-port.js';
import type { Notice } from '../notices.js';
import { listeningUrlIn } from '../listening-url.js';
import { queryOnce } from '../query-once.js';
import { LOOPBACK } from '../sandbox/loopback-listener.js';
import { Sandbox } from '../sandbox/sandbox.js';
import { Sender, type Answer } from '../sender.js';
import { waitFor } from '../wait-for.js';
import { RouterProcess } from './router-process.js';

const START_LIMIT_MS = 60_000;
const DELIVERY_LIMIT_MS = 15_000;
// A lesson's routes insert operations with plain SQL, which only the sweep finds.
const SWEEP_MS = '50';

export function clusterOf(runFolder: string): EmbeddedPostgres {
  return new EmbeddedPostgres(join(runFolder, 'postgres'), { durable: false });
}

interface Parts {
  sandbox: Sandbox;
  router: RouterProcess;
  databaseUrl: string;
  adminUrl: string;
}

/** What a lesson's checks observe: the learner's router, its database and the practice destinations. */
export class LessonSystem {
  readonly sandbox: Sandbox;
  readonly router: RouterProcess;

  private constructor(
    private readonly parts: Parts,
    private readonly signal: AbortSignal,
  ) {
    this.sandbox = parts.sandbox;
    this.router = parts.router;
  }

  /** Starts everything in the empty folder, and has stopped it all by the time it returns or throws. */
  static async around<T>(
    { folder, routes, signal }: { folder: string; routes: string[]; signal: AbortSignal },
    work: (system: LessonSystem) => Promise<T>,
  ): Promise<T> {
    const cluster = clusterOf(folder);
    let sandbox: Sandbox | undefined;
    let router: RouterProcess | undefined;
    try {
      const databaseUrl = await cluster.start();
      sandbox = new Sandbox(folder, { server: databaseUrl });
      const destinations = await sandbox.start();
      const adminPort = await freePort(0);
      router = new RouterProcess(routes, folder, {
        ...destinations,
        ARRIERO_DATA: folder,
        DATABASE_URL: databaseUrl,
        PORT: '0',
        ADMIN_PORT: String(adminPort),
        SWEEP_MS,
      });
      const adminUrl = `http://${LOOPBACK}:${adminPort}`;
      return await work(new LessonSystem({ sandbox, router, databaseUrl, adminUrl }, signal));
    } finally {
      await router?.kill();
      await sandbox?.stop();
      await cluster.stop();
    }
  }

  /** The ids of the routes that run, once the router is ready. Undefined when it never is. */
  async runningRoutes(): Promise<string[] | undefined> {
    let routes: string[] | undefined;
    const isSettled = async (): Promise<boolean> => {
      const response = await fetch(`${this.parts.adminUrl}/readyz`, { signal: this.signal }).catch(
        () => undefined,
      );
      if (response?.ok && this.doorsUrl()) ({ routes } = (await response.json()) as { routes: string[] });
      return routes !== undefined || this.router.hasEnded;
    };
    await this.waitFor(isSettled, START_LIMIT_MS);
    return routes;
  }

  send(notice: Notice): Promise<Answer> {
    return new Sender(this.doorsUrl() ?? '').send(notice, this.signal);
  }

  query<Row extends object>(text: string, values?: unknown[]): Promise<Row[]> {
    return queryOnce(this.parts.databaseUrl, text, values);
  }

  /** Waits for the dispatcher to finish, well or badly, so that a red check is as quick as a green one. */
  async settle(): Promise<void> {
    const unfinished = "SELECT FROM operacion WHERE estado IN ('pendiente', 'enviando') LIMIT 1";
    await this.waitFor(async () => (await this.query(unfinished)).length === 0, DELIVERY_LIMIT_MS);
  }

  waitFor(holds: () => boolean | Promise<boolean>, limitMs: number): Promise<boolean> {
    return waitFor(holds, limitMs, this.signal);
  }

  private doorsUrl(): string | undefined {
    return listeningUrlIn(this.router.lines);
  }
}

// The system under test and all around it, on loopback. `stopAll` ends whatever was started.
import { join } from 'node:path';
import { Sandbox } from '../../src/practice/sandbox/sandbox.js';
import { waitFor } from '../../src/practice/wait-for.js';
import { EmbeddedPostgres } from '../../src/storage/embedded/embedded-postgres.js';
import { findPostmaster } from '../../src/storage/embedded/postmaster.js';
import { createPool } from '../../src/storage/pool.js';
import { stopAtEnd } from '../support/cleanup.js';
import { startRedis } from '../support/redis.js';
import { routesWithout, type Guard } from './guards.js';
import { Replica } from './replica.js';

export type Backend = 'postgres' | 'redis';

export interface RigOptions {
  backend: Backend;
  without: Guard[];
  /** How many executions to start. With none, the replicas load no workflow. */
  workflows: number;
  /** Have each replica that is stopped in order write a CPU profile. */
  profile?: boolean;
}

export const LEASE_MS = 2_000;

/** The defaults wait out a long outage. These are short, so that a run sees many recoveries. */
const TIMINGS = {
  LEASE_MS: String(LEASE_MS),
  SWEEP_MS: '250',
  RETRY_DELAY_MS: '100',
  RETRY_MAX_DELAY_MS: '1000',
};

async function startLedgerDatabase(folder: string, signal: AbortSignal) {
  const cluster = new EmbeddedPostgres(folder, { durable: true });
  stopAtEnd(() => cluster.stop());
  const url = await cluster.start();
  const pool = await createPool(url, { max: 1 });
  stopAtEnd(() => pool.end());
  const postmaster = () => findPostmaster(join(folder, 'data'));
  return {
    url,
    query: async (text: string) => (await pool.query(text)).rows,
    /** No checkpoint, and what was only in its memory is gone: the next start recovers from the log. */
    async crash() {
      process.kill(postmaster()!.pid, 'SIGQUIT');
      if (!(await waitFor(() => !postmaster(), 60_000, signal))) throw new Error('PostgreSQL did not end.');
    },
    async restart() {
      if ((await cluster.start()) !== url) throw new Error("Another program took PostgreSQL's port.");
    },
  };
}

/** Like Promise.all, but nothing is still starting when it fails. */
export async function allOf<T extends unknown[]>(...work: T) {
  await Promise.allSettled(work);
  return Promise.all(work);
}

export async function startRig(
  { backend, without, workflows, profile }: RigOptions,
  folder: string,
  signal: AbortSignal,
) {
  const sandbox = new Sandbox(folder, { durable: false, acknowledge: true });
  stopAtEnd(() => sandbox.stop());
  const [destinations, database, redis] = await allOf(
    sandbox.start(),
    startLedgerDatabase(join(folder, 'postgres'), signal),
    backend === 'redis' ? startRedis() : undefined,
  );
  const routes = routesWithout(without, workflows > 0, folder);
  const environment = {
    ...destinations,
    ...TIMINGS,
    DATABASE_URL: database.url,
    REDIS_URL: redis?.url,
    ARRIERO_DATA: folder,
    PORT: '0',
    ADMIN_PORT: '0',
  };
  const replicas = [1, 2].map((number) => {
    const logFile = join(folder, `replica-${number}.log`);
    const nodeOptions = profile ? ['--cpu-prof'] : [];
    const replica = new Replica({ routes, folder, logFile, environment, nodeOptions });
    stopAtEnd(() => replica.kill());
    return replica;
  });
  await allOf(...replicas.map((replica) => replica.start(signal)));
  return { sandbox, database, redis, replicas };
}

export type Rig = Awaited<ReturnType<typeof startRig>>;

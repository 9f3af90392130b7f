// The system under test and all around it, on loopback. `stopAll` ends whatever was started.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { projectPath } from '../../src/practice/project-path.js';
import { PracticePartner } from '../../src/practice/sandbox/practice-partner.js';
import { Sandbox } from '../../src/practice/sandbox/sandbox.js';
import { stopAtEnd } from '../support/cleanup.js';
import { startRedis } from '../support/redis.js';
import { BulkApi } from './bulk-api.js';
import { addTriggers, editsOf, type Guard } from './guards.js';
import { LedgerDatabase } from './ledger-database.js';
import { Link } from './link.js';
import type { Part } from './parts.js';
import { BATCHES, RELEASES, routesWith, TENDERS, WORKFLOW } from './releases.js';
import { Replica } from './replica.js';
import { Shipper } from './shipper/shipper.js';

export type Backend = 'postgres' | 'redis';

export interface RigOptions {
  seed: number;
  backend: Backend;
  without: Guard[];
  leaveOut: Part[];
  /** How many executions to start. With none, the replicas load no workflow. */
  workflows: number;
  /** How many the second replica has. The first is always one process. */
  workers: number;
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

/** Like Promise.all, but nothing is still starting when it fails. */
export async function allOf<T extends unknown[]>(...work: T) {
  await Promise.allSettled(work);
  return Promise.all(work);
}

export async function startRig(
  { seed, backend, without, leaveOut, workflows, workers, profile }: RigOptions,
  failovers: number,
  folder: string,
  signal: AbortSignal,
) {
  const sandbox = new Sandbox(folder, { durable: false, acknowledge: true });
  stopAtEnd(() => sandbox.stop());
  /** The server that the partner moves to in the last deploy. */
  const newPartner = new PracticePartner(join(folder, 'moved'), { acknowledge: true });
  stopAtEnd(() => newPartner.stop());
  const isSynchronous = !without.includes('synchronous-standby');
  const database = new LedgerDatabase(join(folder, 'postgres'), { failovers, isSynchronous }, signal);
  const [destinations, moved, redis] = await allOf(
    sandbox.start(),
    newPartner.start(),
    backend === 'redis' ? startRedis() : undefined,
    database.start(),
  );

  const bulkApi = new BulkApi(seed);
  const shipper = new Shipper(seed, join(folder, 'shipper'));
  const shipping = await shipper.start();
  const [api, erp, sftp, newSftp, bulk, shipperSftp, shipperApi] = await allOf(
    Link.to(destinations.API_URL),
    Link.to(destinations.ERP_DATABASE_URL),
    Link.to(destinations.SFTP_URL),
    Link.to(moved.SFTP_URL),
    Link.to(await bulkApi.start()),
    Link.to(shipping.SFTP_URL),
    Link.to(shipping.apiUrl),
  );
  const links = {
    destinations: [api, erp, sftp, newSftp, bulk, shipperSftp, shipperApi],
    /** The way to the partner's first server. */
    partner: sftp,
    /** One for each replica, so that one can be cut off while the other takes its work. */
    database: await allOf(database.link(), database.link()),
    redis: redis && (await Link.to(redis.url)),
  };
  const adminToken = randomBytes(32).toString('base64url');
  const shared = {
    ...destinations,
    ...TIMINGS,
    API_URL: api.url,
    ERP_DATABASE_URL: erp.url,
    SFTP_URL: sftp.url,
    NEW_SFTP_URL: newSftp.url,
    NEW_SFTP_PASSWORD: moved.SFTP_PASSWORD,
    NEW_SFTP_HOST_KEY: moved.SFTP_HOST_KEY,
    BULK_URL: bulk.url,
    SHIPPER_URL: shipperSftp.url,
    SHIPPER_PASSWORD: shipping.SFTP_PASSWORD,
    SHIPPER_HOST_KEY: shipping.SFTP_HOST_KEY,
    SHIPPER_API_URL: shipperApi.url,
    REDIS_URL: links.redis?.url,
    ARRIERO_DATA: folder,
    ADMIN_TOKEN: adminToken,
    PORT: '0',
    ADMIN_PORT: '0',
  };
  const more = [
    workflows > 0 ? [WORKFLOW] : [],
    leaveOut.includes('batches') ? [] : [BATCHES],
    leaveOut.includes('shipper') ? [] : [TENDERS],
  ].flat();
  const releases = (leaveOut.includes('deploys') ? [[]] : RELEASES).map((edits, index) =>
    routesWith([...edits, ...editsOf(without)], more, join(folder, `release-${index + 1}`)),
  );
  const replicas = links.database.map(({ url }, index) => {
    const logFile = join(folder, `replica-${index + 1}.log`);
    const nodeOptions = profile ? ['--cpu-prof'] : [];
    const environment = { ...shared, DATABASE_URL: url };
    const plugins = workflows > 0 ? [projectPath(WORKFLOW, 'purchase.mjs')] : [];
    const replica = new Replica({
      routes: releases[0]!,
      plugins,
      folder,
      logFile,
      environment,
      nodeOptions,
      workers: index === 0 ? 1 : workers,
    });
    stopAtEnd(() => replica.kill());
    return replica;
  });
  await allOf(database.addStandby(), ...replicas.map((replica) => replica.start(signal)));
  // The replicas have made the tables by now.
  await addTriggers(without, database);
  return { sandbox, newPartner, bulkApi, shipper, database, redis, links, releases, replicas, adminToken };
}

export type Rig = Awaited<ReturnType<typeof startRig>>;

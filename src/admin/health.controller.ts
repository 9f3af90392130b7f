import { Controller, Get, Res } from '@nestjs/common';
import { Router } from '../engine/router.js';
import { within } from '../engine/within.js';
import { Database } from '../storage/database.js';
import { JobQueues } from '../storage/job-queues.js';
import type { Reply } from './problems.js';

const PATIENCE_MS = 2_000;

type Health = 'up' | 'down';

interface Readiness {
  status: 'ready' | 'unavailable';
  /** Only those that the loaded routes use. */
  dependencies: { database?: Health; redis?: Health };
  /** The ids of the routes that run on this replica. */
  routes: string[];
}

async function healthOf(database: Database): Promise<Health> {
  const answer = database.query('SELECT').then<Health, Health>(
    () => 'up',
    () => 'down',
  );
  return (await within(PATIENCE_MS, answer)) ?? 'down';
}

export async function dependenciesOf(
  database: Database,
  { redisIsUp }: JobQueues,
): Promise<Readiness['dependencies']> {
  const dependencies: Readiness['dependencies'] = {};
  if (database.started) dependencies.database = await healthOf(database);
  if (redisIsUp !== undefined) dependencies.redis = redisIsUp ? 'up' : 'down';
  return dependencies;
}

@Controller()
export class HealthController {
  constructor(
    private readonly router: Router,
    private readonly database: Database,
    private readonly jobs: JobQueues,
  ) {}

  @Get('healthz')
  alive(): { status: 'ok' } {
    return { status: 'ok' };
  }

  /** Redis being down is told, but does not make the router unready: it accepts and delivers without it. */
  @Get('readyz')
  async ready(@Res({ passthrough: true }) reply: Reply): Promise<Readiness> {
    const dependencies = await dependenciesOf(this.database, this.jobs);
    const routes = this.router.routes.map(({ id }) => id);
    if (this.router.ready && dependencies.database !== 'down')
      return { status: 'ready', dependencies, routes };
    reply.code(503);
    return { status: 'unavailable', dependencies, routes };
  }
}

import { Injectable } from '@nestjs/common';
import { WorkQueues } from '../durable/work-queue.js';
import type { BuildContext } from '../engine/definitions.js';
import type { Service } from '../engine/ports.js';
import { Settings } from '../engine/settings.js';
import { Database } from '../storage/database.js';
import { JobQueues } from '../storage/job-queues.js';
import { Deployment } from './deployment.js';

class Slot {
  deployment: Deployment | undefined;
}

/** Makes the deployment when a file first needs it, so that routes with no workflow start no database. */
@Injectable()
export class Deployments {
  /** That of the files that are running, if they have a workflow. */
  current: Deployment | undefined;

  constructor(
    private readonly database: Database,
    private readonly jobs: JobQueues,
    private readonly queues: WorkQueues,
    private readonly settings: Settings,
  ) {}

  async of(context: BuildContext): Promise<Deployment> {
    const slot = context.shared(Slot);
    if (slot.deployment) return slot.deployment;
    const { database, jobs, queues } = this;
    const leaseMs = this.settings.values.LEASE_MS;
    const deployment = (slot.deployment = new Deployment(context, { database, queues, leaseMs }));
    const publication: Service = {
      start: () => void (this.current = deployment),
      stop: () => void (this.current = undefined),
    };
    for (const service of [database, jobs, deployment, publication]) await context.use(service);
    return deployment;
  }
}

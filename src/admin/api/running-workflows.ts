import { Injectable } from '@nestjs/common';
import { Router } from '../../engine/router.js';
import { Workflows } from '../../workflows/workflows.js';
import { requireReady } from './guards.js';

@Injectable()
export class RunningWorkflows {
  constructor(
    private readonly router: Router,
    private readonly workflows: Workflows,
  ) {}

  /** Between deployments every workflow is unknown, and a 404 would make a caller drop its signal. */
  get(): Workflows {
    requireReady(this.router);
    return this.workflows;
  }
}

import { Controller, Get, StreamableFile } from '@nestjs/common';
import { IntakeLog } from '../components/http/intake-log/intake-log.js';
import { Pollers } from '../components/triggers/pollers.js';
import { Router } from '../engine/router.js';
import { Ledgers } from '../ledger/ledgers.js';
import { Database } from '../storage/database.js';
import { JobQueues } from '../storage/job-queues.js';
import { Workflows } from '../workflows/workflows.js';
import { dependenciesOf } from './health.controller.js';
import { doorCounters, ledgerCounters, pollCounters, routeCounters } from './metrics/counters.js';
import { family, samples } from './metrics/family.js';
import { ledgerGauges } from './metrics/ledger-gauges.js';
import { PacedGauges } from './metrics/paced-gauges.js';
import { workflowGauges } from './metrics/workflow-gauges.js';

@Controller()
export class MetricsController {
  private readonly gauges: PacedGauges;
  private readonly executions: PacedGauges;

  constructor(
    private readonly router: Router,
    private readonly database: Database,
    private readonly jobs: JobQueues,
    private readonly ledgers: Ledgers,
    private readonly pollers: Pollers,
    private readonly intakeLog: IntakeLog,
    workflows: Workflows,
  ) {
    this.gauges = new PacedGauges(() => ledgerGauges(database));
    this.executions = new PacedGauges(() => workflowGauges(workflows));
  }

  @Get('metrics')
  async scrape(): Promise<StreamableFile> {
    const ledger = this.ledgers.current;
    const [{ expose }, dependencies, gauges, executions] = await Promise.all([
      import('./metrics/exposition.js'),
      dependenciesOf(this.database, this.jobs),
      ledger ? this.gauges.families() : [],
      this.executions.families(),
    ]);
    const up = samples('dependency', Object.entries(dependencies), (health) => health === 'up');
    const { type, text } = await expose([
      family('gauge', 'dependency_up', '1 while a dependency that the routes use answers.', up),
      // An old reading would pass for a backlog that stands still.
      ...(dependencies.database === 'up' ? [...gauges, ...executions] : []),
      ...(ledger ? ledgerCounters(ledger) : []),
      ...doorCounters(this.intakeLog),
      ...pollCounters(this.pollers.counts()),
      ...routeCounters(this.router),
    ]);
    return new StreamableFile(Buffer.from(text), { type });
  }
}

import { Controller, Get, StreamableFile } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Router } from '../engine/runtime/router.js';
import { Workers } from '../environment/workers.js';
import { Ledgers } from '../ledger/ledgers.js';
import { Workflows } from '../workflows/workflows.js';
import { RunningPartners } from './api/edi/running-partners.js';
import { Public } from './http/access.js';
import { family, samples } from './metrics/family.js';
import { lagGauges } from './metrics/lag-gauges.js';
import { ledgerGauges } from './metrics/ledger-gauges.js';
import { partnerGauges } from './metrics/partner-gauges.js';
import { ThrottledGauges } from './metrics/throttled-gauges.js';
import { workflowGauges } from './metrics/workflow-gauges.js';
import { Probe } from './probe.js';
import { countersOfAll } from './worker-counts.js';

@Public()
@ApiTags('probes')
@Controller()
export class MetricsController {
  private readonly gauges: ThrottledGauges;
  private readonly executions: ThrottledGauges;
  private readonly waiting: ThrottledGauges;
  private readonly lags: ThrottledGauges;

  constructor(
    private readonly router: Router,
    private readonly ledgers: Ledgers,
    private readonly workers: Workers,
    workflows: Workflows,
    partners: RunningPartners,
  ) {
    this.gauges = new ThrottledGauges(() => ledgerGauges(ledgers));
    this.executions = new ThrottledGauges(() => workflowGauges(workflows));
    this.waiting = new ThrottledGauges(async () => partnerGauges(await partners.list()));
    this.lags = new ThrottledGauges(() => lagGauges(router));
  }

  @Get('metrics')
  @Probe('metrics', "Metrics in Prometheus's text format", 'text')
  async scrape(): Promise<StreamableFile> {
    const { running } = this.ledgers;
    const [{ expose }, { dependencies }, gauges, executions, waiting, lags, counters] = await Promise.all([
      import('./metrics/exposition.js'),
      this.router.health(),
      running.length > 0 ? this.gauges.families() : [],
      this.executions.families(),
      this.waiting.families(),
      this.lags.families(),
      countersOfAll(this.workers),
    ]);
    const up = samples('dependency', Object.entries(dependencies), (health) => health === 'up');
    const { type, text } = await expose([
      family('gauge', 'dependency_up', '1 while a dependency that the routes use answers.', up),
      // While the database is down these are left out, since a stale reading would look like a steady backlog.
      ...(dependencies.database === 'up' ? [...gauges, ...executions, ...waiting] : []),
      ...counters,
      ...lags,
    ]);
    return new StreamableFile(Buffer.from(text), { type });
  }
}

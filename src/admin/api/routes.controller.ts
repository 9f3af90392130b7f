import { randomUUID } from 'node:crypto';
import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import type { z } from 'zod';
import { Pollers } from '../../components/triggers/pollers.js';
import { messageOf } from '../../engine/errors.js';
import { Exchange } from '../../engine/exchange.js';
import { stringifyJson } from '../../engine/json.js';
import { Mask } from '../../engine/mask.js';
import { Log, type Service } from '../../engine/ports.js';
import type { Route } from '../../engine/route.js';
import { Router } from '../../engine/router.js';
import { toText } from '../../engine/values.js';
import { record } from '../../ledger/decisions/decide.js';
import { inapplicable } from '../../ledger/decisions/refusal.js';
import type { Page } from '../../ledger/queries/page.js';
import { Database } from '../../storage/database.js';
import { Answers, listOf } from './answers.js';
import { Checked } from './checked.js';
import { found, requireReady } from './guards.js';
import { routeView, runView, type RouteView, type RunView } from './route-views.js';
import * as schemas from './schemas.js';

type Request = z.output<typeof schemas.trigger>;

type Ending = Omit<RunView, 'route'>;

async function runOnce(
  route: Route,
  consumer: Service,
  { body, headers, variables }: Request,
): Promise<Ending> {
  const exchange = new Exchange({
    body: typeof body === 'string' || body === undefined || body === null ? body : stringifyJson(body),
    headers,
    variables: { correlacion: randomUUID(), ...variables },
  });
  try {
    const hasMessage = (body ?? headers ?? variables) !== undefined;
    if (consumer.trigger && !hasMessage) {
      const { outcome, failure } = await consumer.trigger();
      return { outcome, error: failure && messageOf(failure) };
    }
    consumer.calendar?.stamp?.(exchange);
    // What the caller gave outranks the calendar's, so that a past due time can be run again.
    for (const [name, value] of Object.entries(variables ?? {})) exchange.variables.set(name, value);
    await route.run(exchange);
  } catch (error) {
    route.report(exchange, error);
    return { outcome: 'failed', error: messageOf(error) };
  }
  return {
    outcome: 'completed',
    body: Buffer.isBuffer(exchange.body) ? toText(exchange.body) : exchange.body,
  };
}

@Controller('api/routes')
export class RoutesController {
  constructor(
    private readonly router: Router,
    private readonly database: Database,
    private readonly pollers: Pollers,
    private readonly mask: Mask,
    private readonly log: Log,
  ) {}

  @Get()
  @Answers('The loaded routes, with their counts and graphs', listOf(routeView))
  list(): Page<RouteView> {
    const polls = this.pollers.counts();
    const items = this.router.describeRoutes().map((view) => {
      const { counts, graph } = found(this.router.find(view.id), `route ${view.id}`).route;
      return { ...view, counts, polls: polls.get(view.id), graph };
    });
    return { items, next: null };
  }

  @Post(':id/trigger')
  @Answers('Run a route now, and wait for it', runView)
  async trigger(
    @Param('id', new Checked(schemas.name)) id: string,
    @Body(new Checked(schemas.trigger)) request: Request,
  ): Promise<RunView> {
    requireReady(this.router);
    const { route, consumer } = found(this.router.find(id), `route ${id}`);
    if (route.from.startsWith('channel:')) {
      throw inapplicable(
        `Route ${id} is a channel, which sends only what the ledger owes. Retry an operation instead.`,
      );
    }
    if (!this.router.routes.includes(route)) {
      throw inapplicable(`Route ${id} does not run on this replica, by its role or its "autoStartup".`);
    }
    // On record first: a run that ends in a crash has happened too.
    const { database, log, mask } = this;
    await record({ database, log }, request, { accion: 'trigger', objeto: `ruta/${id}` });
    const { outcome, body, error } = await runOnce(route, consumer, request);
    return {
      route: id,
      outcome,
      body: typeof body === 'string' ? mask.text(body) : mask.value(body),
      error: error && mask.text(error),
    };
  }
}

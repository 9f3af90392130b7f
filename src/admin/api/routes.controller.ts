import { randomUUID } from 'node:crypto';
import { Body, Controller, Get, HttpCode, Param, Post, ServiceUnavailableException } from '@nestjs/common';
import type { z } from 'zod';
import { messageOf } from '../../engine/errors.js';
import { Exchange } from '../../engine/exchange.js';
import { stringifyJson } from '../../engine/json.js';
import { Log, type Service } from '../../engine/ports.js';
import type { Route } from '../../engine/route.js';
import { Router, type RouteView } from '../../engine/router.js';
import { toText } from '../../engine/values.js';
import { inapplicable } from '../../ledger/decisions/refusal.js';
import type { Page } from '../../ledger/queries/page.js';
import { Database } from '../../storage/database.js';
import { Checked } from './checked.js';
import { found } from './running-ledger.js';
import * as schemas from './schemas.js';

type Request = z.output<typeof schemas.trigger>;

interface Ending {
  outcome: 'completed' | 'failed' | 'busy' | 'idle' | 'elsewhere';
  body?: unknown;
  error?: string;
}

const RECORD = `INSERT INTO decision (accion, objeto, quien, motivo) VALUES ('trigger', $1, $2, $3)`;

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
    if (consumer.trigger && !hasMessage) return { outcome: await consumer.trigger() };
    consumer.calendar?.stamp(exchange);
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
    private readonly log: Log,
  ) {}

  @Get()
  list(): Page<RouteView> {
    return { items: this.router.describeRoutes(), next: null };
  }

  @Post(':id/trigger')
  @HttpCode(200)
  async trigger(
    @Param('id', new Checked(schemas.name)) id: string,
    @Body(new Checked(schemas.trigger)) request: Request,
  ): Promise<Ending & { route: string }> {
    if (!this.router.ready) throw new ServiceUnavailableException('The router is starting or stopping.');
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
    if (this.database.started) await this.database.query(RECORD, [`ruta/${id}`, request.by, request.reason]);
    this.log.info(`DECISION trigger ruta/${id}`, { by: request.by });
    return { route: id, ...(await runOnce(route, consumer, request)) };
  }
}

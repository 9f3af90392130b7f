import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import type { z } from 'zod';
import { waiveMoment } from '../../ledger/decisions/moments.js';
import { findOrder, orderView, type OrderView } from '../../ledger/queries/orders.js';
import { Answers } from './answers.js';
import { Checked } from './checked.js';
import { found } from './guards.js';
import { RunningLedger } from './running-ledger.js';
import * as schemas from './schemas.js';

@Controller('api/orders')
export class OrdersController {
  constructor(private readonly running: RunningLedger) {}

  @Get(':orden')
  @Answers('All that the ledger knows of an order', orderView)
  async show(@Param('orden', new Checked(schemas.name)) orden: string): Promise<OrderView> {
    return found(await findOrder(this.running.reader(), orden), `order ${orden}`);
  }

  @Post(':orden/moments/:momento/skip')
  @Answers('Stop waiting for a moment', orderView)
  async waive(
    @Param('orden', new Checked(schemas.name)) orden: string,
    @Param('momento', new Checked(schemas.name)) momento: string,
    @Body(new Checked(schemas.author)) author: z.output<typeof schemas.author>,
  ): Promise<OrderView> {
    await waiveMoment(this.running.desk(), orden, momento, author);
    return this.show(orden);
  }

  @Post(':orden/reveal')
  @Answers('The order with no mask, on record', orderView)
  reveal(
    @Param('orden', new Checked(schemas.name)) orden: string,
    @Body(new Checked(schemas.author)) author: z.output<typeof schemas.author>,
  ): Promise<OrderView> {
    return this.running.reveal(`orden/${orden}`, author, async (reader) =>
      found(await findOrder(reader, orden), `order ${orden}`),
    );
  }
}

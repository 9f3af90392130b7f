import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import type { z } from 'zod';
import { waiveMoment } from '../../ledger/decisions/moments.js';
import { findOrder, type OrderView } from '../../ledger/queries/orders.js';
import { Checked } from './checked.js';
import { found, RunningLedger } from './running-ledger.js';
import * as schemas from './schemas.js';

@Controller('api/orders')
export class OrdersController {
  constructor(private readonly running: RunningLedger) {}

  @Get(':orden')
  async show(@Param('orden', new Checked(schemas.name)) orden: string): Promise<OrderView> {
    const { database, ledger } = this.running.desk();
    return found(await findOrder(database, ledger.rules, orden), `order ${orden}`);
  }

  @Post(':orden/moments/:momento/skip')
  @HttpCode(200)
  async waive(
    @Param('orden', new Checked(schemas.name)) orden: string,
    @Param('momento', new Checked(schemas.name)) momento: string,
    @Body(new Checked(schemas.author)) author: z.output<typeof schemas.author>,
  ): Promise<OrderView> {
    await waiveMoment(this.running.desk(), orden, momento, author);
    return this.show(orden);
  }
}

import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import type { z } from 'zod';
import { switchChannel } from '../../ledger/decisions/channels.js';
import { channelView, listChannels, type ChannelView } from '../../ledger/queries/channels.js';
import type { Page } from '../../ledger/queries/page.js';
import { Answers, listOf } from './answers.js';
import { Checked } from './checked.js';
import { found } from './guards.js';
import { RunningLedger } from './running-ledger.js';
import * as schemas from './schemas.js';

@Controller('api/channels')
export class ChannelsController {
  constructor(private readonly running: RunningLedger) {}

  @Get()
  @Answers('The channels, by name', listOf(channelView))
  async list(): Promise<Page<ChannelView>> {
    return { items: await listChannels(this.running.desk().database), next: null };
  }

  @Get(':name')
  @Answers('One channel', channelView)
  async show(@Param('name', new Checked(schemas.channelName)) name: string): Promise<ChannelView> {
    const [channel] = await listChannels(this.running.desk().database, name);
    return found(channel, `channel ${name}`);
  }

  @Post(':name/pause')
  @Answers('Stop new attempts on all replicas', channelView)
  async pause(
    @Param('name', new Checked(schemas.channelName)) name: string,
    @Body(new Checked(schemas.optionalAuthor)) author: z.output<typeof schemas.optionalAuthor>,
  ): Promise<ChannelView> {
    await switchChannel(this.running.desk(), name, 'pause', author);
    return this.show(name);
  }

  @Post(':name/resume')
  @Answers('Allow attempts again, and close the breaker', channelView)
  async resume(
    @Param('name', new Checked(schemas.channelName)) name: string,
    @Body(new Checked(schemas.optionalAuthor)) author: z.output<typeof schemas.optionalAuthor>,
  ): Promise<ChannelView> {
    await switchChannel(this.running.desk(), name, 'resume', author);
    return this.show(name);
  }
}

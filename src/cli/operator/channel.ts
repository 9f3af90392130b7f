import { Argument, type Command } from 'commander';
import type { ChannelView } from '../../ledger/queries/channels.js';
import type { Page } from '../../ledger/queries/page.js';
import type { Wire } from './admin-client.js';
import { age, table, time, type Block } from './blocks.js';
import { apiCommand, authorOf, inSession, withAuthor, type AuthorOptions } from './options.js';

function stateOf({ pausado, abierto_hasta }: Wire<ChannelView>): string {
  if (pausado) return 'paused';
  return abierto_hasta === null ? 'sending' : `breaker open until ${time(abierto_hasta)}`;
}

export function channelTable(channels: Wire<ChannelView>[]): Block {
  return table(channels, {
    channel: ({ canal }) => canal,
    state: stateOf,
    backlog: ({ pendientes }) => pendientes,
    oldest: ({ desde }) => age(desde),
    parked: ({ estacionadas }) => estacionadas,
    stuck: ({ detenidas }) => detenidas,
    'p50 ms': ({ latencia_ms }) => latencia_ms && Math.round(latencia_ms.p50),
    'p95 ms': ({ latencia_ms }) => latencia_ms && Math.round(latencia_ms.p95),
  });
}

function channel(
  name: string | undefined,
  action: string | undefined,
  options: AuthorOptions,
  command: Command,
): Promise<void> {
  return inSession(command, async (session) => {
    if (name === undefined) {
      const page = await session.api.get<Page<ChannelView>>(['channels']);
      session.show(page, () => [channelTable(page.items)]);
      return;
    }
    const one = await (action === undefined
      ? session.api.get<ChannelView>(['channels', name])
      : session.api.post<ChannelView>(['channels', name, action], authorOf(options)));
    session.show(one, () => [channelTable([one])]);
  });
}

export function register(program: Command): void {
  withAuthor(apiCommand(program, 'channel', 'show the channels, or pause or resume one'))
    .argument('[name]', 'a channel')
    .addArgument(new Argument('[action]', 'on every replica').choices(['pause', 'resume']))
    .action(channel);
}

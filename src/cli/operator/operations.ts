import type { Command } from 'commander';
import type { OperationView } from '../../ledger/queries/operations.js';
import type { Page } from '../../ledger/queries/page.js';
import type { Wire } from './admin-client.js';
import { excerpt, pageBlocks, time, type Cell } from './blocks.js';
import { decideOperations, type Filter } from './decide-operations.js';
import {
  apiCommand,
  inSession,
  readId,
  readTime,
  withAuthor,
  withPaging,
  type PageOptions,
} from './options.js';

export const operationColumns: Record<string, (operation: Wire<OperationView>) => Cell> = {
  id: ({ id }) => id,
  order: ({ orden }) => orden,
  moment: ({ momento }) => momento,
  channel: ({ canal }) => canal,
  state: ({ estado }) => estado,
  attempts: ({ intentos }) => intentos,
  since: ({ desde }) => time(desde),
  due: ({ vence }) => time(vence),
  cause: ({ motivo }) => excerpt(motivo),
};

function withFilters(command: Command): Command {
  return command
    .option('--state <states>', 'one or more states, with commas')
    .option('--channel <name>', 'only this channel')
    .option('--orden <orden>', 'only this order')
    .option('--since <time>', 'from this time: 2h (ago), 2026-02-03, or ISO with a zone', readTime)
    .option('--until <time>', 'up to this time', readTime);
}

function list({ url, json, ...query }: PageOptions & Filter, command: Command): Promise<void> {
  return inSession(command, async (session) => {
    const page = await session.api.get<Page<OperationView>>(['operations'], query);
    session.show(page, () => pageBlocks(page, 'No operation matches.', operationColumns));
  });
}

function decisionCommand(parent: Command, verb: 'retry' | 'skip', description: string): Command {
  return withAuthor(withFilters(apiCommand(parent, verb, `${description}; needs --reason`)))
    .argument('[ids...]', 'the operations; with none, all that the filters match', (id, ids?: string[]) => [
      ...(ids ?? []),
      readId(id),
    ])
    .option('-y, --yes', 'do not ask before changing all that match')
    .action((ids: string[], _own: unknown, command: Command) => decideOperations(verb, ids, command));
}

export function register(program: Command): void {
  const command = withPaging(
    withFilters(apiCommand(program, 'operations', 'list what is owed to the channels')),
  ).action(list);
  decisionCommand(command, 'retry', 'make operations due now').option(
    '--again',
    'with ids: also resend accepted ones',
  );
  decisionCommand(command, 'skip', 'give up on operations, which releases later moments');
}

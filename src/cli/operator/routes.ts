import type { Command } from 'commander';
import type { RouteView, RunView } from '../../admin/api/route-views.js';
import { jsonTextOf } from '../../engine/json.js';
import type { Page } from '../../ledger/queries/page.js';
import { pageBlocks, time } from './blocks.js';
import { apiCommand, authorOf, inSession, withAuthor, type AuthorOptions } from './options.js';

const OUTCOMES: Record<string, string> = {
  busy: 'polled, and found something',
  idle: 'polled, and found nothing',
  elsewhere: 'is being polled by another replica',
};

function list(_options: unknown, command: Command): Promise<void> {
  return inSession(command, async (session) => {
    const page = await session.api.get<Page<RouteView>>(['routes']);
    session.show(page, () =>
      pageBlocks(page, 'No route is loaded.', {
        route: ({ id }) => id,
        from: ({ from }) => from,
        running: ({ running }) => (running ? 'yes' : 'no'),
        total: ({ counts }) => counts.total,
        failed: ({ counts }) => counts.failed,
        'in flight': ({ counts }) => counts.inFlight,
        'mean ms': ({ counts }) => (counts.total > 0 ? counts.meanMs.toFixed(1) : ''),
        'next run': ({ nextRuns }) => time(nextRuns[0]),
      }),
    );
  });
}

function trigger(id: string, _own: unknown, command: Command): Promise<void> {
  const options = command.optsWithGlobals<AuthorOptions & { body?: string }>();
  return inSession(command, async (session) => {
    const ending = await session.api.post<RunView>(['routes', id, 'trigger'], {
      ...authorOf(options),
      body: options.body,
    });
    const { outcome, body = null, error } = ending;
    session.show(ending, () => [
      `Route ${id} ${OUTCOMES[outcome] ?? outcome}${error === undefined ? '.' : `: ${error}`}`,
      ...(body === null ? [] : [jsonTextOf(body)]),
    ]);
    if (outcome === 'failed') process.exitCode = 1;
  });
}

export function register(program: Command): void {
  const command = apiCommand(
    program,
    'routes',
    'list the loaded routes, with their counts and next runs',
  ).action(list);
  withAuthor(apiCommand(command, 'trigger', 'run a route now, and wait for it'))
    .argument('<id>', 'the route')
    .option('--body <text>', 'the message; with none, a poller polls')
    .action(trigger);
}

import type { Command } from 'commander';
import type { IntakeView } from '../../ledger/queries/intake.js';
import type { Page } from '../../ledger/queries/page.js';
import { excerpt, pageBlocks, time } from './blocks.js';
import { apiCommand, inSession, withPaging, type PageOptions } from './options.js';

function intake(
  { url, json, ...query }: PageOptions & { result?: string; door?: string },
  command: Command,
): Promise<void> {
  return inSession(command, async (session) => {
    const page = await session.api.get<Page<IntakeView>>(['intake'], query);
    session.show(page, () =>
      pageBlocks(page, 'No request matches.', {
        time: ({ cuando }) => time(cuando),
        door: ({ puerta }) => puerta,
        result: ({ resultado }) => resultado,
        status: ({ codigo }) => codigo,
        times: ({ veces }) => veces,
        event: ({ evento }) => excerpt(evento),
        cause: ({ motivo }) => excerpt(motivo),
      }),
    );
  });
}

export function register(program: Command): void {
  withPaging(apiCommand(program, 'intake', 'list what became of the requests to the doors'))
    .option('--result <result>', 'accepted, repeat, conflict, "bad signature", stale or refused')
    .option('--door <path>', 'only this door, such as /ordenes')
    .action(intake);
}

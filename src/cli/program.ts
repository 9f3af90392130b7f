import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { messageOf } from '../engine/errors.js';
import { register as cron } from './cron.js';
import { register as demo } from './demo.js';
import { loadEnvFile } from './env-file.js';
import { register as graph } from './graph.js';
import { register as init } from './init.js';
import { register as lessons } from './lessons.js';
import { register as channel } from './operator/channel.js';
import { register as conflicts } from './operator/conflicts.js';
import { register as intake } from './operator/intake.js';
import { register as operations } from './operator/operations.js';
import { register as order } from './operator/order.js';
import { register as routes } from './operator/routes.js';
import { register as status } from './operator/status.js';
import { register as workflow } from './operator/workflow.js';
import { register as run } from './run.js';
import { register as sandbox } from './sandbox.js';
import { register as send } from './send.js';
import { register as sql } from './sql.js';
import { register as test } from './test.js';
import { register as validate } from './validate.js';

// A command's file imports its heavy code inside its action, so that each pays only for itself.
const commands = [
  init,
  run,
  validate,
  test,
  graph,
  status,
  order,
  conflicts,
  operations,
  channel,
  intake,
  routes,
  workflow,
  sql,
  cron,
  send,
  sandbox,
  demo,
  lessons,
];

const EXIT = { done: 0, failed: 1, wrongUsage: 2 };

function createProgram(): Command {
  const manifest = readFileSync(new URL('../../package.json', import.meta.url), 'utf8');
  const { version, description } = JSON.parse(manifest) as { version: string; description: string };
  const program = new Command('arriero')
    .description(description)
    .version(version)
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride()
    .hook('preAction', loadEnvFile);
  for (const register of commands) register(program);
  return program;
}

/** Runs a command line to its end and gives the exit code. A command fails by throwing, or by setting `process.exitCode`. */
export async function runProgram(argv: string[]): Promise<number> {
  try {
    await createProgram().parseAsync(argv);
    return Number(process.exitCode ?? EXIT.done);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.wrongUsage;
    console.error(process.env.LOG_LEVEL === 'trace' ? error : messageOf(error));
    return EXIT.failed;
  }
}

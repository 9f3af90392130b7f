import { readFileSync } from 'node:fs';
import { CommanderError, Option, type Command } from 'commander';
import { explanationOr, showCoded } from '../message/coded.js';
import { LANGUAGES, type Language } from '../message/words.js';
import { register as cron } from './cron.js';
import { register as demo } from './demo.js';
import { register as edi } from './edi.js';
import { loadEnvFile } from './env-file.js';
import { register as graph } from './graph.js';
import { register as init } from './init.js';
import { chooseLanguage, language, say } from './language.js';
import { register as lessons } from './lessons.js';
import { register as channel } from './operator/channel.js';
import { register as conflicts } from './operator/conflicts.js';
import { register as intake } from './operator/intake.js';
import { register as operations } from './operator/operations.js';
import { register as operator } from './operator/operator.js';
import { register as order } from './operator/order.js';
import { register as partner } from './operator/partner/partner.js';
import { register as replay } from './operator/replay.js';
import { register as routes } from './operator/routes.js';
import { register as status } from './operator/status.js';
import { register as trace } from './operator/trace.js';
import { register as workflow } from './operator/workflow.js';
import { register as run } from './run.js';
import { register as sandbox } from './sandbox.js';
import { register as send } from './send.js';
import { register as sql } from './sql.js';
import { register as test } from './test.js';
import { TranslatedCommand } from './usage.js';
import { register as validate } from './validate.js';

// A command's file imports its heavy code inside its action, so that running one command does not load the others'
// code.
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
  replay,
  channel,
  intake,
  partner,
  routes,
  trace,
  workflow,
  operator,
  sql,
  cron,
  edi,
  send,
  sandbox,
  demo,
  lessons,
];

const EXIT = { done: 0, failed: 1, wrongUsage: 2 };

function createProgram(): Command {
  const manifest = readFileSync(new URL('../../package.json', import.meta.url), 'utf8');
  const { version, description } = JSON.parse(manifest) as { version: string; description: string };
  const program = new TranslatedCommand('arriero')
    .description(
      say(
        description,
        'Un enrutador de integración: rutas YAML de Apache Camel en Node, con un libro en PostgreSQL',
      ),
    )
    .version(version, '-V, --version', say('output the version number', 'imprime el número de versión'))
    .addOption(
      new Option(
        '--lang <language>',
        say(
          'the language of any command (default: ARRIERO_LANG, or the locale)',
          'el idioma de cualquier comando (por omisión: ARRIERO_LANG, o el del sistema)',
        ),
      ).choices(LANGUAGES),
    )
    .showHelpAfterError(say('Add --help to see the usage.', 'Agrega --help para ver el uso.'))
    .exitOverride()
    .hook('preAction', loadEnvFile);
  for (const register of commands) register(program);
  return program;
}

function showFailure(error: unknown): string {
  const faults = explanationOr('command-failed', error);
  return faults.map((fault) => showCoded(fault, language())).join('\n');
}

/** Runs a command line to its end and gives the exit code. A command fails by throwing, or by setting `process.exitCode`. */
export async function runProgram(argv: string[], chosen?: Language): Promise<number> {
  chooseLanguage(chosen);
  try {
    await createProgram().parseAsync(argv);
    return Number(process.exitCode ?? EXIT.done);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.wrongUsage;
    console.error(process.env.LOG_LEVEL === 'trace' ? error : showFailure(error));
    return EXIT.failed;
  }
}

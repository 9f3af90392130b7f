// The options of `npm run chaos`, and one run from start to clean-up. docs/chaos.md has the method.
import { appendFileSync, chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { messageOf } from '../../src/message/errors.js';
import { stopAll } from '../support/cleanup.js';
import { removeTemporaryFolders } from '../support/folders.js';
import { GUARDS, partNeededBy } from './guards.js';
import { PARTS } from './parts.js';
import { figuresOf, hasPassed, reportOf } from './report.js';
import { runChaos, type RunOptions } from './run.js';

const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
};

const command = new Command('npm run chaos --')
  .description('Sends orders through two replicas while everything fails, then audits the destinations.')
  .option('--seed <n>', 'decides the notices and the faults', wholeNumber(0, 2 ** 32), 1)
  .option('--orders <n>', 'how many orders', wholeNumber(100, 100_000), 10_000)
  .option(
    '--workflows <n>',
    'how many workflow executions (default: 1 for every 10 orders)',
    wholeNumber(0, 100_000),
  )
  .option('--workers <n>', 'how many workers the second replica has', wholeNumber(1, 4), 1)
  .addOption(
    new Option('--backend <name>', 'what BullMQ runs on').choices(['postgres', 'redis']).default('postgres'),
  )
  .addOption(
    new Option('--without <guards...>', 'remove guards, to see the audit fail').choices(Object.keys(GUARDS)),
  )
  .addOption(new Option('--leave-out <parts...>', 'run without these parts').choices(PARTS))
  .option('--hang-seconds <n>', 'the least that a link hangs for', wholeNumber(1, 60), 2)
  .option(
    '--max-seconds <n>',
    'give up after this long (default: 120, and 1 for every 10 orders)',
    wholeNumber(1, 86_400),
  )
  .option('--json <file>', 'append the figures to this file, as one line')
  .option('--profile', "keep the run's folder, with the replicas' logs and CPU profiles")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse();
const given = command.opts();
const options = {
  without: [],
  leaveOut: [],
  workflows: Math.floor(given.orders / 10),
  maxSeconds: 120 + Math.ceil(given.orders / 10),
  ...given,
} as unknown as RunOptions;
if (options.workflows > options.orders)
  command.error('An order has one execution at most. Lower --workflows.');
if (options.workflows === 0 && options.without.includes('workflow-key'))
  command.error('The guard "workflow-key" needs executions. Raise --workflows.');
for (const guard of options.without) {
  const part = partNeededBy(guard);
  if (part && options.leaveOut.includes(part))
    command.error(`The guard "${guard}" needs the part "${part}". Take it out of --leave-out.`);
}

const run = new AbortController();
let isInterrupted = false;
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(name, () => {
    isInterrupted = true;
    run.abort(new Error('Interrupted.'));
  });
}

const folder = mkdtempSync(join(tmpdir(), 'arriero-chaos-'));
chmodSync(folder, 0o755);
const lacking = options.without.length > 0 ? `, without ${options.without.join(' and ')}` : '';
console.log(`Seed ${options.seed}: ${options.orders} orders, BullMQ on ${options.backend}${lacking}.`);
/** Stays undefined if the run never comes to an audit. */
let passed: boolean | undefined;
try {
  const result = await runChaos(options, folder, run);
  console.log(reportOf(result));
  if (given.json) {
    appendFileSync(resolve(process.env.INIT_CWD ?? '', given.json), `${JSON.stringify(figuresOf(result))}\n`);
  }
  passed = hasPassed(result);
} catch (error) {
  console.error(messageOf(run.signal.reason ?? error));
} finally {
  await stopAll();
  removeTemporaryFolders();
}

const isWorthKeeping = options.profile || (!passed && !isInterrupted && options.without.length === 0);
if (isWorthKeeping) console.error(`The logs and databases are kept in ${folder}.`);
else rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
process.exitCode = passed === undefined ? 2 : Number(!passed);

// Arriero beside Apache Camel, DBOS, pgbench and itself. docs/performance.md has the method.
import { writeFileSync } from 'node:fs';
import { Command, InvalidArgumentError, Option } from 'commander';
import { stopAll } from '../test/support/cleanup.js';
import { removeTemporaryFolders } from '../test/support/folders.js';
import type { Options, Row } from './rig/bench.js';
import { Postgres } from './rig/postgres.js';
import { interruption } from './rig/program.js';
import { HEADING, hardware, tableRow, type Line } from './rig/report.js';
import { stolenShare } from './rig/steal.js';
import { csv } from './rows/csv.js';
import { delivery, idle } from './rows/delivery.js';
import { fullTables } from './rows/full-tables.js';
import { growth } from './rows/growth.js';
import { intake } from './rows/intake.js';
import { kafka } from './rows/kafka.js';
import { memory } from './rows/memory.js';
import { choice, lesson, start } from './rows/plain.js';
import { search } from './rows/search.js';
import { sftp } from './rows/sftp.js';
import { shipped } from './rows/shipped.js';
import { warehouse } from './rows/warehouse.js';
import { workflows } from './rows/workflows.js';

const ROWS: Record<string, Row> = {
  intake,
  delivery,
  lesson,
  choice,
  csv,
  kafka,
  warehouse,
  sftp,
  memory,
  start,
  idle,
  growth,
  shipped,
  full: fullTables,
  search,
  workflows,
};

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number over 0.');
  return Number(text);
}

const options = new Command('npm run bench --')
  .addOption(new Option('--only <name...>', 'run only these rows').choices(Object.keys(ROWS)))
  .option('--rounds <n>', 'measured rounds of each contender', count, 3)
  .option('--seconds <n>', 'the length of a round', count, 5)
  .option('--warm-up <n>', 'how long the JVM warms up, in seconds', count, 90)
  .option('--operations <n>', 'the size of the full tables', count, 10_000_000)
  .option('--without-camel', 'leave Camel out, for quick figures')
  .option('--profile', "print where Arriero's and PostgreSQL's time went")
  .option('--json <file>', 'also write every sample to this file')
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse()
  .opts<Options>();

const postgres = new Postgres(options);

/** A row that fails gives no figure and fails the run; the other rows go on. */
async function measure(): Promise<void> {
  await postgres.start();
  const machine = await hardware(postgres, options);
  const lines: Line[] = [];
  const stolen: string[] = [];
  console.log(`${machine}\n\n${HEADING}`);
  for (const [name, row] of Object.entries(ROWS)) {
    if (options.only && !options.only.includes(name)) continue;
    const share = stolenShare();
    try {
      for await (const line of row({ options, postgres })) {
        lines.push(line);
        console.log(tableRow(line));
        if (options.json) writeFileSync(options.json, JSON.stringify({ machine, options, lines }, null, 2));
      }
    } catch (error) {
      if (interruption.signal.aborted) return;
      process.exitCode = 1;
      console.log(`| ${name} | | | | | FAILED |`);
      console.error(error);
    }
    if (share) stolen.push(`${name} ${Math.round(share() * 100)}%`);
    await stopAll();
  }
  if (stolen.length > 0) console.log(`\nTime that the host kept from this machine: ${stolen.join(', ')}.`);
}

const interrupted = new Promise<void>((resolve) => {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      process.exitCode = 1;
      interruption.abort();
      resolve();
    });
  }
});

const measuring = measure();
try {
  await Promise.race([measuring, interrupted]);
} finally {
  await stopAll();
  await postgres.stop();
  // With its servers gone, an interrupted row soon fails. It may have been starting one more.
  await measuring.catch(() => undefined);
  await stopAll();
  removeTemporaryFolders();
}
process.exit();

// Writes releases/VERSION for the version in package.json: npm run build && npx tsx test/upgrade/make-dump.ts
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Sandbox } from '../../src/practice/sandbox/sandbox.js';
import { requireBinaries } from '../../src/storage/embedded/binaries.js';
import { TOKEN } from '../admin/admin-client.js';
import { stopAll, stopAtEnd } from '../support/cleanup.js';
import { removeTemporaryFolders, temporaryFolder } from '../support/folders.js';
import { query, startPostgres } from '../support/postgres.js';
import { leaveWork } from './leave-work.js';
import { migrationDigests, RELEASES } from './story.js';

/** Plain SQL that any supported server takes: no command for psql, and no setting that only newer servers know. */
function dumpOf(url: string) {
  const options = ['--no-owner', '--no-privileges', '--no-comments', '--rows-per-insert=1000', url];
  // As in a backup: the sweep finds what the jobs named.
  options.unshift('--exclude-schema=bullmq');
  return execFileSync(join(requireBinaries(), 'pg_dump'), options, { encoding: 'utf8', maxBuffer: 2 ** 26 })
    .replace(/^--\n-- .*\n--\n/gm, '')
    .replace(/^(\\(un)?restrict .*|-- Dumped .*|SET transaction_timeout .*)\n/gm, '')
    .replace(/\n{3,}/g, '\n\n');
}

/** What the API and the partner have, by its path in a data folder. Their passwords and ports stay behind. */
function destinationFiles(data: string) {
  const paths = [
    'sandbox/api/effects.jsonl',
    'sandbox/sftp/effects.jsonl',
    'sandbox/sftp/control',
    ...readdirSync(join(data, 'partner/entrada')).map((name) => `partner/entrada/${name}`),
  ];
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(data, path), 'utf8')]));
}

const asJson = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

async function makeDump(folder: string) {
  const postgres = await startPostgres();
  const DATABASE_URL = await postgres.createDatabase();
  const data = temporaryFolder();
  const sandbox = new Sandbox(data, { server: postgres.url });
  stopAtEnd(() => sandbox.stop());
  const settings = await sandbox.start();
  await leaveWork(sandbox, { ...settings, DATABASE_URL, ARRIERO_DATA: data });

  // The key of the intake log's hashes is the one secret that a ledger holds.
  await query(DATABASE_URL, "UPDATE recepcion_clave SET clave = 'not a secret'");
  const files = {
    // The test reads the time from the first line.
    'ledger.sql': `-- Taken at ${new Date().toISOString()}.\n${dumpOf(DATABASE_URL)}`,
    'erp.sql': dumpOf(settings.ERP_DATABASE_URL),
    'destinations.json': asJson(destinationFiles(data)),
    'migrations.json': asJson(await migrationDigests()),
  };
  const { API_TOKEN, SFTP_PASSWORD } = settings;
  const { password } = new URL(DATABASE_URL);
  for (const [name, text] of Object.entries(files)) {
    const kept = [API_TOKEN, SFTP_PASSWORD, TOKEN, password, join(tmpdir(), 'arriero'), `${process.cwd()}/`];
    if (kept.some((word) => text.includes(word))) throw new Error(`${name} would hold a secret or a path.`);
  }
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
}

const folder = join(RELEASES, JSON.parse(readFileSync('package.json', 'utf8')).version);
if (existsSync(folder))
  throw new Error(`${folder} exists, and a released dump is never made again. Raise the version first.`);
try {
  await makeDump(folder);
  console.log(`Wrote ${folder}`);
} finally {
  await stopAll();
  removeTemporaryFolders();
}

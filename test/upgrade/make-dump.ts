// Writes releases/VERSION for the version in package.json: npm run build && npx tsx test/upgrade/make-dump.ts
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Sandbox } from '../../src/practice/sandbox/sandbox.js';
import { requireBinaries } from '../../src/storage/embedded/binaries.js';
import { TOKEN } from '../admin/admin-client.js';
import { stopAll, stopAtEnd } from '../support/cleanup.js';
import { removeTemporaryFolders, temporaryFolder } from '../support/folders.js';
import { query, startPostgres } from '../support/postgres.js';
import { leaveKinds } from './leave-kinds.js';
import { leaveWork } from './leave-work.js';
import { SHIPPER } from './scene.js';
import { migrationDigests, RELEASES } from './story.js';

/** Plain SQL that any supported server takes: no command for psql, and no setting that only newer servers know. */
function dumpOf(url: string) {
  const options = ['--no-owner', '--no-privileges', '--no-comments', '--rows-per-insert=1000', url];
  // As in a backup: the sweep finds what the jobs named.
  options.unshift('--exclude-schema=bullmq');
  return (
    execFileSync(join(requireBinaries(), 'pg_dump'), options, { encoding: 'utf8', maxBuffer: 2 ** 26 })
      .replace(/^--\n-- .*\n--\n/gm, '')
      .replace(/^(\\(un)?restrict .*|-- Dumped .*|SET transaction_timeout .*)\n/gm, '')
      .replace(/\n{3,}/g, '\n\n')
      // A trace names the machine that recorded it.
      .replaceAll(`"replica":"${hostname()}:`, '"replica":"host:')
      // A large file's padding would be most of the dump.
      .replace(/'(\\x[0-9a-f]{100000,})'/g, (_literal, hex: string) => {
        const packed = hex.replace(/(0a){1000,}/g, (run) => `' || repeat('0a', ${run.length / 2}) || '`);
        return `('${packed}')::bytea`;
      })
  );
}

/** The test reads the time from the first line. */
async function datedDumpOf(url: string) {
  // The key of the intake log's hashes is a secret.
  await query(url, "UPDATE recepcion_clave SET clave = 'not a secret'");
  return `-- Taken at ${new Date().toISOString()}.\n${dumpOf(url)}`;
}

const namesIn = (data: string, folder: string) =>
  readdirSync(join(data, folder)).map((name) => `${folder}/${name}`);
const contentsOf = (data: string, paths: string[]) =>
  Object.fromEntries(paths.map((path) => [path, readFileSync(join(data, path), 'utf8')]));

/** What the API and the partner have, by its path in a data folder. Their passwords and ports stay behind. */
function destinationFiles(data: string) {
  const paths = [
    'sandbox/api/effects.jsonl',
    'sandbox/sftp/effects.jsonl',
    'sandbox/sftp/control',
    ...namesIn(data, 'partner/entrada'),
  ];
  return contentsOf(data, paths);
}

/** It leaves out the X12 files that the partner sent, so that a test has only the stored copies to read. */
function shipperFiles(data: string) {
  const folders = ['entrada', 'lists'].flatMap((name) => namesIn(data, `${SHIPPER}/partner/${name}`));
  return contentsOf(data, [`${SHIPPER}/sandbox/sftp/effects.jsonl`, ...folders]);
}

const asJson = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

async function makeDump(folder: string) {
  const postgres = await startPostgres();
  const data = temporaryFolder();
  // The order router's routes name no ledger, so they cannot share a router with the kinds, which have several.
  const kindsUrl = await postgres.createDatabase();
  const kinds = await leaveKinds(kindsUrl, data);
  const kindsDump = await datedDumpOf(kindsUrl);

  const DATABASE_URL = await postgres.createDatabase();
  const sandbox = new Sandbox(data, { server: postgres.url });
  stopAtEnd(() => sandbox.stop());
  const settings = await sandbox.start();
  await leaveWork(sandbox, { ...settings, DATABASE_URL, ARRIERO_DATA: data });
  // Task tokens derive from this secret, and that story's workflow gives out none.
  await query(DATABASE_URL, "UPDATE secreto_flujo SET valor = 'not a secret'");
  const ledger = await datedDumpOf(DATABASE_URL);

  const files = {
    'ledger.sql': ledger,
    'kinds.sql': kindsDump,
    'kinds.json': asJson({ calls: kinds.calls, files: shipperFiles(data) }),
    'erp.sql': dumpOf(settings.ERP_DATABASE_URL),
    'destinations.json': asJson(destinationFiles(data)),
    'migrations.json': asJson(await migrationDigests()),
  };
  const passwords = [settings.SFTP_PASSWORD, kinds.settings.SFTP_PASSWORD, new URL(DATABASE_URL).password];
  const kept = [...passwords, settings.API_TOKEN, TOKEN, join(tmpdir(), 'arriero'), `${process.cwd()}/`];
  for (const [name, text] of Object.entries(files)) {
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

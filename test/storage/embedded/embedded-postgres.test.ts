import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installCommand, requireBinaries } from '../../../src/storage/embedded/binaries.js';
import { EmbeddedPostgres } from '../../../src/storage/embedded/embedded-postgres.js';
import { findPostmaster } from '../../../src/storage/embedded/postmaster.js';
import { stopAtEnd } from '../../support/cleanup.js';
import { temporaryFolder } from '../../support/folders.js';
import { query } from '../../support/postgres.js';
import { until } from '../../support/until.js';

function clusterIn(folder: string) {
  const cluster = new EmbeddedPostgres(folder, { durable: false });
  stopAtEnd(() => cluster.stop());
  return cluster;
}

describe('an embedded cluster, under a parent that only its owner can enter', () => {
  const parent = temporaryFolder();
  const folder = join(parent, 'año con espacios');
  const data = join(folder, 'data');
  const cluster = clusterIn(folder);
  let url: string;

  beforeAll(async () => {
    chmodSync(parent, 0o700);
    mkdirSync(join(folder, 'unfinished-0000/data'), { recursive: true });
    writeFileSync(join(folder, 'unfinished-0000/data/PG_VERSION'), '9');
    const other = clusterIn(folder);
    const urls = await Promise.all([cluster.start(), other.start()]);
    await other.stop();
    expect(urls[1]).toBe((url = urls[0]));
    await query(url, 'CREATE TABLE kept AS SELECT 7 AS n');
  });

  it('speaks UTF-8 and UTC, on loopback only', async () => {
    const sql = `SELECT upper('é') AS upper, current_setting('server_encoding') AS encoding,
      current_setting('TimeZone') AS zone, current_setting('listen_addresses') AS address`;
    expect(await query(url, sql)).toEqual([
      { upper: 'É', encoding: 'UTF8', zone: 'UTC', address: '127.0.0.1' },
    ]);
  });

  it('wants its password, which only the owner can read, and leaves the parent closed', async () => {
    await expect(query(url.replace(/:\w+@/, ':wrong@'), 'SELECT 1')).rejects.toThrow(/password/);
    expect(statSync(join(folder, 'password')).mode & 0o777).toBe(0o600);
    expect(statSync(parent).mode & 0o777).toBe(0o700);
  });

  it('clears away a half-finished initdb', () => {
    expect(readdirSync(folder).filter((name) => name.startsWith('unfinished'))).toEqual([]);
  });

  it('is stopped by the last live user, whatever dead ones left behind', async () => {
    const other = clusterIn(folder);
    await other.start();
    writeFileSync(join(folder, 'users', `${process.pid}-anEarlierProcess-0`), '');
    writeFileSync(join(folder, 'lock', `${process.pid}-anEarlierProcess-0`), '');
    await cluster.stop();
    expect(await query(url, 'SELECT n FROM kept')).toEqual([{ n: 7 }]);
    await other.stop();
    expect(findPostmaster(data)).toBeUndefined();
  });

  it.each([
    ['names the dead server', (text: string) => text],
    ['names some other live process', (text: string) => text.replace(/^\d+/, String(process.pid))],
    ['is empty', () => ''],
  ])('recovers from a kill when the pid file %s', async (_, edit) => {
    await cluster.start();
    process.kill(findPostmaster(data)!.pid, 'SIGKILL');
    await until(() => !findPostmaster(data));
    const pidFile = join(data, 'postmaster.pid');
    writeFileSync(pidFile, edit(readFileSync(pidFile, 'utf8')));
    expect(await query(await cluster.start(), 'SELECT n FROM kept')).toEqual([{ n: 7 }]);
  });
});

describe('finding PostgreSQL', () => {
  it('asks for the major version that made the folder', async () => {
    const cluster = clusterIn(temporaryFolder({ 'data/PG_VERSION': '99\n' }));
    await expect(cluster.start()).rejects.toThrow(
      'PostgreSQL 99, which made this data folder, is not installed',
    );
  });

  it.each([
    ['apt-get', /apt-get update && (sudo )?apt-get install -y postgresql-99$/],
    ['brew', /brew install postgresql@99$/],
    ['micromamba', /micromamba create .* postgresql=99$/],
  ])('gives the command for %s', (manager, command) => {
    expect(() => requireBinaries(99, { PATH: temporaryFolder({ [manager]: '' }) })).toThrow(command);
  });

  it('has no command for a machine without a known package manager', () => {
    expect(installCommand(undefined, { PATH: '' })).toBeUndefined();
  });
});

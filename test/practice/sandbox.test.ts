import { existsSync, readFileSync, statSync } from 'node:fs';
import { parse } from 'dotenv';
import { Sandbox } from '../../src/practice/sandbox/sandbox.js';
import { stopAtEnd } from '../support/cleanup.js';
import { temporaryFolder } from '../support/folders.js';

const folder = temporaryFolder();

async function startSandbox() {
  const sandbox = new Sandbox(folder, { durable: false });
  stopAtEnd(() => sandbox.stop());
  return { sandbox, settings: await sandbox.start() };
}

it('keeps its settings in a private file for as long as it runs', async () => {
  const { sandbox, settings } = await startSandbox();
  expect(parse(readFileSync(sandbox.settingsFile))).toEqual(settings);
  expect(statSync(sandbox.settingsFile).mode & 0o777).toBe(0o600);
  await sandbox.stop();
  expect(existsSync(sandbox.settingsFile)).toBe(false);
});

it('refuses to share its folder, and leaves the first sandbox as it was', async () => {
  const { sandbox } = await startSandbox();
  const second = new Sandbox(folder);
  await expect(second.start()).rejects.toThrow('already running');
  await second.stop();
  expect(existsSync(sandbox.settingsFile)).toBe(true);
  await sandbox.stop();
});

it('logs every write to the ERP, a repeated one too, in a log that outlives it and cannot be changed', async () => {
  const { sandbox: first } = await startSandbox();
  await first.erp.query("INSERT INTO pedido (pedido, estatus, revision_creada) VALUES ('1', 'CREADO', 1)");
  const ship = "UPDATE pedido SET estatus = 'EMBARCADO', revision_embarcada = 1";
  await first.erp.query(`${ship}; ${ship}`);
  await first.stop();

  const { erp } = (await startSandbox()).sandbox;
  await expect(erp.query('DELETE FROM efecto')).rejects.toThrow('append-only');
  expect((await erp.effects()).map(({ momento }) => momento)).toEqual(['creada', 'embarcada', 'embarcada']);
});

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '../support/cli.js';
import { temporaryFolder } from '../support/folders.js';

it("keeps a user's files, and says what they lack", async () => {
  const own = {
    'routes/orders.camel.yaml': '# mine',
    '.gitignore': '\ufeff/node_modules\r\n.env\r\n',
    '.vscode/settings.json': '{ /* mine */ }',
  };
  const cwd = temporaryFolder(own);
  const { code, stdout } = await runCli(['init'], { cwd });
  expect(code).toBe(0);
  for (const [name, text] of Object.entries(own)) expect(readFileSync(join(cwd, name), 'utf8')).toBe(text);
  expect(stdout).toContain('wrote routes/archive.camel.yaml');
  expect(stdout).toMatch(/kept {2}\.gitignore; add to it:\n +\.arriero\/\n +outbox\/\n/);
  expect(stdout).toMatch(/kept {2}\.vscode\/settings\.json; add to it:\n +"yaml\.schemas"/);
});

it('makes the folder that is named, points the editor at this Arriero, and writes nothing a second time', async () => {
  const cwd = temporaryFolder();
  expect((await runCli(['init', 'my shop'], { cwd })).stdout).toContain("cd 'my shop'");
  const settings = JSON.parse(readFileSync(join(cwd, 'my shop/.vscode/settings.json'), 'utf8'));
  const [schema] = Object.keys(settings['yaml.schemas']);
  expect(existsSync(join(cwd, 'my shop', schema, '../main.js'))).toBe(true);
  const again = await runCli(['init', 'my shop'], { cwd });
  expect(again.code).toBe(0);
  expect(again.stdout).not.toMatch(/wrote|add to it/);
});

it('names the path that it cannot write', async () => {
  const { code, stderr } = await runCli(['init'], { cwd: temporaryFolder({ routes: 'a file' }) });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^Cannot write .*routes.archive\.camel\.yaml/);
});

import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../support/folders.js';

const lockWith = (version: string) => JSON.stringify({ packages: { '': {}, 'node_modules/a': { version } } });

const NPM = `#!/bin/sh
echo "$1" >> calls
if [ "$1" = ci ]; then mkdir -p node_modules/typescript && cp package-lock.json node_modules/.package-lock.json; exit; fi
touch dist/main.js dist/.tsbuildinfo
! grep -q broken src/main.ts`;

/** The real scripts in a tiny project, where npm only notes its calls and PostgreSQL is a marker file. */
function clone(installCommand = 'false') {
  const root = temporaryFolder({
    'package.json': '{"type":"module"}',
    'package-lock.json': lockWith('1.0.0'),
    'src/main.ts': '',
    'bin/npm': NPM,
    'bin/sudo': '#!/bin/sh\nexit 1',
    postgres: '',
    'dist/storage/embedded/binaries.js': `import { existsSync } from 'node:fs';
      export const findBinaries = () => existsSync('postgres');
      export const installCommand = () => ${JSON.stringify(installCommand)};`,
  });
  cpSync('scripts', join(root, 'scripts'), { recursive: true });
  for (const program of ['npm', 'sudo']) chmodSync(join(root, 'bin', program), 0o755);
  const ensure = (script = 'ensure-built', npmEnv = {}) => {
    writeFileSync(join(root, 'calls'), '');
    const options = {
      cwd: root,
      env: { PATH: `${root}/bin:/usr/bin:/bin`, ...npmEnv },
      encoding: 'utf8',
    } as const;
    const { status, stderr } = spawnSync(process.execPath, [`scripts/${script}.mjs`], options);
    return { status, stderr, npm: readFileSync(join(root, 'calls'), 'utf8').split('\n').filter(Boolean) };
  };
  return { root, ensure, write: (name: string, text: string) => writeFileSync(join(root, name), text) };
}

it('installs and builds once, and again only what changed', () => {
  const { ensure, write } = clone();
  expect(ensure()).toMatchObject({ status: 0, npm: ['ci', 'run'] });
  expect(ensure()).toEqual({ status: 0, npm: [], stderr: '' });
  write('src/main.ts', 'changed');
  write('package-lock.json', lockWith('1.0.0'));
  expect(ensure().npm).toEqual(['run']);
  write('package-lock.json', lockWith('2.0.0'));
  expect(ensure().npm).toEqual(['ci', 'run']);
});

it('does not take a failed build for a finished one', () => {
  const { ensure, write } = clone();
  write('src/main.ts', 'broken');
  expect(ensure().status).toBe(1);
  expect(ensure()).toMatchObject({ status: 1, npm: ['run'] });
});

it('installs a missing PostgreSQL', () => {
  const { root, ensure } = clone('touch postgres');
  rmSync(join(root, 'postgres'));
  expect(ensure().status).toBe(0);
  expect(existsSync(join(root, 'postgres'))).toBe(true);
});

it('gives the one command to run when it may not install', () => {
  const { root, ensure } = clone('sudo touch postgres');
  rmSync(join(root, 'postgres'));
  expect(ensure()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/run:\n {2}sudo touch postgres\n$/),
  });
});

describe("npm's prepare", () => {
  it('builds after an install here, and leaves nothing for npm start to do', () => {
    const { root, ensure } = clone();
    spawnSync('bin/npm', ['ci'], { cwd: root });
    expect(ensure('prepare', { npm_command: 'ci', npm_config_local_prefix: root }).npm).toEqual(['run']);
    expect(ensure()).toMatchObject({ status: 0, npm: [] });
  });

  it('neither installs nor builds after an install that left the compiler out', () => {
    const { root, ensure } = clone();
    const ran = ensure('prepare', { npm_command: 'ci', npm_config_local_prefix: root });
    expect(ran).toMatchObject({ status: 0, npm: [] });
  });

  it('installs and builds a fresh clone that another project installs by its path', () => {
    const ran = clone().ensure('prepare', {
      npm_command: 'install',
      npm_config_local_prefix: temporaryFolder(),
    });
    expect(ran).toMatchObject({ status: 0, npm: ['ci', 'run'] });
  });
});

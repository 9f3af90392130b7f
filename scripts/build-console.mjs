// The console runs in the browser, so it is compiled apart from the server, and its page and styles are copied beside it.
import { cpSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { fail, succeeds } from './installing.mjs';

const inRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

if (!succeeds('npx --no -- tsc -p src/admin/console', { cwd: inRoot('') }))
  fail('The console did not compile.');
cpSync(inRoot('src/admin/console'), inRoot('dist/admin/console'), {
  recursive: true,
  filter: (path) => !/\.(ts|json)$/.test(path),
});

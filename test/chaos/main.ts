// `npm run chaos`. On Ctrl-C, the tsx command kills a program that is too busy to answer it at once, which would
// leave the servers up. So the run has a process of its own, and always gets to stop them.
import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const command = fileURLToPath(new URL('command.ts', import.meta.url));
const run = spawn(process.execPath, ['--import', 'tsx', command, ...process.argv.slice(2)], {
  stdio: 'inherit',
});
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => run.kill(signal));
run.on('exit', (code) => (process.exitCode = code ?? 1));

import type { Command } from 'commander';
import { listenForStop, untilStopped } from './stop-request.js';

async function sandbox({ acknowledge }: { acknowledge?: boolean }): Promise<void> {
  const stop = listenForStop();
  const [{ Sandbox }, { showSandbox }, { Settings }] = await Promise.all([
    import('../practice/sandbox/sandbox.js'),
    import('../practice/sandbox/show-sandbox.js'),
    import('../engine/settings.js'),
  ]);
  const destinations = new Sandbox(new Settings(process.env).values.ARRIERO_DATA, { acknowledge });
  const settings = await destinations.start();
  try {
    console.log(`The sandbox is ready. Ctrl-C stops it.\n\n${showSandbox(destinations, settings)}\n`);
    console.log('To deliver to it, in another terminal:');
    console.log(`  set -a; . '${destinations.settingsFile}'; set +a; npx arriero run`);
    await untilStopped(stop);
  } finally {
    await destinations.stop();
  }
}

export function register(program: Command): void {
  program
    .command('sandbox')
    .description('run a practice API, ERP database and partner SFTP server, until SIGTERM or Ctrl-C')
    .option('--acknowledge', 'have the partner collect each X12 file at once and answer with a 997')
    .action(sandbox);
}

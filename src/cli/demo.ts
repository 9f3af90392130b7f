import type { Command } from 'commander';
import { listenForStop, untilStopped } from './stop-request.js';

async function demo({ once }: { once?: true }): Promise<void> {
  const stop = listenForStop();
  const [{ createApplication }, { Demo }] = await Promise.all([
    import('./application.js'),
    import('../practice/demo/demo.js'),
  ]);
  const show = new Demo(process.env, (options) => createApplication({ ...options, admin: true }));
  try {
    await show.start();
    const wentWell = await show.play(stop.signal);
    if (once) {
      process.exitCode = wentWell ? 0 : 1;
      return;
    }
    show.invite();
    await untilStopped(stop);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    await show.stop();
  }
}

export function register(program: Command): void {
  program
    .command('demo')
    .description('run the order router against the sandbox, and play an order through it')
    .option('--once', 'exit after the story: 0 if it went as it should, 1 if not')
    .action(demo);
}

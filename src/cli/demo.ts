import type { Command } from 'commander';
import { language, say } from './language.js';
import { listenForStop, untilStopped } from './stop-request.js';

async function demo({ once }: { once?: true }): Promise<void> {
  const stop = listenForStop();
  const [{ createApplication }, { Demo }] = await Promise.all([
    import('./application.js'),
    import('../practice/demo/demo.js'),
  ]);
  const running = new Demo(process.env, language(), (options) =>
    createApplication({ ...options, admin: true }),
  );
  try {
    await running.start();
    const wentWell = await running.play(stop.signal);
    if (once) {
      process.exitCode = wentWell ? 0 : 1;
      return;
    }
    running.showNextSteps();
    await untilStopped(stop);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    await running.stop();
  }
}

export function register(program: Command): void {
  program
    .command('demo')
    .description(
      say(
        'run the order router against the sandbox, and play an order through it',
        'ejecuta el enrutador de órdenes contra el entorno de práctica, y hace pasar una orden por él',
      ),
    )
    .option(
      '--once',
      say(
        'exit after the story: 0 if it went as it should, 1 if not',
        'termina al acabar la historia: con 0 si salió como debía, y con 1 si no',
      ),
    )
    .action(demo);
}

import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Role } from '../engine/definitions.js';
import { Log } from '../engine/ports.js';
import { loadPlugins, pluginOption } from './plugins.js';
import { pathsArgument, propertyOption, type LoadFlags } from './route-arguments.js';
import { reloadOnSave } from './reload-on-save.js';
import { listenForStop, untilStopped } from './stop-request.js';

interface RunOptions extends LoadFlags {
  role: Role | 'all';
  maxSeconds?: number;
  dev?: boolean;
}

function readSeconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('It must be a number of seconds over 0.');
  return Number(text);
}

async function run(paths: string[], flags: RunOptions): Promise<void> {
  const { property: properties, role, maxSeconds, dev } = flags;
  // A stop asked for during the start waits for it, so that what was started is also stopped in order.
  const stop = listenForStop();
  const [{ createApplication }, { Router }] = await Promise.all([
    import('./application.js'),
    import('../engine/router.js'),
  ]);
  const plugins = await loadPlugins(flags.plugin);
  const isStopping = (): boolean => stop.signal.aborted;
  if (isStopping()) return;
  const onLimit = (limit: string): void => stop.abort(limit);
  const options = { paths, properties, plugins, role, admin: true, onLimit };
  const app = await createApplication(options).catch((error: unknown) => {
    if (!isStopping()) throw error;
  });
  if (!app) return;

  const log = app.get(Log);
  log.info('Arriero started', { routes: app.get(Router).routes.length, role });
  await Promise.all([untilStopped(stop, maxSeconds), dev && reloadOnSave(app.get(Router), stop.signal)]);
  log.info('Arriero stopping', { reason: String(stop.signal.reason) });
  await app.close();
  log.info('Arriero stopped');
}

export function register(program: Command): void {
  program
    .command('run')
    .description('load routes and serve them, until SIGTERM or Ctrl-C')
    .addArgument(pathsArgument())
    .addOption(propertyOption())
    .addOption(pluginOption())
    .addOption(
      new Option('--role <role>', 'which routes this replica runs')
        .choices(['all', 'intake', 'worker'])
        .default('all'),
    )
    .option('--dev', 'reload on save, and keep the last good routes when the new ones are wrong')
    .option('--max-seconds <seconds>', 'stop this long after starting', readSeconds)
    .action(run);
}

import type { Command } from 'commander';
import { showFault } from '../engine/loading/faults.js';
import { loadPlugins, pluginOption } from './plugins.js';
import { pathsArgument, propertyOption, type LoadFlags } from './route-arguments.js';
import { counted } from './table.js';

async function validate(paths: string[], { property: properties, plugin }: LoadFlags): Promise<void> {
  const [{ createApplication }, { Router }] = await Promise.all([
    import('./application.js'),
    import('../engine/router.js'),
  ]);
  const app = await createApplication({
    paths,
    properties,
    plugins: await loadPlugins(plugin),
    start: false,
  });
  const { routes, faults } = await app
    .get(Router)
    .validate()
    .finally(() => app.close());

  for (const fault of faults) console.log(showFault(fault));
  const errors = faults.filter(({ severity }) => severity === 'error').length;
  const counts = `${counted(errors, 'error')}, ${counted(faults.length - errors, 'warning')}`;
  console.log(errors > 0 ? counts : `${counted(routes, 'route')}, ${counts}`);
  if (errors > 0) process.exitCode = 1;
}

export function register(program: Command): void {
  program
    .command('validate')
    .description('check route files, without starting or connecting to anything')
    .addArgument(pathsArgument())
    .addOption(propertyOption())
    .addOption(pluginOption())
    .action(validate);
}

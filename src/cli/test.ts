import { Argument, type Command } from 'commander';
import { loadPlugins, pluginOption } from './plugins.js';
import { propertyOption, type LoadFlags } from './route-arguments.js';
import { listenForStop } from './stop-request.js';
import { counted } from './table.js';

async function test(
  paths: string[],
  { property, plugin, name }: LoadFlags & { name?: string },
): Promise<void> {
  const [{ createApplication }, { runFiles }] = await Promise.all([
    import('./application.js'),
    import('../testing/run-files.js'),
  ]);
  const plugins = await loadPlugins(plugin);
  const stop = listenForStop().signal;
  const { passed, failed, broken } = await runFiles({
    paths,
    name,
    stop,
    pluginSchemes: plugins.flatMap(({ components = [] }) => components.map((component) => component.name)),
    print: (line) => console.log(line),
    createApplication: (options) =>
      createApplication({
        ...options,
        properties: { ...options.properties, ...property },
        plugins,
        start: false,
      }),
  });
  if (stop.aborted) throw new Error('Stopped before the end.');
  if (passed + failed + broken === 0) throw new Error(`No test has "${name ?? ''}" in its name.`);

  const summary = [`${counted(passed, 'test')} passed`];
  if (failed > 0) summary.push(`${failed} failed`);
  if (broken > 0) summary.push(`${counted(broken, 'file')} with errors`);
  console.log(summary.join(', '));
  if (failed + broken > 0) process.exitCode = 1;
}

export function register(program: Command): void {
  program
    .command('test')
    .description('run *.test.yaml against the routes, with stubs in place of everything outside')
    .addArgument(new Argument('[paths...]', 'test files, or folders of them').default(['routes'], 'routes'))
    .option('--name <text>', 'only the tests with this in their name')
    .addOption(propertyOption())
    .addOption(pluginOption())
    .action(test);
}

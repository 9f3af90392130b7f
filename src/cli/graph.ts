import type { Command } from 'commander';
import { showFault } from '../engine/loading/faults.js';
import { toMermaid, type Diagram, type NodeAddress } from './mermaid.js';
import { loadPlugins, pluginOption } from './plugins.js';
import { pathsArgument, propertyOption, type LoadFlags } from './route-arguments.js';

/** From each `direct:` or `seda:` call to the routes that answer it. */
function callsAmong(groups: Diagram['groups']): Diagram['calls'] {
  const linked = groups.flatMap(({ graph }, group) =>
    graph.nodes.flatMap(({ id, kind, link }) => {
      const address: NodeAddress = [group, id];
      return link === undefined ? [] : [{ address, link, answers: kind === 'from' }];
    }),
  );
  const starts = linked.filter(({ answers }) => answers);
  return linked
    .filter(({ answers }) => !answers)
    .flatMap((call) =>
      starts
        .filter(({ link }) => link === call.link)
        .map(({ address }) => ({ from: call.address, to: address })),
    );
}

async function graph(paths: string[], { property: properties, plugin }: LoadFlags): Promise<void> {
  const [{ createApplication }, { Router }, { Catalog }, { workflowGroups }] = await Promise.all([
    import('./application.js'),
    import('../engine/router.js'),
    import('../engine/catalog.js'),
    import('./workflow-graphs.js'),
  ]);
  const app = await createApplication({
    paths,
    properties,
    plugins: await loadPlugins(plugin),
    start: false,
  });
  const { documents } = app.get(Catalog);
  const { graphs, faults } = await app
    .get(Router)
    .draw()
    .finally(() => app.close());

  const errors = faults.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new Error(errors.map(showFault).join('\n'));
  const groups = [...graphs].map(([title, drawn]) => ({ title, graph: drawn }));
  groups.push(...(await workflowGroups(paths, documents)));
  console.log(toMermaid({ groups, calls: callsAmong(groups) }));
}

export function register(program: Command): void {
  program
    .command('graph')
    .description('print routes and workflows as a Mermaid flowchart, without starting anything')
    .addArgument(pathsArgument())
    .addOption(propertyOption())
    .addOption(pluginOption())
    .action(graph);
}

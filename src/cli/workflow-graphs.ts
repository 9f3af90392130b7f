import type { DocumentKind } from '../engine/definitions.js';
import { linkAt } from '../engine/graph-labels.js';
import { discover } from '../engine/loading/discover.js';
import { graphOf } from '../workflows/machine/graph.js';
import { resourceOf, statesOf, type State } from '../workflows/machine/language.js';
import { WORKFLOW_FILE, workflowNameOf } from '../workflows/workflow-files.js';
import type { Diagram } from './mermaid.js';
import { definitionIn } from './workflow-file.js';

function linkOf(state: State | undefined): string | undefined {
  return state && linkAt({ uri: resourceOf(state) }, 'uri');
}

async function groupOf(file: string): Promise<Diagram['groups'][number]> {
  const definition = await definitionIn(file);
  const states = statesOf(definition);
  const { nodes, edges } = graphOf(definition);
  const linked = nodes.map((node) => ({ ...node, link: linkOf(states.get(node.id)) }));
  return { title: `workflow ${workflowNameOf(file)}`, graph: { nodes: linked, edges } };
}

/** A group for each workflow in these files and folders. A Task is linked to the route that it calls. */
export async function workflowGroups(
  paths: string[],
  kinds: readonly DocumentKind[],
): Promise<Diagram['groups']> {
  const { documents } = await discover(paths, kinds);
  return Promise.all(
    documents
      .map(({ file }) => file)
      .filter((file) => WORKFLOW_FILE.test(file))
      .map(groupOf),
  );
}

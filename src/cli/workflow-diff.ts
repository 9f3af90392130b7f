import type { Command } from 'commander';
import type { GraphEdge } from '../engine/graph.js';
import { stringifyJson } from '../engine/json.js';
import { oneLine } from '../engine/line-log.js';
import type { DefinitionDiff, FieldChange } from '../workflows/machine/diff.js';

function showChange({ field, before, after }: FieldChange): string {
  const side = (value: unknown): string => (value === undefined ? '(absent)' : stringifyJson(value));
  return `${field}: ${side(before)} => ${side(after)}`;
}

function showEdge({ from, to, label }: GraphEdge): string {
  return `${from} -> ${to}${label === undefined ? '' : ` [${label}]`}`;
}

function linesOf({ fields, states, transitions }: DefinitionDiff): string[] {
  const lines = [
    ...fields.map((change) => `~ ${showChange(change)}`),
    ...states.added.map((name) => `+ state ${name}`),
    ...states.removed.map((name) => `- state ${name}`),
    ...states.changed.flatMap((state) => [
      `~ state ${state.name}`,
      ...state.fields.map((change) => `    ${showChange(change)}`),
    ]),
    ...transitions.added.map((edge) => `+ transition ${showEdge(edge)}`),
    ...transitions.removed.map((edge) => `- transition ${showEdge(edge)}`),
    ...transitions.changed.map(({ before, after }) => `~ transition ${showEdge(after)} (was ${before.to})`),
  ];
  return lines.length > 0 ? lines : ['No differences.'];
}

async function diff(before: string, after: string, { json }: { json?: true }): Promise<void> {
  const [{ definitionIn }, { diffDefinitions }] = await Promise.all([
    import('./workflow-file.js'),
    import('../workflows/machine/diff.js'),
  ]);
  const found = diffDefinitions(await definitionIn(before), await definitionIn(after));
  const lines = json ? stringifyJson(found, 2).split('\n') : linesOf(found);
  console.log(lines.map((line) => oneLine(line)).join('\n'));
}

export function register(workflow: Command): void {
  workflow
    .command('diff')
    .description('list the states and transitions that differ between two files, without starting anything')
    .argument('<before>', 'a *.asl.yaml or *.asl.json file')
    .argument('<after>', 'another')
    .option('--json', 'print the differences as JSON')
    .action(diff);
}

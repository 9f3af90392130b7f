import { showFault } from '../engine/loading/faults.js';
import { readText } from '../engine/loading/source.js';
import { readDefinition, type Definition } from '../workflows/machine/definition.js';

/** Reads one definition, with no look at the endpoints that it names. */
export async function definitionIn(file: string): Promise<Definition> {
  const { definition, faults } = readDefinition(await readText(file), file);
  if (!definition) throw new Error(faults.map(showFault).join('\n'));
  return definition;
}

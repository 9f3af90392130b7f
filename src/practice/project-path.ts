import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

// This file is two folders below the project, in src/ as in dist/.
const PROJECT = fileURLToPath(new URL('../..', import.meta.url));

/** A file that ships with Arriero, whatever the working directory is. */
export function projectPath(...parts: string[]): string {
  return join(PROJECT, ...parts);
}

// Each guard is a line of the shipped routes. A run without it must fail, or the audit proves nothing.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectPath } from '../../src/practice/project-path.js';

export const GUARDS = {
  retries: { file: 'channels/api.camel.yaml', line: /uri: channel:api$/m, edit: '$&?retryAttempts=1' },
  'idempotency-key': { file: 'channels/api.camel.yaml', line: /^.*name: Idempotency-Key.*\n/m, edit: '' },
  sequence: { file: 'ledger.camel.yaml', line: /^ *moments: .*\n/m, edit: '' },
  comparison: { file: 'ledger.camel.yaml', line: /ignore: \[/, edit: '$&guia, renglones, ' },
};

export type Guard = keyof typeof GUARDS;

/** The shipped routes, or a copy in the folder that lacks the guards. */
export function routesWithout(guards: Guard[], folder: string) {
  if (guards.length === 0) return projectPath('routes');
  const copy = join(folder, 'routes');
  cpSync(projectPath('routes'), copy, { recursive: true });
  for (const guard of guards) {
    const { file, line, edit } = GUARDS[guard];
    const text = readFileSync(join(copy, file), 'utf8');
    if (!line.test(text)) throw new Error(`The guard "${guard}" is not in routes/${file}. Update guards.ts.`);
    writeFileSync(join(copy, file), text.replace(line, edit));
  }
  return copy;
}

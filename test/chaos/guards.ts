// Each guard is a line of the routes. A run without it must fail, or the audit proves nothing.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectPath } from '../../src/practice/project-path.js';

const WORKFLOW = 'test/chaos/workflow';

export const GUARDS = {
  retries: { file: 'routes/channels/api.camel.yaml', line: /uri: channel:api$/m, edit: '$&?retryAttempts=1' },
  'idempotency-key': {
    file: 'routes/channels/api.camel.yaml',
    line: /^.*name: Idempotency-Key.*\n/m,
    edit: '',
  },
  sequence: { file: 'routes/ledger.camel.yaml', line: /^ *moments: .*\n/m, edit: '' },
  comparison: { file: 'routes/ledger.camel.yaml', line: /ignore: \[/, edit: '$&guia, renglones, ' },
  'workflow-key': {
    file: `${WORKFLOW}/purchase.camel.yaml`,
    line: /^( *)- to: .*API_URL/m,
    edit: '$1- removeHeader: { name: Idempotency-Key }\n$&',
  },
};

export type Guard = keyof typeof GUARDS;

/** The folders that the replicas load: the project's own, or copies in `folder` that lack the guards. */
export function routesWithout(guards: Guard[], hasWorkflows: boolean, folder: string) {
  const sources = hasWorkflows ? ['routes', WORKFLOW] : ['routes'];
  if (guards.length === 0) return sources.map((source) => projectPath(source));
  for (const source of sources) cpSync(projectPath(source), join(folder, source), { recursive: true });
  for (const guard of guards) {
    const { file, line, edit } = GUARDS[guard];
    const text = readFileSync(join(folder, file), 'utf8');
    if (!line.test(text)) throw new Error(`The guard "${guard}" is not in ${file}. Update guards.ts.`);
    writeFileSync(join(folder, file), text.replace(line, edit));
  }
  return sources.map((source) => join(folder, source));
}

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { toMermaid } from '../../src/cli/mermaid.js';
import { runCli } from '../support/cli.js';
import { temporaryFolder } from '../support/folders.js';

it('joins direct: and seda: calls to their routes, and starts nothing', async () => {
  const cwd = temporaryFolder({
    'routes/a.camel.yaml': `
- route: { id: end, from: { uri: 'timer:t', steps: [to: 'direct://b', to: { uri: seda, parameters: { name: c } }] } }
- route: { id: b, from: { uri: 'direct:b', steps: [to: 'sql:SELECT 1?dataSource=#estado'] } }
- route: { id: c, from: { uri: 'seda:c', steps: [log: done] } }`,
  });
  const { code, stdout, stderr } = await runCli(['graph'], { cwd });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toContain('flowchart TD\n  subgraph g0["end"]\n    g0n0(["timer:t"])\n    g0n1["direct:b"]');
  expect(stdout.match(/\w+ -\.-> \w+/g)).toEqual(['g0n1 -.-> g1n0', 'g0n2 -.-> g2n0']);
  expect(existsSync(join(cwd, '.arriero'))).toBe(false);
});

it('gives the faults, and no half drawing, for a file that does not load', async () => {
  const cwd = temporaryFolder({ 'routes/a.camel.yaml': `- from: { uri: 'timer:t', steps: [lgo: x] }` });
  expect(await runCli(['graph'], { cwd })).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/a\.camel\.yaml:1:\d+: Unknown/),
  });
});

it('keeps a label from being read as Mermaid or HTML', () => {
  const graph = { nodes: [{ id: 'a', kind: 'to', label: '"]\n<b>%%`#1;|' }], edges: [] };
  expect(toMermaid({ groups: [{ title: 't', graph }], calls: [] })).toContain(
    'g0n0["#34;] #60;b#62;#37;#37;#96;#35;1#59;#124;"]',
  );
});

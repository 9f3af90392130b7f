import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stopAtEnd } from '../support/cleanup.js';
import { temporaryFolder } from '../support/folders.js';

// A run gives up by itself before Jest does, and then says where it was stuck.
jest.setTimeout(300_000);

/** The smallest run there is. It still meets every kind of fault, and takes every path of the workflow. */
const SMALLEST = ['--orders', '100', '--max-seconds', '240'];

async function chaos(...args: string[]) {
  const file = join(temporaryFolder(), 'figures.jsonl');
  const command = ['--import', 'tsx', 'test/chaos/command.ts', ...SMALLEST, '--json', file, ...args];
  const child = spawn(process.execPath, command);
  const closed = once(child, 'close');
  stopAtEnd(() => child.kill() && closed);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const [code] = await closed;
  if (!output.includes('Audit')) throw new Error(output);
  return { code, output, figures: JSON.parse(readFileSync(file, 'utf8')) };
}

test.each([
  ['postgres', 8],
  ['redis', 10],
])('nothing is lost, twice or out of order with BullMQ on %s', async (backend, kindsOfFault) => {
  const { code, output, figures } = await chaos('--seed', '1', '--backend', backend);
  expect(output).toContain('PASSED');
  expect(figures).toMatchObject({ lost: 0, duplicated: 0, outOfOrder: 0, conflictsMissed: 0, effects: 750 });
  expect(figures).toMatchObject({ executions: 10, stepEffects: 20 });
  expect(figures.faults).toEqual(Array(kindsOfFault).fill(expect.objectContaining({ times: 1 })));
  expect(code).toBe(0);
});

test('the audit fails when guards are removed', async () => {
  const guards = ['idempotency-key', 'sequence', 'comparison', 'workflow-key'];
  const { code, figures } = await chaos('--without', ...guards);
  for (const count of ['duplicated', 'outOfOrder', 'conflictsMissed'])
    expect(figures[count]).toBeGreaterThan(0);
  // Both the workflow's steps and the channel's deliveries were repeated.
  const repeatedSteps = figures.stepEffects - 20;
  expect(repeatedSteps).toBeGreaterThan(0);
  expect(figures.duplicated).toBeGreaterThan(repeatedSteps);
  expect(code).toBe(1);
});

import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { ArrieroOptions } from '../../src/arriero.module.js';
import { Workflows } from '../../src/workflows/workflows.js';
import { stopAtEnd } from '../support/cleanup.js';
import { startRoutes, type Files } from '../support/routes.js';
import { until } from '../support/until.js';

/** A definition whose states follow each other. */
export function chain(states: Record<string, object>) {
  const names = Object.keys(states);
  const linked = names.map((name, at) => [
    name,
    { ...states[name], ...(names[at + 1] ? { Next: names[at + 1] } : { End: true }) },
  ]);
  return JSON.stringify({ StartAt: names[0], States: Object.fromEntries(linked) }, null, 2);
}

export const task = (Resource: string, more: object = {}) => ({ Type: 'Task', Resource, ...more });

export async function startReplica(files: Files, options: Partial<ArrieroOptions>) {
  const router = await startRoutes(files, options);
  const workflows = router.app.get(Workflows);
  const reaches = (workflow: string, name: string, expected: object) =>
    until(async () => {
      const execution = await workflows.read(workflow, name);
      expect(execution).toMatchObject(expected);
      return execution;
    });
  return { ...router, workflows, reaches };
}

export interface Call {
  path: string;
  key: string;
  body: Record<string, unknown>;
  response: ServerResponse;
}

/** A destination that echoes, except the calls that `holds` picks: the test answers those, or nobody does. */
export async function startDestination(holds: (call: Call) => boolean = () => false) {
  const calls: Call[] = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const key = String(request.headers['idempotency-key']);
      const call = { path: request.url!.slice(1), key, body: JSON.parse(body), response };
      calls.push(call);
      if (!holds(call)) response.end(body);
    });
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  stopAtEnd(async () => {
    server.closeAllConnections();
    await new Promise((resolve) => server.close(resolve));
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, calls };
}

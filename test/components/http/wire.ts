import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { stopAtEnd } from '../../support/cleanup.js';

/** A bare connection, for requests that no client would make. */
export async function connectTo(url: string) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  let received = '';
  socket.on('data', (chunk) => (received += chunk.toString('latin1'))).on('error', () => undefined);
  const closed = new Promise<string>((resolve) => socket.on('close', () => resolve(received)));
  await once(socket, 'connect');
  stopAtEnd(() => socket.destroy());
  return { socket, closed, received: () => received };
}

type Answer = (response: ServerResponse, request: IncomingMessage) => unknown;

/** A server on a free port that keeps what it is sent. */
export async function startServer(answer: Answer = (response) => response.end('ok')) {
  const requests: { line: string; headers: IncomingMessage['headers']; body: Buffer }[] = [];
  const server = createServer((request, response) => {
    const chunks: Buffer[] = [];
    request.on('data', (chunk) => chunks.push(chunk));
    request.on('end', () => {
      const line = `${request.method} ${request.url}`;
      requests.push({ line, headers: request.headers, body: Buffer.concat(chunks) });
      answer(response, request);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const stop = stopAtEnd(() => new Promise((resolve) => server.close(resolve).closeAllConnections()));
  return { port, url: `http://127.0.0.1:${port}`, requests, stop };
}

export async function problemOf(response: Response) {
  expect(response.headers.get('content-type')).toBe('application/problem+json');
  const problem = (await response.json()) as { status: number; detail: string };
  expect(problem.status).toBe(response.status);
  return `${problem.status} ${problem.detail}`;
}

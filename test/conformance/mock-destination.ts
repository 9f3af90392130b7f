import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { Reply } from './cases.js';

/** A loopback HTTP server that gives a case's replies in turn, repeating the last, and keeps the requests. */
export async function startMockDestination(replies: Reply[]) {
  const requests: { line: string; headers: Record<string, unknown>; body: Buffer }[] = [];
  const server = createServer((request, response) => {
    void buffer(request).then((body) => {
      const reply = replies[requests.length] ?? replies.at(-1);
      requests.push({ line: `${request.method} ${request.url}`, headers: { ...request.headers }, body });
      const answer = () => response.writeHead(reply?.status ?? 500, reply?.headers).end(reply?.body);
      setTimeout(answer, reply?.delay).unref();
    });
  });
  if (replies.length > 0) await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    address: replies.length > 0 ? `127.0.0.1:${(server.address() as AddressInfo).port}` : '',
    requests,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

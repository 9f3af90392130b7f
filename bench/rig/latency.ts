import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { stopAtEnd } from '../../test/support/cleanup.js';

/** Gives a port that leads to `target`, with this many milliseconds added to each round trip. */
export async function farAway(target: number, roundTripMs: number): Promise<number> {
  const sockets = new Set<Socket>();
  // Timers of one length fire in the order in which they were set, so the bytes keep theirs.
  const relay = (from: Socket, to: Socket): void => {
    sockets.add(from);
    from.on('data', (chunk: Buffer) => setTimeout(() => to.write(chunk), roundTripMs / 2));
    from.on('error', () => undefined);
    from.on('close', () => {
      sockets.delete(from);
      setTimeout(() => to.destroy(), roundTripMs / 2);
    });
  };
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: '127.0.0.1', port: target, noDelay: true });
    relay(near, far);
    relay(far, near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  stopAtEnd(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return (server.address() as AddressInfo).port;
}

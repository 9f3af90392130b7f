import { deepStrictEqual } from 'node:assert';
import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { stopAtEnd } from '../../test/support/cleanup.js';
import { CHANNELS, MOMENTS, type Traffic } from './traffic.js';
import { readMessages, type Message } from './wire.js';

const KEY = /\nidempotency-key: *orden-(\S+)-(\w+)/i;

/** Gives the URL of a server that answers every request at once with this status. */
export async function serve(status: string, onRequest?: (request: Message) => void): Promise<string> {
  const reply = `HTTP/1.1 ${status}\r\nContent-Type: application/json\r\nContent-Length: 2\r\n\r\n{}`;
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket);
    socket.on('error', () => undefined).on('close', () => sockets.delete(socket));
    readMessages(socket, (request) => {
      onRequest?.(request);
      socket.write(reply);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  stopAtEnd(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/avisos`;
}

/** An HTTP destination for each channel. They keep what they get, and it is checked off the clock. */
export class Destinations {
  readonly environment: Record<string, string> = {};
  onDelivery?: () => void;
  private received: (Message & { channel: string })[] = [];

  static async start(): Promise<Destinations> {
    const destinations = new Destinations();
    for (const channel of CHANNELS) {
      destinations.environment[`${channel.toUpperCase()}_URL`] = await serve('200 OK', (request) => {
        destinations.received.push({ channel, ...request });
        destinations.onDelivery?.();
      });
    }
    return destinations;
  }

  get count(): number {
    return this.received.length;
  }

  /** Each destination got each of the run's moments once, with its content. Then they forget the run. */
  check(traffic: Traffic, { inSequence }: { inSequence: boolean }): void {
    const seen = new Set<string>();
    for (const { channel, head, body } of this.received) {
      const [, orden = '', momento] = KEY.exec(head) ?? [];
      const place = MOMENTS.findIndex((moment) => moment.momento === momento);
      const fault = (what: string): Error => new Error(`${channel} got ${orden} ${momento} ${what}.`);
      if (place < 0 || !orden.startsWith(traffic.prefix)) throw fault('which this run did not send');
      if (seen.has(`${channel} ${orden} ${place}`)) throw fault('twice');
      if (inSequence && place > 0 && !seen.has(`${channel} ${orden} ${place - 1}`)) throw fault('too early');
      deepStrictEqual(
        JSON.parse(Buffer.from(body, 'latin1').toString()),
        JSON.parse(MOMENTS[place]!.bodyOf(orden)),
      );
      seen.add(`${channel} ${orden} ${place}`);
    }
    deepStrictEqual({ deliveries: seen.size }, { deliveries: traffic.operations });
    this.forget();
  }

  forget(): void {
    this.received = [];
  }
}

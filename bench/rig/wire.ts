// Just enough HTTP/1.1 for both ends of the bench, which share the cores with the contender.
// Text here is latin1, one character a byte.
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';

const REPLY_LIMIT_MS = 60_000;

export interface Message {
  head: string;
  body: string;
}

/** The body that begins at `start`, and where it ends, once all of it has come. */
function bodyIn(text: string, head: string, start: number): [body: string, end: number] | undefined {
  const length = /\ncontent-length: *(\d+)/i.exec(head)?.[1];
  if (length !== undefined || !/\ntransfer-encoding: *chunked/i.test(head)) {
    const end = start + Number(length ?? 0);
    return end <= text.length ? [text.slice(start, end), end] : undefined;
  }
  for (let body = '', at = start; ;) {
    const lineEnd = text.indexOf('\r\n', at);
    const size = Number.parseInt(text.slice(at, lineEnd), 16);
    at = lineEnd + size + 4;
    if (lineEnd < 0 || !(at <= text.length)) return undefined;
    if (size === 0) return [body, at];
    body += text.slice(lineEnd + 2, at - 2);
  }
}

export function readMessages(socket: Socket, onMessage: (message: Message) => void): void {
  let text = '';
  socket.setNoDelay().on('data', (chunk: Buffer) => {
    text += chunk.toString('latin1');
    for (let headEnd; (headEnd = text.indexOf('\r\n\r\n')) >= 0;) {
      const head = text.slice(0, headEnd);
      const found = bodyIn(text, head, headEnd + 4);
      if (!found) return;
      text = text.slice(found[1]);
      onMessage({ head, body: found[0] });
    }
  });
}

/** A request, and the reply that is right for it. */
export interface Call {
  path: string;
  body: string;
  /** Whole lines, each with its CRLF. */
  headers?: string;
  status: number;
  reply: string;
}

/** One keep-alive connection, with one call at a time. */
export class Connection {
  private waiting?: { resolve: (reply: Message) => void; reject: (error: Error) => void };

  private constructor(private readonly socket: Socket) {
    readMessages(socket, (reply) => this.waiting?.resolve(reply));
    socket.setTimeout(REPLY_LIMIT_MS, () => socket.destroy(new Error('The router did not answer.')));
    socket.on('error', (error) => this.waiting?.reject(error));
    socket.on('close', () => this.waiting?.reject(new Error('The router closed a connection.')));
  }

  static async open(port: number): Promise<Connection> {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect');
    return new Connection(socket);
  }

  /** Gives the milliseconds that it took, and throws unless the reply is exactly the right one. */
  async call({ path, body, headers = '', status, reply }: Call): Promise<number> {
    if (this.socket.destroyed) throw new Error('The router closed a connection.');
    const sentAt = performance.now();
    const answer = await new Promise<Message>((resolve, reject) => {
      this.waiting = { resolve, reject };
      this.socket.write(
        `POST ${path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n${headers}` +
          `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`,
      );
    });
    const got = Number(answer.head.slice(9, 12));
    if (got === status && answer.body === reply) return performance.now() - sentAt;
    throw new Error(`POST ${path} should give ${status} ${reply}, and gave ${got} ${answer.body}`);
  }

  close(): void {
    this.socket.destroy();
  }
}

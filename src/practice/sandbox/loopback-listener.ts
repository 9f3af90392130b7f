import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import type { AddressInfo, Server, Socket } from 'node:net';
import { writePrivately } from './kept-files.js';

export const LOOPBACK = '127.0.0.1';

/** Listens on a free loopback port: the same as last time when it can, so that a running router finds it again. */
export class LoopbackListener {
  private readonly sockets = new Set<Socket>();

  constructor(
    private readonly server: Server,
    private readonly portFile: string,
  ) {
    server.on('connection', (socket) => {
      this.sockets.add(socket);
      socket.on('close', () => this.sockets.delete(socket));
    });
  }

  async start(): Promise<number> {
    const lastPort = existsSync(this.portFile) ? Number(readFileSync(this.portFile, 'utf8')) : 0;
    await this.listen(lastPort).catch(() => this.listen(0));
    const { port } = this.server.address() as AddressInfo;
    writePrivately(this.portFile, String(port));
    return port;
  }

  /** Also cuts the connections that are open. */
  async stop(): Promise<void> {
    if (!this.server.listening) return;
    const closed = once(this.server.close(), 'close');
    for (const socket of this.sockets) socket.destroy();
    await closed;
  }

  private async listen(port: number): Promise<void> {
    await once(this.server.listen(port, LOOPBACK), 'listening');
  }
}

import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Injectable, type INestApplication } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { codeOf, messageOf } from '../engine/errors.js';
import { httpOrigin } from '../engine/http-origin.js';
import { Log } from '../engine/ports.js';
import { Settings } from '../engine/settings.js';
import { Database } from '../storage/database.js';
import { USUAL_ADMIN_PORT } from './admin-defaults.js';
import { AdminToken } from './admin-token.js';

/**
 * The admin listener. Behind it is a Nest application of its own, so that it never shares a port with anything
 * else. That application is loaded by the first request, since it takes as long to start as all the rest.
 */
@Injectable()
export class AdminServer {
  private server: Server | undefined;
  private application: Promise<INestApplication> | undefined;

  constructor(
    private readonly providers: ModuleRef,
    private readonly token: AdminToken,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  async start(): Promise<void> {
    const { ADMIN_HOST: host, ADMIN_PORT: chosenPort } = this.settings.values;
    // Without a database there may be no data folder, and none is made until a request needs the token.
    if (this.providers.get(Database, { strict: false }).started) await this.token.prepare();
    const server = createServer(
      { keepAliveTimeout: 72_000 },
      (request, response) => void this.serve(request, response),
    );
    try {
      await once(server.listen(chosenPort ?? USUAL_ADMIN_PORT, host), 'listening');
    } catch (error) {
      const problem = `The admin listener cannot open (${messageOf(error)}). Set ADMIN_PORT to a free port.`;
      // Two small route files may run side by side without anyone having to choose a port.
      if (chosenPort === undefined && codeOf(error) === 'EADDRINUSE') return this.log.warn(problem);
      throw new Error(problem, { cause: error });
    }
    this.server = server;
    const { port } = server.address() as AddressInfo;
    this.log.info('Admin listening', { url: httpOrigin(host, port) });
  }

  async stop(): Promise<void> {
    const { server, application } = this;
    this.server = this.application = undefined;
    server?.close().closeAllConnections();
    await application?.then((loaded) => loaded.close()).catch(() => undefined);
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      this.application ??= import('./admin-application.js').then(({ createAdminApplication }) =>
        createAdminApplication(this.providers),
      );
      ((await this.application).getHttpServer() as Server).emit('request', request, response);
    } catch (error) {
      this.log.error(`The admin application cannot start: ${messageOf(error)}`);
      response.writeHead(500).end();
    }
  }
}

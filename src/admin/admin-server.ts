import { Injectable, type INestApplication } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { codeOf, messageOf } from '../engine/errors.js';
import { Log } from '../engine/ports.js';
import { Settings } from '../engine/settings.js';

const DEFAULT_PORT = 8081;

/** The admin listener. It is a Nest application of its own, so that it never shares a port with anything else. */
@Injectable()
export class AdminServer {
  private application: INestApplication | undefined;

  constructor(
    private readonly providers: ModuleRef,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  async start(): Promise<void> {
    const { ADMIN_HOST: host, ADMIN_PORT: chosenPort } = this.settings.values;
    const { createAdminApplication } = await import('./admin-application.js');
    this.application = await createAdminApplication(this.providers);
    try {
      await this.application.listen(chosenPort ?? DEFAULT_PORT, host);
    } catch (error) {
      await this.stop();
      const problem = `The admin listener cannot open (${messageOf(error)}). Set ADMIN_PORT to a free port.`;
      // Two small route files may run side by side without anyone having to choose a port.
      if (chosenPort === undefined && codeOf(error) === 'EADDRINUSE') return this.log.warn(problem);
      throw new Error(problem, { cause: error });
    }
    this.log.info('Admin listening', { url: await this.application.getUrl() });
  }

  async stop(): Promise<void> {
    await this.application?.close();
    this.application = undefined;
  }
}

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { mistake } from '../../message/coded.js';
import { ProcessRegistry } from '../../storage/embedded/process-registry.js';
import { writePrivately } from './kept-files.js';
import { PracticeApi, type ApiSettings } from './practice-api.js';
import { PracticeErp, type ErpOptions, type ErpSettings } from './practice-erp.js';
import { PracticePartner, type PartnerOptions, type PartnerSettings } from './practice-partner.js';

/** What the order router needs in its environment to deliver to the sandbox. */
export type SandboxSettings = ApiSettings & ErpSettings & PartnerSettings;

/** The three practice destinations together. */
export class Sandbox {
  readonly api: PracticeApi;
  readonly erp: PracticeErp;
  readonly partner: PracticePartner;
  /** Exists only while the sandbox is ready. */
  readonly settingsFile: string;

  private readonly owners: ProcessRegistry;
  private isOwner = false;

  constructor(
    private readonly dataFolder: string,
    options: ErpOptions & PartnerOptions = {},
  ) {
    this.api = new PracticeApi(dataFolder);
    this.erp = new PracticeErp(dataFolder, options);
    this.partner = new PracticePartner(dataFolder, options);
    this.settingsFile = join(dataFolder, 'sandbox.env');
    this.owners = new ProcessRegistry(join(dataFolder, 'sandbox', 'owners'));
  }

  async start(): Promise<SandboxSettings> {
    this.takeFolder();
    rmSync(this.settingsFile, { force: true });
    try {
      const settings = {
        ...(await this.erp.start()),
        ...(await this.api.start()),
        ...(await this.partner.start()),
      };
      const lines = Object.entries(settings).map(([name, value]) => `${name}=${value}\n`);
      writePrivately(this.settingsFile, lines.join(''));
      return settings;
    } catch (error) {
      await this.stop();
      throw error;
    }
  }

  async stop(): Promise<void> {
    if (!this.isOwner) return;
    this.isOwner = false;
    rmSync(this.settingsFile, { force: true });
    await Promise.all([this.api.stop(), this.erp.stop(), this.partner.stop()]);
    this.owners.leave();
  }

  /** Only one sandbox may use a data folder. Two APIs on one effect log would each act on the same idempotency key. */
  private takeFolder(): void {
    this.owners.join();
    this.isOwner = !this.owners.hasOthers();
    if (this.isOwner) return;
    this.owners.leave();
    throw mistake(
      'command-failed',
      `A sandbox or demo is already running on ${this.dataFolder}. Stop it, or set ARRIERO_DATA to another folder.`,
      `Ya hay un entorno de práctica o una demostración en marcha en ${this.dataFolder}. Detén ese proceso, o pon otra carpeta en ARRIERO_DATA.`,
    );
  }
}

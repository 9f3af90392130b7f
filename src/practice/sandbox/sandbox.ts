import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { writePrivately } from './kept-files.js';
import { PracticeApi, type ApiSettings } from './practice-api.js';
import { PracticeErp, type ErpOptions, type ErpSettings } from './practice-erp.js';
import { PracticePartner, type PartnerSettings } from './practice-partner.js';

/** What the order router needs in its environment to deliver to the sandbox. */
export type SandboxSettings = ApiSettings & ErpSettings & PartnerSettings;

/** The three practice destinations together. */
export class Sandbox {
  readonly api: PracticeApi;
  readonly erp: PracticeErp;
  readonly partner: PracticePartner;
  /** Exists only while the sandbox is ready. */
  readonly settingsFile: string;

  constructor(dataFolder: string, erpOptions: ErpOptions = {}) {
    this.api = new PracticeApi(dataFolder);
    this.erp = new PracticeErp(dataFolder, erpOptions);
    this.partner = new PracticePartner(dataFolder);
    this.settingsFile = join(dataFolder, 'sandbox.env');
  }

  async start(): Promise<SandboxSettings> {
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
    rmSync(this.settingsFile, { force: true });
    await Promise.all([this.api.stop(), this.erp.stop(), this.partner.stop()]);
  }
}

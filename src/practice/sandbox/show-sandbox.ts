import type { Sandbox, SandboxSettings } from './sandbox.js';

/** Where each destination is. The secrets stay in the settings file. */
export function showSandbox({ partner, settingsFile }: Sandbox, settings: SandboxSettings): string {
  const erp = Object.assign(new URL(settings.ERP_DATABASE_URL), { password: '' });
  return [
    `  API       ${settings.API_URL}`,
    `  ERP       ${erp.href}`,
    `  Partner   ${settings.SFTP_URL}, serving ${partner.root}`,
    `  Settings  ${settingsFile}`,
  ].join('\n');
}

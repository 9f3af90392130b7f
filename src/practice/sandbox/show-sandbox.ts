import { ENVELOPE_IDS } from '../../formats/x12/model.js';
import { joined, verbatim, words, type Words } from '../../message/words.js';
import { interchangesIn } from './partner-responder.js';
import type { PracticeApi } from './practice-api.js';
import type { PracticePartner } from './practice-partner.js';
import type { Sandbox, SandboxSettings } from './sandbox.js';

const NEW_LINE = verbatim('\n');

/** Where each destination is. The secrets stay in the settings file. */
export function showSandbox({ partner, settingsFile }: Sandbox, settings: SandboxSettings): Words {
  const erp = Object.assign(new URL(settings.ERP_DATABASE_URL), { password: '' });
  const lines = [
    verbatim(`  API       ${settings.API_URL}`),
    verbatim(`  ERP       ${erp.href}`),
    words(
      `  Partner   ${settings.SFTP_URL}, serving ${partner.root}`,
      `  Socio     ${settings.SFTP_URL}, con sus archivos en ${partner.root}`,
    ),
    words(`  Settings  ${settingsFile}`, `  Ajustes   ${settingsFile}`),
  ];
  return joined(lines, NEW_LINE);
}

function withoutEnvelope(content: string): Words {
  const delimiters = interchangesIn(content)[0]?.delimiters;
  if (!delimiters) return words('(not X12)', '(no es X12)');
  const segments = content.split(delimiters.segment).map((segment) => segment.trim());
  const inner = segments.filter(
    (segment) => segment !== '' && !ENVELOPE_IDS.has(segment.split(delimiters.element)[0] ?? ''),
  );
  return verbatim(inner.join('~'));
}

/** What the partner and the API were sent, oldest first. */
export function showReceived(partner: PracticePartner, api: PracticeApi): Words {
  const files = partner.effects().map(({ at, name, content }) => {
    const { en, es } = withoutEnvelope(content);
    return { at, line: words(`Partner  ${name}  ${en}`, `Socio    ${name}  ${es}`) };
  });
  const calls = api.effects().map(({ at, method, path, pedido, tipo }) => ({
    at,
    line: verbatim(`API      ${method} ${path}  ${pedido} ${tipo}`),
  }));
  const all = [...files, ...calls].sort((one, other) => one.at.localeCompare(other.at));
  if (all.length === 0) return words('Nothing has been received yet.', 'Todavía no se ha recibido nada.');
  const lines = all.map(({ line }) => line);
  return joined(lines, NEW_LINE);
}

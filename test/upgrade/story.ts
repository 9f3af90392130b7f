// What the script that makes a dump and the test that finishes one have to agree on.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { QueryRunner } from 'typeorm';
import { noticesOf } from '../../src/practice/notices.js';
import { PartnerResponder } from '../../src/practice/sandbox/partner-responder.js';
import type { Sandbox } from '../../src/practice/sandbox/sandbox.js';
import { migrations } from '../../src/storage/migrations/index.js';

export const RELEASES = join(process.cwd(), 'test', 'upgrade', 'releases');
export const PATHS = ['routes', 'test/upgrade/workflow'].map((path) => join(process.cwd(), path));
export const EXECUTIONS = '/api/workflows/plazo/executions';
export const SLEEPER = 'compra-1';

/** Each order, named after what had become of it when the dump was taken. */
export const ORDERS = {
  corrected: '5001',
  rejected: '5002',
  spent: '5003',
  skipped: '5004',
  early: '5005',
  unacknowledged: '5006',
  staged: '5007',
  unanswered: '5008',
  queued: '5009',
};

/** The orders that also go to the partner. */
export const WITH_EDI = [ORDERS.corrected, ORDERS.unacknowledged, ORDERS.staged, ORDERS.queued];

export const notices = (orden: string) => noticesOf(orden, WITH_EDI.includes(orden) ? 'T-501' : 'T-100');

/** What no later work changes. */
export const RECORDS = {
  moments: 'SELECT orden, momento, revision, huella, cuerpo::text, correlacion, recibido FROM momento',
  revisions: 'SELECT orden, momento, revision, huella, cuerpo::text FROM momento_anterior',
  conflicts: 'SELECT id, llave, huella_guardada, huella_nueva, cuerpo::text FROM conflicto',
  decisions: 'SELECT id, accion, objeto, quien, motivo, cuando FROM decision',
  attempts: 'SELECT operacion, n, desenlace, respuesta, enviado FROM intento WHERE fin IS NOT NULL',
  sentFiles: "SELECT control, archivo, convert_from(contenido, 'UTF8') FROM edi_envio",
  acknowledgements: 'SELECT envio, veredicto, motivo FROM edi_acuse',
  history: 'SELECT ejecucion, n, tipo, estado, detalles FROM suceso',
};

/** Has the partner collect these files and answer each with a 997. */
export function acknowledge(
  { partner: { entrada, salida, root } }: Sandbox,
  files: { name: string; content: string }[],
) {
  const own = join(root, '..', 'sandbox', 'sftp');
  const responder = new PartnerResponder({ entrada, salida, own, recogidos: join(root, 'recogidos') });
  for (const { name, content } of files) responder.collect(name, content);
  responder.answer();
}

/** The SQL that each migration runs, by its name. */
export async function migrationStatements() {
  const statements: Record<string, string> = {};
  for (const Migration of migrations) {
    statements[Migration.name] = '';
    const runner = { query: async (sql: string) => ((statements[Migration.name] += sql), []) };
    await new Migration().up(runner as unknown as QueryRunner);
  }
  return statements;
}

/** The SHA-256 of that SQL, by the migration's name. */
export async function migrationDigests() {
  const digestOf = (sql: string) => createHash('sha256').update(sql).digest('hex');
  return Object.fromEntries(
    Object.entries(await migrationStatements()).map(([name, sql]) => [name, digestOf(sql)]),
  );
}

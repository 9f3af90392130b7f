import type { Notice } from '../../src/practice/notices.js';
import type { Sandbox } from '../../src/practice/sandbox/sandbox.js';
import { ADMIN_SETTINGS, adminOf, ANA } from '../admin/admin-client.js';
import { startCli } from '../support/cli.js';
import { query } from '../support/postgres.js';
import { until } from '../support/until.js';
import { acknowledge, EXECUTIONS, notices, ORDERS, PATHS, SLEEPER } from './story.js';

/** Runs the built router until it has work in every state, and leaves it as a crash would. Only the product writes. */
export async function leaveWork(sandbox: Sandbox, settings: Record<string, string>) {
  const env = { ...settings, ...ADMIN_SETTINGS, RETRY_ATTEMPTS: '2', RETRY_DELAY_MS: '50', SWEEP_MS: '100' };
  const sql = (text: string, values?: unknown[]) => query(settings.DATABASE_URL, text, values);
  let router = await startCli(['run', ...PATHS], { env });

  async function send(status: number, ...sent: Notice[]) {
    for (const { door, text } of sent) {
      const reply = await fetch(router.url + door, { method: 'POST', body: text });
      if (reply.status !== status) throw new Error(`${door} answered ${reply.status}: ${await reply.text()}`);
    }
  }
  async function ask(path: string, body: object = ANA) {
    const { status, text } = await adminOf({ logs: router.output.split('\n') }).post(path, body);
    if (status >= 300) throw new Error(`${path} answered ${status}: ${text}`);
  }
  /** Waits until the order's operations are in these states, by channel and then by moment. */
  const reaches = (orden: string, wanted: string) =>
    until(async () => {
      const rows = await sql('SELECT estado FROM operacion WHERE orden = $1 ORDER BY canal, momento', [
        orden,
      ]);
      const states = rows.map(({ estado }) => estado).join(' ');
      if (states !== wanted) throw new Error(`Order ${orden} is at "${states}", and not at "${wanted}".`);
    });
  const times = (count: number, state: string) => Array(count).fill(state).join(' ');

  const { corrected, rejected, spent, skipped, early, unacknowledged, staged, unanswered, queued } = ORDERS;
  const statusFor = { [rejected]: 422, [spent]: 500, [skipped]: 422 };
  sandbox.api.fault = ({ key = '' }) => {
    const status = statusFor[key.split('-')[1]];
    return status ? { status } : undefined;
  };

  const first = notices(corrected);
  await send(202, first.created, first.shipped, first.delivered, first.resent);
  await reaches(corrected, times(9, 'aceptada'));
  await send(409, first.contradicted);
  await ask('/api/conflicts/1/resolve', { ...ANA, decision: 'replace' });
  await reaches(corrected, times(9, 'aceptada'));
  acknowledge(sandbox, sandbox.partner.effects());
  await reaches(corrected, `${times(3, 'aceptada')} ${times(3, 'confirmada')} ${times(3, 'aceptada')}`);

  for (const orden of [rejected, spent]) {
    const { created, shipped, delivered, contradicted } = notices(orden);
    await send(202, created, shipped, delivered);
    await send(409, contradicted);
  }
  await ask('/api/conflicts/2/resolve', { ...ANA, decision: 'keep' });
  await reaches(rejected, `rechazada ${times(2, 'estacionada')} ${times(3, 'aceptada')}`);
  await reaches(spent, `conciliacion_pendiente ${times(2, 'estacionada')} ${times(3, 'aceptada')}`);

  await send(202, notices(skipped).created, notices(early).shipped, notices(unacknowledged).created);
  await reaches(skipped, 'rechazada aceptada');
  const [{ id }] = await sql("SELECT id FROM operacion WHERE orden = $1 AND canal = 'api'", [skipped]);
  await ask(`/api/operations/${id}/skip`);
  await reaches(unacknowledged, times(3, 'aceptada'));

  await ask(EXECUTIONS, { name: SLEEPER, input: {} });
  await until(async () => (await sql('SELECT FROM paso WHERE tarea IS NULL')).length === 1);

  // The crash comes with one file uploaded but not renamed, and one call that the API will take but never answer.
  let held = 0;
  sandbox.partner.fault = ({ action }) => (action === 'rename' && ++held ? 'hang' : undefined);
  sandbox.api.fault = ({ key }) =>
    key?.includes(unanswered) && ++held ? router.exit.then(() => 'drop-reply' as const) : undefined;
  await send(202, notices(staged).created, notices(unanswered).created);
  await reaches(staged, 'aceptada enviando aceptada');
  await reaches(unanswered, 'enviando aceptada');
  await until(() => held === 2);
  await router.kill('SIGKILL');
  await until(() => sandbox.api.effects().some(({ pedido }) => pedido === unanswered));

  // With no worker up, this order is never tried.
  router = await startCli(['run', ...PATHS, '--role', 'intake'], { env });
  await ask('/api/channels/erp/pause');
  await send(202, notices(queued).created);
  await router.kill();
}

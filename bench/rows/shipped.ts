// routes/ as it ships, against the practice destinations: each channel alone, then all three.
import { deepStrictEqual } from 'node:assert';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Sandbox, type SandboxSettings } from '../../src/practice/sandbox/sandbox.js';
import { stopAtEnd } from '../../test/support/cleanup.js';
import { temporaryFolder } from '../../test/support/folders.js';
import { orderRouterWith, startArriero } from '../rig/arriero.js';
import type { Bench } from '../rig/bench.js';
import { checkAttempts, checkStored, settled } from '../rig/checks.js';
import { drive } from '../rig/load.js';
import { sql } from '../rig/postgres.js';
import { spread, type Line } from '../rig/report.js';
import { CHANNELS, Traffic } from '../rig/traffic.js';

/** A round is a fixed number of deliveries: this many for each of `--seconds`. */
const DELIVERIES_A_SECOND = 200;
const NAMES: Record<string, string> = { api: 'API', erp: 'ERP', edi: 'SFTP' };

const ERP_MOMENTS = `
  SELECT (count(creado) + count(embarcado) + count(entregado))::int AS moments FROM pedido WHERE pedido LIKE $1`;

/** How many of a run's moments took effect, by the destination's own records. */
async function effectsAt(
  channel: string,
  folder: string,
  settings: SandboxSettings,
  prefix: string,
): Promise<number> {
  if (channel === 'erp') {
    return (await sql<{ moments: number }>(settings.ERP_DATABASE_URL, ERP_MOMENTS, [`${prefix}%`]))[0]!
      .moments;
  }
  const effects =
    channel === 'api'
      ? readFileSync(join(folder, 'sandbox/api/effects.jsonl'), 'utf8').split('\n')
      : readdirSync(join(folder, 'partner/entrada')).filter((name) => !name.startsWith('.'));
  return effects.filter((effect) => effect.includes(`-${prefix}`)).length;
}

export async function* shipped(bench: Bench): AsyncGenerator<Line> {
  const { options, postgres } = bench;
  for (const channels of [...CHANNELS.map((channel) => [channel]), CHANNELS]) {
    // A partner takes each control number once, so a fresh ledger needs fresh destinations.
    const folder = temporaryFolder();
    const sandbox = new Sandbox(folder, { durable: true });
    const starting = sandbox.start();
    const stopSandbox = stopAtEnd(() => Promise.allSettled([starting]).then(() => sandbox.stop()));
    const settings = await starting;
    const database = await postgres.freshLedger();
    const name = channels.map((channel) => NAMES[channel]).join(' + ');
    const routes = [orderRouterWith('doors.camel.yaml', `'${CHANNELS.join()}'`, `'${channels.join()}'`)];
    const { port, program } = await startArriero(bench, {
      name,
      routes,
      database,
      environment: { ...settings },
    });

    const run = async (): Promise<number> => {
      const traffic = new Traffic(channels);
      const messages = Math.ceil((options.seconds * DELIVERIES_A_SECOND) / channels.length);
      const finished = (): Promise<void> => settled(database, traffic);
      const { rate } = await drive(port, { messages, finished, sender: (id) => traffic.sender(id) });
      await checkStored(database, traffic);
      await checkAttempts(database, traffic);
      for (const channel of channels) {
        const effects = await effectsAt(channel, folder, settings, traffic.prefix);
        deepStrictEqual({ channel, effects }, { channel, effects: traffic.moments });
      }
      return (rate * traffic.operations) / messages;
    };
    await run();
    const samples: number[] = [];
    while (samples.length < options.rounds) samples.push(await run());
    await program.end('SIGTERM');
    await stopSandbox();
    yield { work: `Shipped channels, door to ${name}`, arriero: spread(samples, ' deliveries/s'), samples };
  }
}

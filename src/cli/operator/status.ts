import type { Command } from 'commander';
import type { OverviewView } from '../../ledger/queries/overview.js';
import { counted } from '../table.js';
import type { Wire } from './admin-client.js';
import type { Block } from './blocks.js';
import { channelTable } from './channel.js';
import { apiCommand, inSession, readCount } from './options.js';
import type { Session } from './session.js';

/** Each count that needs a person, with the command that lists what it counts. */
const CONCERNS: [keyof OverviewView['atencion'], string, string][] = [
  ['conflictos', 'open conflicts', 'conflicts'],
  ['rechazadas', 'rejected', 'operations --state rechazada'],
  ['conciliacion_pendiente', 'out of attempts', 'operations --state conciliacion_pendiente'],
  ['atrasadas', 'overdue', 'operations --state estacionada,pendiente,enviando'],
  ['sin_orden', 'waiting for their order', 'order ORDEN'],
  ['sin_acuse', 'not acknowledged', 'operations --state aceptada --channel NAME'],
];

function attention({ atencion }: Wire<OverviewView>, session: Session): Block[] {
  const concerns = CONCERNS.filter(([name]) => atencion[name] > 0);
  if (concerns.length === 0) return ['Nothing needs a person.'];
  return [
    'Needs a person:',
    ...concerns.map(
      ([name, what, words]) => `  ${`${what}: ${atencion[name]}`.padEnd(32)} ${session.suggest(words)}`,
    ),
  ];
}

function status({ hours }: { hours: number }, command: Command): Promise<void> {
  return inSession(command, async (session) => {
    const overview = await session.api.get<OverviewView>(['overview'], { hours });
    const total = (verdict: 'nuevo' | 'repetido' | 'conflicto'): number =>
      overview.mensajes.reduce((sum, period) => sum + period[verdict], 0);
    session.show(overview, () => [
      ...attention(overview, session),
      '',
      `Messages in the last ${counted(hours, 'hour')}: ${total('nuevo')} new, ${total('repetido')} repeated, ${total('conflicto')} conflicting`,
      '',
      channelTable(overview.canales),
    ]);
  });
}

export function register(program: Command): void {
  apiCommand(program, 'status', 'show what needs a person, recent messages and the channels')
    .option('--hours <n>', 'how far back to count messages', readCount, 24)
    .action(status);
}

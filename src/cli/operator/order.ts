import { Argument, type Command } from 'commander';
import { stringifyJson } from '../../engine/json.js';
import type { OrderView } from '../../ledger/queries/orders.js';
import type { Wire } from './admin-client.js';
import { excerpt, table, time, type Block } from './blocks.js';
import { operationColumns } from './operations.js';
import { apiCommand, authorOf, inSession, requireReason, withAuthor, type AuthorOptions } from './options.js';

type Order = Wire<OrderView>;
type Options = AuthorOptions & { reveal?: true; bodies?: true };

interface Event {
  at: string;
  moment?: string;
  channel?: string;
  what: string;
  detail?: string | null;
}

function eventsOf({ momentos, anteriores, operaciones, conflictos, decisiones }: Order): Event[] {
  // Every revision bears the first one's time. The later ones show as the decisions that made them.
  const firsts = new Map(
    [...momentos, ...[...anteriores].reverse()].map((moment) => [moment.momento, moment]),
  );
  const events: Event[] = [
    ...[...firsts.values()].map(({ recibido, momento, correlacion }) => ({
      at: recibido,
      moment: momento,
      what: 'received',
      detail: correlacion,
    })),
    ...operaciones.flatMap(({ momento, canal, historial }) =>
      historial.map(({ inicio, n, revision, desenlace, respuesta }) => ({
        at: inicio,
        moment: momento,
        channel: canal,
        what: `attempt ${n}${revision > 1 ? ` (revision ${revision})` : ''}: ${desenlace ?? 'in flight'}`,
        detail: respuesta,
      })),
    ),
    ...conflictos.map(({ recibido, momento, id, decision, campos }) => ({
      at: recibido,
      moment: momento,
      what: `conflict ${id}: ${decision ?? 'open'}`,
      detail: campos.join(', '),
    })),
    ...decisiones.map(({ cuando, accion, objeto, quien, motivo }) => ({
      at: cuando,
      what: `${accion} ${objeto} by ${quien}`,
      detail: motivo,
    })),
  ];
  return events.sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

function bodyBlocks({ momentos, anteriores, operaciones }: Order): Block[] {
  return [
    ...[...anteriores, ...momentos].flatMap(({ momento, revision, cuerpo }) => [
      '',
      `${momento}, revision ${revision}:`,
      `  ${stringifyJson(cuerpo)}`,
    ]),
    ...operaciones.flatMap(({ momento, canal, historial }) =>
      historial.flatMap(({ n, enviado, respuesta }) => [
        '',
        `${momento} to ${canal}, attempt ${n}:`,
        `  sent:     ${enviado ?? ''}`,
        `  answered: ${respuesta ?? ''}`,
      ]),
    ),
  ];
}

function orderBlocks(order: Order): Block[] {
  const { order: _same, ...columns } = operationColumns;
  return [
    `Order ${order.orden}, for ${order.canales ?? 'no channel yet'}`,
    ...(order.dispensados.length > 0 ? [`No longer waited for: ${order.dispensados.join(', ')}`] : []),
    '',
    table(eventsOf(order), {
      time: ({ at }) => time(at),
      moment: ({ moment }) => moment,
      channel: ({ channel }) => channel,
      event: ({ what }) => what,
      detail: ({ detail }) => excerpt(detail),
    }),
    ...(order.operaciones.length > 0 ? ['', table(order.operaciones, columns)] : []),
  ];
}

function order(
  orden: string,
  action: string | undefined,
  momento: string | undefined,
  options: Options,
  command: Command,
): Promise<void> {
  if (action !== undefined && momento === undefined) command.error('error: name the moment to skip');
  if (action !== undefined && options.reveal) command.error('error: give "skip" or --reveal, not both');
  if (action !== undefined || options.reveal) requireReason(options, command);
  return inSession(command, async (session) => {
    const change = momento === undefined ? options.reveal && ['reveal'] : ['moments', momento, 'skip'];
    const found = await (change
      ? session.api.post<OrderView>(['orders', orden, ...change], authorOf(options))
      : session.api.get<OrderView>(['orders', orden]));
    session.show(found, () => [
      ...orderBlocks(found),
      ...((options.bodies ?? options.reveal) ? bodyBlocks(found) : []),
    ]);
  });
}

export function register(program: Command): void {
  withAuthor(apiCommand(program, 'order', "show an order's timeline, or stop waiting for one of its moments"))
    .argument('<orden>', 'the order')
    .addArgument(new Argument('[action]', 'needs --reason').choices(['skip']))
    .argument('[momento]', 'the moment that will not come')
    .option('--bodies', 'also show each message, and what each attempt sent and was answered')
    .option('--reveal', 'as --bodies, unmasked and on record; needs --reason')
    .action(order);
}

// A partner's rows as the commands show them.
import type { AcknowledgementView, AnswerView } from '../../../edi/queries/answers.js';
import type { ContentsView } from '../../../edi/queries/contents.js';
import type { DifferenceView } from '../../../edi/queries/difference.js';
import type { FileView } from '../../../edi/queries/files.js';
import type { InterchangeView } from '../../../edi/queries/interchanges.js';
import type { SetView } from '../../../edi/queries/sets.js';
import { say } from '../../language.js';
import type { Wire } from '../admin-client.js';
import { excerpt, nextPageLines, table, time, type Block, type Cell } from '../blocks.js';

type Columns<View> = Record<string, (row: Wire<View>) => Cell>;

/** Work in these states needs a person only for having waited too long, which the state alone would not say. */
function stateOf({ estado, atencion }: { estado: string; atencion: boolean }): string {
  const isOverdue = atencion && ['pendiente', 'admitido', 'por_leer'].includes(estado);
  return isOverdue ? `${estado} ${say('(overdue)', '(con atraso)')}` : estado;
}

export function statesOf(file: Wire<FileView>): string {
  if (file.sentido === 'out') return file.estado;
  const totals = new Map(Object.entries(file.intercambios).filter(([state]) => state !== 'aceptado'));
  for (const { estado, total } of file.conjuntos) totals.set(estado, (totals.get(estado) ?? 0) + total);
  return [
    ...(file.por_leer ? [stateOf({ estado: 'por_leer', atencion: file.atencion && file.atendido })] : []),
    ...(file.falla === null ? [] : ['falla']),
    ...[...totals].map(([state, total]) => `${total} ${state}`),
  ].join(', ');
}

export const fileColumns = (): Columns<FileView> => ({
  [say('time', 'hora')]: ({ cuando }) => time(cuando),
  id: ({ sentido, id }) => `${sentido === 'in' ? 'received' : 'sent'} ${id}`,
  [say('file', 'archivo')]: ({ archivo }) => archivo,
  [say('sets', 'conjuntos')]: (file) =>
    file.sentido === 'out'
      ? file.conjunto
      : [...new Set(file.conjuntos.map(({ conjunto }) => conjunto))].join(', '),
  control: ({ control }) => control,
  [say('state', 'estado')]: statesOf,
  [say('fault', 'falla')]: (file) => (file.sentido === 'in' ? excerpt(file.falla) : ''),
});

export const setColumns = (): Columns<SetView> => ({
  id: ({ id }) => `set ${id}`,
  [say('set', 'conjunto')]: ({ conjunto, control }) => `${conjunto} ${control}`,
  [say('file', 'archivo')]: ({ archivo }) => archivo,
  [say('state', 'estado')]: stateOf,
  [say('since', 'desde')]: ({ cambiado }) => time(cambiado),
  [say('reason', 'motivo')]: ({ motivo }) => excerpt(motivo),
});

export const interchangeColumns = (): Columns<InterchangeView> => ({
  id: ({ id }) => `interchange ${id}`,
  control: ({ control }) => control,
  [say('file', 'archivo')]: ({ archivo }) => archivo,
  [say('state', 'estado')]: stateOf,
  [say('reason', 'motivo')]: ({ motivo }) => excerpt(motivo),
});

export const answerColumns = (): Columns<AnswerView> => ({
  id: ({ id }) => `answer ${id}`,
  [say('answer', 'respuesta')]: ({ tipo, codigo }) => `${tipo} ${codigo}`,
  [say('to', 'a')]: ({ recibo }) => `received ${recibo}`,
  [say('state', 'estado')]: stateOf,
  [say('file', 'archivo')]: ({ envio, archivo }) =>
    envio === null ? '' : `${archivo ?? ''} (sent ${envio})`,
  [say('reason', 'motivo')]: ({ motivo }) => excerpt(motivo),
});

export const acknowledgementColumns = (): Columns<AcknowledgementView> => ({
  [say('answer', 'respuesta')]: ({ tipo, codigo }) => `${tipo} ${codigo}`,
  [say('verdict', 'veredicto')]: ({ veredicto }) => veredicto,
  [say('came in', 'llegó en')]: ({ recibo }) => `received ${recibo}`,
  [say('answers', 'responde a')]: ({ envio, archivo_envio, control }) =>
    envio === null
      ? say(`${control}: no such file`, `${control}: no hay tal archivo`)
      : `${archivo_envio ?? ''} (sent ${envio})`,
  [say('reason', 'motivo')]: ({ motivo }) => excerpt(motivo),
});

/** A titled table, or nothing for no rows. `more` says where the rest are. */
export function section<Item>(
  title: string,
  items: Item[],
  columns: Record<string, (item: Item) => Cell>,
  more?: string | false,
): Block[] {
  return items.length === 0 ? [] : ['', `${title}:`, table(items, columns), ...(more ? [more] : [])];
}

export function segmentBlocks({ items, next, guardado, fallas }: Wire<ContentsView>): Block[] {
  if (!guardado)
    return [
      '',
      say(
        'Its contents are not stored: retention has removed them, or they could not be read.',
        'Su contenido no está guardado: la retención lo eliminó, o no se pudo leer.',
      ),
    ];
  const width = String(items.at(-1)?.n).length;
  const lines = items.flatMap(({ n, texto, nombre, nivel, fallas: faults }) => {
    const indent = '  '.repeat(nivel);
    return [
      `${String(n).padStart(width)} ${indent}${texto}${nombre === null ? '' : `  # ${nombre}`}`,
      ...faults.map(({ en, es }) => `${' '.repeat(width)} ${indent}! ${say(en, es)}`),
    ];
  });
  return ['', ...lines, ...fallas.map((fault) => `! ${fault}`), ...nextPageLines(next)];
}

export function differenceBlocks(
  { comparable, completa, cambios }: Wire<DifferenceView>,
  original: number,
): Block[] {
  if (!comparable)
    return [
      '',
      say(
        `It cannot be compared with interchange ${original}: retention has removed a file.`,
        `No se puede comparar con el intercambio ${original}: la retención eliminó un archivo.`,
      ),
    ];
  return [
    '',
    say(
      `Against interchange ${original} (-), which first had this number:`,
      `Frente al intercambio ${original} (-), el primero con este número:`,
    ),
    ...cambios.flatMap(({ conjunto, elementos, original: was, nuevo }) => [
      `@ ${[conjunto ?? say('envelope', 'sobre'), ...elementos].join(', ')}`,
      ...was.map(({ texto }) => `- ${texto}`),
      ...nuevo.map(({ texto }) => `+ ${texto}`),
    ]),
    ...(completa && cambios.length === 0
      ? [say('Their segments are the same.', 'Sus segmentos son iguales.')]
      : []),
    ...(completa ? [] : [say('More may differ than is shown.', 'Puede diferir más de lo que se muestra.')]),
  ];
}

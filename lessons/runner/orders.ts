// The orders that the checks send: those of the story, and those whose values are drawn at random.
import { changed, noticesOf, type Notice, type OrderNotices } from '../../src/practice/notices.js';
import type { Draw } from './draw.js';

export interface Line {
  renglon: number;
  sku: string;
  cantidad: number;
  precio: number;
}

/** An order's values, and the notices that carry them. */
export interface Order extends OrderNotices {
  orden: string;
  tienda: string;
  renglones: Line[];
  paqueteria: string;
  /** When each moment happened, as its notice writes it. */
  times: Record<'creada' | 'embarcada' | 'entregada', string>;
  /** For a check to send as X-Correlation-Id. */
  correlacion: string;
  isDrawn: boolean;
}

function fieldsOf({ text }: Notice): Record<string, unknown> {
  return JSON.parse(text) as Record<string, unknown>;
}

/** An order such as 4001, which is the same in every run, so that the texts can talk about it. */
export function storyOrder(orden: string, tienda = 'T-501'): Order {
  const notices = noticesOf(orden, tienda);
  const { renglones, creada } = fieldsOf(notices.created);
  const { paqueteria, embarcada } = fieldsOf(notices.shipped);
  const { entregada } = fieldsOf(notices.delivered);
  return {
    ...notices,
    orden,
    tienda,
    renglones: renglones as Line[],
    paqueteria: String(paqueteria),
    times: { creada: String(creada), embarcada: String(embarcada), entregada: String(entregada) },
    correlacion: `compra-${orden}`,
    isDrawn: false,
  };
}

function drawLines(draw: Draw, label: string): Line[] {
  return Array.from({ length: draw.integer(`${label} lines`, 2, 4) }, (_, index) => ({
    renglon: index + 1,
    sku: `${draw.letters(`${label} sku ${index}`, 4)}-${index + 1}`,
    cantidad: draw.integer(`${label} cantidad ${index}`, 2, 9),
    // Quarters add up exactly in floating point, so a total does not depend on how a mapping sums it.
    precio: draw.integer(`${label} precio ${index}`, 40, 3999) / 4,
  }));
}

/** Three days in a row. Each time is in the evening, when the date in UTC is already the next one. */
function drawTimes(draw: Draw, label: string): Order['times'] {
  const [month, day] = [draw.integer(`${label} month`, 1, 12), draw.integer(`${label} day`, 1, 26)];
  const two = (number: number): string => String(number).padStart(2, '0');
  const after = (days: number): string => {
    const hour = draw.integer(`${label} hour ${days}`, 18, 22);
    const minute = draw.integer(`${label} minute ${days}`, 0, 59);
    return `2025-${two(month)}-${two(day + days)}T${hour}:${two(minute)}:00-06:00`;
  };
  return { creada: after(0), embarcada: after(1), entregada: after(2) };
}

/**
 * The same label gives the same order throughout a run, and another label gives another. Its number has eight digits
 * and sorts after the story's. Unless a store is given, it is one of the two whose orders also go to the partner.
 */
export function drawnOrder(
  draw: Draw,
  label = 'second',
  tienda: string = draw.oneOf(`${label} tienda`, ['T-501', 'T-502']),
): Order {
  const orden = String(draw.integer(`${label} orden`, 50_000_000, 99_999_999));
  const code = (name: string, length: number): string => draw.letters(`${label} ${name}`, length);
  const [paqueteria, guia, otherGuia] = [code('paqueteria', 4), code('guia', 10), code('otherGuia', 10)];
  const [renglones, times] = [drawLines(draw, label), drawTimes(draw, label)];
  const story = noticesOf(orden, tienda);
  const delivered = changed(story.delivered, {
    paqueteria,
    guia,
    entregada: times.entregada,
    recibio: code('recibio', 6),
  });
  return {
    orden,
    tienda,
    renglones,
    paqueteria,
    times,
    guia,
    otherGuia,
    correlacion: code('correlacion', 12).toLowerCase(),
    isDrawn: true,
    created: changed(story.created, {
      creada: times.creada,
      renglones: renglones.map((line) => ({ ...line, descripcion: `Artículo ${line.sku}` })),
    }),
    shipped: changed(story.shipped, {
      paqueteria,
      guia,
      embarcada: times.embarcada,
      renglones: renglones.map(({ renglon, sku, cantidad }) => ({ renglon, sku, cantidad })),
    }),
    delivered,
    // The story's notice is indented and its resend is one line. Here it is the other way round.
    resent: {
      door: delivered.door,
      text: JSON.stringify(Object.fromEntries(Object.entries(fieldsOf(delivered)).reverse()), null, 1),
    },
    contradicted: changed(delivered, { guia: otherGuia }),
  };
}

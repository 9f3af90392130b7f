// The orders of this lesson, and their payments.
import type { Answer } from '../../src/practice/sender.js';
import type { LessonSystem } from '../runner/lesson-system.js';
import type { Environment } from '../runner/lesson.js';
import { drawnOrder } from '../runner/orders.js';

/** What the carrier of lessons/comun/tareas-del-pedido.camel.yaml does with a parcel, which goes by its postcode. */
type Fate = 'served' | 'refused' | 'unanswered';

export interface Sale {
  orden: string;
  sku: string;
  cp: string;
  referencia: string;
  importe: number;
  isDrawn: boolean;
}

/** The story's postcode and a drawn one. Each fate has its own range, so no two can be drawn alike. */
function postcodesOf({ draw }: LessonSystem, fate: Fate): [string, string] {
  const [story, least] = (
    { served: ['06700', 10_000], refused: ['99998', 40_000], unanswered: ['99999', 70_000] } as const
  )[fate];
  return [story, String(draw.integer(`cp ${fate}`, least, least + 19_999))];
}

export function carrierSettings(system: LessonSystem): Environment {
  return {
    CP_SIN_COBERTURA: postcodesOf(system, 'refused').join(','),
    CP_SIN_RESPUESTA: postcodesOf(system, 'unanswered').join(','),
  };
}

/** The story's order, and a drawn one that meets the same fate. */
export function salesOf(system: LessonSystem, orden: string, fate: Fate = 'served'): Sale[] {
  const { draw } = system;
  const [storyCp, drawnCp] = postcodesOf(system, fate);
  return [
    { orden, sku: 'CAFE-250', cp: storyCp, referencia: `REF-${orden}`, importe: 259, isDrawn: false },
    {
      orden: drawnOrder(draw, `beside ${orden}`).orden,
      sku: draw.letters(`sku beside ${orden}`, 6),
      cp: drawnCp,
      referencia: draw.letters(`referencia beside ${orden}`, 10),
      importe: draw.integer(`importe beside ${orden}`, 10, 9999),
      isDrawn: true,
    },
  ];
}

export function place(system: LessonSystem, { orden, sku, cp }: Sale): Promise<Answer> {
  return system.send({ door: '/ordenes', text: JSON.stringify({ orden, sku, cp }) });
}

export function pay(system: LessonSystem, { orden, referencia, importe }: Sale): Promise<Answer> {
  return system.send({ door: '/pagos', text: JSON.stringify({ orden, referencia, importe }) });
}

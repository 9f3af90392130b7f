import { words, type Words } from '../../src/message/words.js';
import type { Text } from '../../src/practice/course/language.js';
import { INTAKE, routerIsUp } from '../runner/common-checks.js';
import type { LessonSystem } from '../runner/lesson-system.js';
import { compare, type Check, type Lesson } from '../runner/lesson.js';
import { drawnOrder } from '../runner/orders.js';
import { Buyer, type Line, type PurchaseOrder } from './buyer.js';

const COFFEE: Line = { sku: 'CAFE-250', cantidad: 2, precio: 129.5, unit: 'EA' };
const FIRST: PurchaseOrder = { orden: '4001', lines: [COFFEE] };

/** Of two lines, so that the segments of a 997's faults are the same in every run. */
function drawnPurchase({ draw }: LessonSystem, label = 'second'): PurchaseOrder {
  const { orden, renglones } = drawnOrder(draw, label);
  return { orden, lines: renglones.slice(0, 2).map((line) => ({ ...line, unit: 'EA' })) };
}

const buyerOf = (system: LessonSystem): Buyer => new Buyer(system);
const firstEnvelopeOf = (system: LessonSystem): string => system.once(buyerOf).envelopeOf(FIRST);

function send(system: LessonSystem, ...orders: PurchaseOrder[]): Promise<string> {
  const buyer = system.once(buyerOf);
  return buyer.send(buyer.envelopeOf(...orders));
}

/** What the API was sent, which is whatever the learner's mapping made. */
type Sent = Partial<Record<'sku' | 'cantidad' | 'precio', unknown>>;

function showOrder(orden: string, lines: Sent[]): string {
  // As JSON, so that a number which was sent as text does not read the same as a number.
  const show = (value: unknown): string => (value === undefined ? '?' : JSON.stringify(value));
  const told = lines.map(({ sku, cantidad, precio }) => `${show(cantidad)} × ${show(sku)} @ ${show(precio)}`);
  return `${orden}: ${told.join(', ')}`;
}

/** Does the work, and gives its 997's verdicts with the orders that the API got meanwhile, as `AK5*A; API: 4001`. */
async function outcomeOf(system: LessonSystem, work: () => Promise<string>): Promise<string> {
  const before = system.sandbox.api.effects().length;
  const verdicts = await work();
  const effects = system.sandbox.api.effects().slice(before);
  return `${verdicts}; API: ${
    effects
      .map(({ pedido }) => pedido)
      .sort()
      .join(', ') || '-'
  }`;
}

const GUIDE_TOO_STRICT: Text = {
  en: 'The guide rejects a good order. AK3 names the segment, and AK4 the position of the element. Require only the price and the unit EA, and forbid nothing (TODO 3 and 4).',
  es: 'La guía rechaza una orden buena. AK3 nombra el segmento, y AK4, la posición del elemento. Exige solo el precio y la unidad EA, y no prohíbas nada (TODO 3 y 4).',
};

const isAnswered: Check = {
  title: {
    en: 'The partner leaves order 4001, and gets a 997 that accepts it',
    es: 'El socio deja la orden 4001, y recibe un 997 que la acepta',
  },
  isPrerequisite: true,
  async run(system) {
    const verdicts = await system.once(buyerOf).send(system.once(firstEnvelopeOf));
    const unanswered = {
      en: 'No 997 came. The bean socio and the line from: edi:socio?sets=850 were given: compare them with inicio/.',
      es: 'No llegó ningún 997. El bean socio y la línea from: edi:socio?sets=850 ya venían hechos: compáralos con inicio/.',
    };
    return compare('AK5*A', verdicts, verdicts === '-' ? unanswered : GUIDE_TOO_STRICT);
  },
};

async function whyNotAtApi(system: LessonSystem, delivered: string[]): Promise<Text> {
  if ((await system.count("edi_documento WHERE estado = 'detenido'")) > 0) {
    return {
      en: 'Your route failed, after the 997 had said yes. It needs orden, momento and canales before direct:receive-moment (TODO 1). The reason is in: ./verifica sql "SELECT motivo FROM edi_documento"',
      es: 'Tu ruta falló, cuando el 997 ya había dicho que sí. Necesita orden, momento y canales antes de direct:receive-moment (TODO 1). El motivo está en: ./verifica sql "SELECT motivo FROM edi_documento"',
    };
  }
  if ((await system.count("edi_documento WHERE estado = 'rechazado'")) > 0) return GUIDE_TOO_STRICT;
  if ((await system.count("operacion WHERE estado = 'rechazada'")) > 0) {
    return {
      en: 'The order was stored, and its channel refused it. cantidad and precio must be numbers, so their names take no quotes on the right of the colon (TODO 2).',
      es: 'La orden se guardó, y su canal la rechazó. cantidad y precio deben ser números, así que sus nombres van sin comillas a la derecha de los dos puntos (TODO 2).',
    };
  }
  if (delivered.length === 0) {
    return {
      en: 'The 997 said yes, and nothing was owed to the API. Set orden, momento and canales, and send the notice to direct:receive-moment (TODO 1).',
      es: 'El 997 dijo que sí, y no quedó nada pendiente para la API. Pon orden, momento y canales, y manda el aviso a direct:receive-moment (TODO 1).',
    };
  }
  if (String(delivered) !== String([FIRST.orden, drawnPurchase(system).orden])) {
    return {
      en: "orden must be the buyer's number for the order, read from each notice. A control number changes when the order is sent again (TODO 1).",
      es: 'orden debe ser el número que el comprador le dio a la orden, leído de cada aviso. Un número de control cambia cuando la orden se manda otra vez (TODO 1).',
    };
  }
  return {
    en: 'Each line needs its own sku, cantidad and precio, from the names that edi explain prints. A ? is a field that is missing, or a name that does not exist (TODO 2).',
    es: 'Cada renglón necesita su propio sku, cantidad y precio, con los nombres que muestra edi explain. Un ? es un campo que falta, o un nombre que no existe (TODO 2).',
  };
}

const reachesTheApi: Check = {
  title: {
    en: 'The API gets 4001 and an order drawn at random, each with its lines',
    es: 'La API recibe la 4001 y una orden sacada al azar, cada una con sus renglones',
  },
  hints: [
    {
      en: 'With no order at the API, see what a door of an earlier lesson does before direct:receive-moment (TODO 1). With a ? in a line, run npx arriero edi explain orden-4001.edi (TODO 2).',
      es: 'Si la API no tiene ninguna orden, mira qué hace una puerta de otra lección antes de direct:receive-moment (TODO 1). Si hay un ? en un renglón, corre npx arriero edi explain orden-4001.edi (TODO 2).',
    },
    {
      en: 'orden is jsonpath: $.orden. In the mapping: "sku": productId, "cantidad": quantity, "precio": unitPrice',
      es: 'orden es jsonpath: $.orden. En el mapeo: "sku": productId, "cantidad": quantity, "precio": unitPrice',
    },
  ],
  async run(system) {
    const second = drawnPurchase(system);
    await send(system, second);
    const effects = system.sandbox.api.effects();
    const saw = effects.map(({ pedido, body }) => showOrder(pedido, body.partidas as Sent[]));
    return compare(
      [FIRST, second].map(({ orden, lines }) => showOrder(orden, lines)).join('; '),
      saw.join('; ') || '-',
      await whyNotAtApi(
        system,
        effects.map(({ pedido }) => pedido),
      ),
    );
  },
};

const NO_997 = words('gets no 997', 'no recibe 997');

function showAnswer(verdicts: string): Words {
  return verdicts === '-' ? NO_997 : words(`gets a 997 with ${verdicts}`, `recibe un 997 con ${verdicts}`);
}

const repeatsAreKnown: Check = {
  title: {
    en: 'The same file again gets no 997; the same orders in a new envelope get one, and are repeats',
    es: 'El mismo archivo otra vez no recibe 997; las mismas órdenes en un sobre nuevo sí, y son repetidos',
  },
  hints: [
    {
      en: 'Only the ledger can know an order in a new envelope, and only by a key that does not change with it. Mend check 3 first (TODO 1).',
      es: 'Solo el ledger puede reconocer una orden en un sobre nuevo, y solo con una llave que no cambie con él. Arregla primero la comprobación 3 (TODO 1).',
    },
    {
      en: 'Set orden with jsonpath: $.orden, and put nothing of the envelope or of the clock in the notice.',
      es: 'Pon orden con jsonpath: $.orden, y no metas en el aviso nada del sobre ni del reloj.',
    },
  ],
  async run(system) {
    const sameFile = await system.once(buyerOf).send(system.once(firstEnvelopeOf));
    const newEnvelope = await send(system, FIRST, drawnPurchase(system));
    const conflicts = await system.count('conflicto');
    const show = (again: Words, anew: Words, orders: number, open: number): Text => ({
      en: `the same file ${again.en}; the new envelope ${anew.en}; orders at the API: ${orders}; conflicts: ${open}`,
      es: `el mismo archivo ${again.es}; el sobre nuevo ${anew.es}; pedidos en la API: ${orders}; conflictos: ${open}`,
    });
    return compare(
      show(NO_997, showAnswer('AK5*A AK5*A'), 2, 0),
      show(showAnswer(sameFile), showAnswer(newEnvelope), system.sandbox.api.effects().length, conflicts),
      conflicts > 0
        ? {
            en: 'Two notices have one key and other content. The mapping must take nothing from the envelope or the clock (TODO 2), and each order needs its own orden (TODO 1).',
            es: 'Dos avisos tienen la misma llave y otro contenido. El mapeo no debe tomar nada del sobre ni del reloj (TODO 2), y cada orden necesita su propio valor en orden (TODO 1).',
          }
        : {
            en: "Each order must go through the ledger, under the buyer's number for it. A control number is new with each envelope (TODO 1).",
            es: 'Cada orden debe pasar por el ledger, con el número que le dio el comprador. El número de control cambia con cada sobre (TODO 1).',
          },
    );
  },
};

/** A drawn order whose last line has the fault. */
function drawnWith(system: LessonSystem, label: string, fault: Partial<Line>): PurchaseOrder {
  const { orden, lines } = drawnPurchase(system, label);
  return {
    orden,
    lines: lines.map((line, index) => (index === lines.length - 1 ? { ...line, ...fault } : line)),
  };
}

const priceIsRequired: Check = {
  title: {
    en: 'Order 4002 and a drawn one lack a price: the 997 rejects them and says where',
    es: 'A la orden 4002 y a una al azar les falta un precio: el 997 las rechaza y dice dónde',
  },
  hints: [
    {
      en: 'The 997 is written from the guide, before your steps run. What name does edi explain give PO104? (TODO 3)',
      es: 'El 997 se escribe con la guía, antes de que corran tus pasos. ¿Qué nombre le da edi explain a PO104? (TODO 3)',
    },
    {
      en: 'In socio-850.guide.yaml, under quantity and indented like it: unitPrice: required',
      es: 'En socio-850.guide.yaml, debajo de quantity y con su misma sangría: unitPrice: required',
    },
  ],
  async run(system) {
    const orders = [
      { orden: '4002', lines: [{ ...COFFEE, precio: null }] },
      drawnWith(system, 'no price', { precio: null }),
    ];
    return compare(
      'AK3*PO1*4 AK4*4 AK5*R AK3*PO1*5 AK4*4 AK5*R; API: -',
      await outcomeOf(system, () => send(system, ...orders)),
      {
        en: "The guide must require PO104, the line's price, and the bean must list that guide. A step of the route cannot change the 997 (TODO 3).",
        es: 'La guía debe exigir PO104, el precio del renglón, y el bean debe nombrar esa guía. Un paso de la ruta no puede cambiar el 997 (TODO 3).',
      },
    );
  },
};

function whyUnitsPass(saw: string): Text {
  const [inCases, withNoUnit, inPieces, inOther] = saw.match(/(?<=AK5\*)\w/g) ?? [];
  if (inPieces === 'R') return GUIDE_TOO_STRICT;
  if (inCases === 'A' || inOther === 'A') {
    return {
      en: 'The guide takes a unit that your notice cannot say. Give PO103 a list of codes, with EA alone (TODO 4).',
      es: 'La guía acepta una unidad que tu aviso no puede expresar. Dale a PO103 una lista de codes, solo con EA (TODO 4).',
    };
  }
  if (withNoUnit === 'A') {
    return {
      en: 'codes judges only a value that is there, so a line with no unit passes. It needs usage: required too (TODO 4).',
      es: 'codes solo juzga un valor que sí viene, así que un renglón sin unidad pasa. Necesita también usage: required (TODO 4).',
    };
  }
  return {
    en: 'The 997 is right, and the good order did not reach the API. Mend check 3 first.',
    es: 'El 997 está bien, y la orden buena no llegó a la API. Arregla primero la comprobación 3.',
  };
}

const onlyPieces: Check = {
  title: {
    en: 'In one file, orders in other units or with none are rejected, and 4005, in pieces, goes on',
    es: 'En un mismo archivo, se rechazan las órdenes en otra unidad o sin unidad, y la 4005, en piezas, sigue',
  },
  hints: [
    {
      en: 'There are two rules: the unit must be there, and it must be EA. What name does edi explain give PO103? (TODO 4)',
      es: 'Son dos reglas: la unidad debe venir, y debe ser EA. ¿Qué nombre le da edi explain a PO103? (TODO 4)',
    },
    {
      en: 'Beside unitPrice: unit: { usage: required, codes: [EA] }',
      es: 'Junto a unitPrice: unit: { usage: required, codes: [EA] }',
    },
  ],
  async run(system) {
    const orders = [
      { orden: '4003', lines: [{ ...COFFEE, unit: 'CA' }] },
      { orden: '4004', lines: [{ ...COFFEE, unit: null }] },
      { orden: '4005', lines: [COFFEE] },
      drawnWith(system, 'other unit', { unit: system.draw.oneOf('unit', ['BX', 'DZ', 'KG', 'PK']) }),
    ];
    // Where each fault is was shown by the check before, and a rule may be written so that it names another element.
    const saw = (await outcomeOf(system, () => send(system, ...orders))).replace(/AK[34]\S+ /g, '');
    return compare('AK5*R AK5*R AK5*A AK5*R; API: 4005', saw, whyUnitsPass(saw));
  },
};

const extrasPass: Check = {
  title: {
    en: 'Order 4006 and a drawn one bring segments that you do not read, and are accepted',
    es: 'La orden 4006 y una al azar traen segmentos que no lees, y se aceptan',
  },
  async run(system) {
    const orders = [{ orden: '4006', lines: [COFFEE] }, drawnPurchase(system, 'extras')];
    const verdicts = await send(system, ...orders.map((order) => ({ ...order, hasExtras: true })));
    return compare('AK5*A AK5*A', verdicts, GUIDE_TOO_STRICT);
  },
};

export const lesson: Lesson = {
  title: { en: 'Lesson 25: the partner writes first', es: 'Lección 25: el socio escribe primero' },
  shared: [...INTAKE, 'routes/ledger.camel.yaml', 'routes/channels/api.camel.yaml'],
  destinations: ['api', 'partner'],
  checks: [
    routerIsUp(['ordenes-del-socio', 'channel-api'], {
      en: 'The router starts with your route, your mapping and your guide',
      es: 'El router arranca con tu ruta, tu mapeo y tu guía',
    }),
    isAnswered,
    reachesTheApi,
    repeatsAreKnown,
    priceIsRequired,
    onlyPieces,
    extrasPass,
  ],
  promises: {
    redAtStart: [3, 4, 5, 6],
    breakages: [
      {
        file: 'socio-850.guide.yaml',
        from: 'parties: required',
        to: 'parties: required\n  references: forbidden',
        red: [7],
      },
    ],
    printed: [
      /PO104 unitPrice: 129\.5/,
      /101 +\| repetido +\| *\n/,
      /\| aceptado +\| P/,
      /4002 +\| rechazado +\|.*PO104/,
      /BEG\*00\*SA\*4002[^]*! PO104/,
      /set 7 +\| .*"CA"[^]*set 7 is now pendiente/,
    ],
  },
};

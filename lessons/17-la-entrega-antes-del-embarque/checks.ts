import type { Notice } from '../../src/practice/notices.js';
import { API_AND_ERP, atApi, atErp, sendInTurn, statesOn } from '../runner/api-and-erp.js';
import { DOOR_IDS, INTAKE, routerIsUp } from '../runner/common-checks.js';
import type { Text } from '../../src/practice/course/language.js';
import { compare, type Check, type Lesson } from '../runner/lesson.js';
import { eachOrder } from '../runner/each-order.js';
import { drawnOrder, storyOrder, type Order } from '../runner/orders.js';
import type { LessonSystem } from '../runner/lesson-system.js';

const FIVE_MINUTES_MS = 300_000;

/** The story's order of that number, and a drawn one that meets the same fate. */
function ordersLike({ draw }: LessonSystem, orden: string): Order[] {
  return [storyOrder(orden), drawnOrder(draw, `like ${orden}`)];
}

/** The bank's notice of a payment made five minutes after one of the order's moments. */
function paymentAfter(momento: keyof Order['times'], { orden, times, renglones }: Order): Notice {
  // It is written in the same zone as the other notices, as the sample in the learner's file is.
  const [clock, zone] = [times[momento].slice(0, 19), times[momento].slice(19)];
  const pagada = new Date(Date.parse(`${clock}Z`) + FIVE_MINUTES_MS).toISOString().slice(0, 19) + zone;
  const importe = renglones.reduce((sum, { cantidad, precio }) => sum + cantidad * precio, 0);
  return { door: '/pagos', text: JSON.stringify({ orden, importe, pagada }) };
}

/** A payment that was turned away explains whatever else is missing. */
function unlessRefused(statuses: string, cause: Text): Text {
  if (/^(202 ?)+$/.test(statuses)) return cause;
  return {
    en: 'The payment was turned away. moments must name pagada (TODO 2), and ocurrido must be a time that the notice has (TODO 3).',
    es: 'El pago no fue aceptado. moments debe nombrar a pagada (TODO 2), y ocurrido debe ser una hora que venga en el aviso (TODO 3).',
  };
}

const earlyDeliveriesAreTaken: Check = {
  title: {
    en: 'Orders 4001 and 4002 get 202, and so do their deliveries, with no shipment yet',
    es: 'Las órdenes 4001 y 4002 reciben 202, y también sus entregas, aún sin embarque',
  },
  isPrerequisite: true,
  run: (system) =>
    eachOrder([storyOrder('4002'), ...ordersLike(system, '4001')], async ({ orden, created, delivered }) => {
      const first = await sendInTurn(system, created);
      await system.settle();
      const before = atApi(system, orden);
      const second = await sendInTurn(system, delivered);
      await system.settle();
      return compare('202; API: creado; 202', `${first}; API: ${before}; ${second}`, {
        en: 'moments must spell creada, embarcada and entregada just so, and creada waits for nothing (TODO 1).',
        es: 'En moments, creada, embarcada y entregada se escriben tal cual, y creada no espera a nadie (TODO 1).',
      });
    }),
};

const deliveryIsParked: Check = {
  title: {
    en: "4001's delivery is parked, and no destination has heard of it",
    es: 'La entrega de la 4001 está estacionada, y ningún destino sabe de ella',
  },
  hints: [
    {
      en: 'The ledger cannot guess that a shipment is missing. Where would you tell it which moments an order has? (TODO 1)',
      es: 'El ledger no puede adivinar que falta un embarque. ¿Dónde le dirías qué momentos tiene una orden? (TODO 1)',
    },
    {
      en: 'In secuencia.camel.yaml, indented like orderPattern: moments: [creada, embarcada, entregada]',
      es: 'En secuencia.camel.yaml, con la sangría de orderPattern: moments: [creada, embarcada, entregada]',
    },
  ],
  run: (system) =>
    eachOrder(ordersLike(system, '4001'), async ({ orden }) => {
      const states = await statesOn(system, 'api', orden);
      return compare(
        'creada: aceptada, entregada: estacionada; API: creado; ERP: creada',
        `${states}; API: ${atApi(system, orden)}; ERP: ${await atErp(system, orden)}`,
        {
          en: 'Nothing in moments says that entregada must follow embarcada, so it left at once (TODO 1).',
          es: 'Nada en moments dice que entregada debe seguir a embarcada, así que salió de inmediato (TODO 1).',
        },
      );
    }),
};

const shipmentReleasesIt: Check = {
  title: {
    en: "4001's shipment releases its delivery, in sequence, and 4002 still waits",
    es: 'El embarque de la 4001 libera su entrega, en secuencia, y la 4002 sigue esperando',
  },
  hints: [
    {
      en: 'A delivery that has left cannot be called back. Make check 3 green first.',
      es: 'Una entrega que ya salió no se puede regresar. Primero pon en verde la comprobación 3.',
    },
    {
      en: 'If it never leaves, see what it waits for: entregada follows embarcada, and embarcada only creada.',
      es: 'Si nunca sale, mira a quién espera: entregada sigue a embarcada, y embarcada solo a creada.',
    },
  ],
  run: (system) =>
    eachOrder(ordersLike(system, '4001'), async ({ orden, shipped }) => {
      const status = await sendInTurn(system, shipped);
      await system.settle();
      const hasLeft = atApi(system, orden).includes('entregado');
      return compare(
        '202; API: creado, embarcado, entregado; ERP: creada, embarcada, entregada; 4002: creado',
        `${status}; API: ${atApi(system, orden)}; ERP: ${await atErp(system, orden)}; 4002: ${atApi(system, '4002')}`,
        hasLeft
          ? {
              en: 'The delivery went first, and the ERP then took the shipment for old news. entregada must follow embarcada (TODO 1).',
              es: 'La entrega se fue primero, y al ERP el embarque ya le pareció noticia vieja. entregada debe seguir a embarcada (TODO 1).',
            }
          : {
              en: 'The shipment is not in moments, or it or the delivery waits for a payment that has not come (TODO 2).',
              es: 'El embarque no está en moments, o él o la entrega esperan un pago que no ha llegado (TODO 2).',
            },
      );
    }),
};

const paidOnDelivery: Check = {
  title: {
    en: '4003 is paid on delivery: its shipment does not wait for the payment',
    es: 'La 4003 se paga contra entrega: su embarque no espera al pago',
  },
  hints: [
    {
      en: 'In a list, each moment waits for all those before it. May anything wait for pagada? (TODO 2)',
      es: 'En una lista, cada momento espera a todos los anteriores. ¿Puede algo esperar a pagada? (TODO 2)',
    },
    {
      en: "In the map, pagada has a line of its own and is in nobody's brackets.",
      es: 'En el mapa, pagada tiene su propia línea y no aparece en los corchetes de nadie.',
    },
  ],
  run: (system) =>
    eachOrder(ordersLike(system, '4003'), async (order) => {
      const { orden, created, shipped, delivered } = order;
      await sendInTurn(system, created, shipped, delivered);
      await system.settle();
      const unpaid = atApi(system, orden);
      const status = await sendInTurn(system, paymentAfter('entregada', order));
      await system.settle();
      const show = (before: string, answer: string, last: string): Text => ({
        en: `API: ${before}; the payment gets ${answer}; the API's last is ${last}`,
        es: `API: ${before}; el pago recibe ${answer}; lo último en la API es ${last}`,
      });
      return compare(
        show('creado, embarcado, entregado', '202', 'pagado'),
        show(unpaid, status, atApi(system, orden).replace(/.* /, '')),
        unlessRefused(status, {
          en: 'Something waits for pagada, and this customer pays last (TODO 2).',
          es: 'Algo espera a pagada, y este cliente paga al final (TODO 2).',
        }),
      );
    }),
};

const paidAtCheckout: Check = {
  title: {
    en: '4004 is paid at checkout: its payment does not wait for a shipment',
    es: 'La 4004 se paga al comprar: su pago no espera al embarque',
  },
  hints: [
    {
      en: 'What is the one thing that a destination must have before it can take a payment? (TODO 2)',
      es: '¿Qué es lo único que un destino debe tener antes de recibir un pago? (TODO 2)',
    },
    { en: 'In the map: pagada: [creada]', es: 'En el mapa: pagada: [creada]' },
  ],
  run: (system) =>
    eachOrder(ordersLike(system, '4004'), async (order) => {
      const statuses = await sendInTurn(system, order.created, paymentAfter('creada', order));
      await system.settle();
      return compare(
        '202 202; API: creado, pagado',
        `${statuses}; API: ${atApi(system, order.orden)}`,
        unlessRefused(statuses, {
          en: 'pagada waits for a shipment. At the end of a list it waits for everything: use the map (TODO 2).',
          es: 'pagada espera al embarque. Al final de una lista espera a todos: usa el mapa (TODO 2).',
        }),
      );
    }),
};

const backwards: Check = {
  title: {
    en: '4005 arrives backwards, and leaves as it happened',
    es: 'La 4005 llega al revés, y sale como sucedió',
  },
  hints: [
    {
      en: 'Once the order is through, the payment and the shipment are both free. How would the ledger know which happened first? (TODO 3)',
      es: 'Cuando pasa la orden, el pago y el embarque quedan libres. ¿Cómo sabría el ledger cuál sucedió primero? (TODO 3)',
    },
    {
      en: 'In pagos.camel.yaml, before the to: step: - setVariable: { name: ocurrido, jsonpath: $.pagada }',
      es: 'En pagos.camel.yaml, antes del paso to: - setVariable: { name: ocurrido, jsonpath: $.pagada }',
    },
  ],
  run: (system) =>
    eachOrder(ordersLike(system, '4005'), async (order) => {
      const { orden, created, shipped, delivered, isDrawn } = order;
      // The drawn order is paid on its way, so neither an early time nor a late one can stand in for the payment's.
      const payment = paymentAfter(isDrawn ? 'embarcada' : 'creada', order);
      const statuses = await sendInTurn(system, delivered, shipped, payment, created);
      await system.settle();
      const paidOnItsWay = {
        en: "This order was paid between its shipment and its delivery. ocurrido must be the notice's own pagada (TODO 3).",
        es: 'Esta orden se pagó entre su embarque y su entrega. ocurrido debe ser el campo pagada del propio aviso (TODO 3).',
      };
      const paidFirst = {
        en: 'The payment happened at 09:05 and the shipment at 15:00. With no ocurrido, the payment counts from when it arrived (TODO 3). Or it waits for the shipment (TODO 2).',
        es: 'El pago fue a las 09:05 y el embarque a las 15:00. Sin ocurrido, el pago cuenta desde que llegó (TODO 3). O está esperando al embarque (TODO 2).',
      };
      return compare(
        `202 202 202 202; API: creado, ${isDrawn ? 'embarcado, pagado' : 'pagado, embarcado'}, entregado`,
        `${statuses}; API: ${atApi(system, orden)}`,
        unlessRefused(statuses, isDrawn ? paidOnItsWay : paidFirst),
      );
    }),
};

const eachChannelWaitsAlone: Check = {
  title: {
    en: 'The API refuses order 4006: the rest waits there, and the ERP goes on',
    es: 'La API rechaza la orden 4006: ahí lo demás espera, y el ERP sigue',
  },
  hints: [
    {
      en: 'The API does not have this order. Which moments make no sense without it? (TODO 2)',
      es: 'La API no tiene esta orden. ¿Qué momentos no tienen sentido sin ella? (TODO 2)',
    },
    {
      en: 'Both embarcada and pagada have [creada] in the map.',
      es: 'En el mapa, tanto embarcada como pagada llevan [creada].',
    },
  ],
  run: (system) =>
    eachOrder(ordersLike(system, '4006'), async (order) => {
      const { api } = system.sandbox;
      const { orden, created, shipped } = order;
      api.fault = ({ key }) => (key === `orden-${orden}-creada` ? { status: 422 } : undefined);
      const statuses = await sendInTurn(system, created, paymentAfter('creada', order), shipped);
      await system.settle();
      api.fault = undefined;
      return compare(
        '202 202 202; api: creada: rechazada, pagada: estacionada, embarcada: estacionada; ERP: creada, embarcada',
        `${statuses}; api: ${await statesOn(system, 'api', orden)}; ERP: ${await atErp(system, orden)}`,
        unlessRefused(statuses, {
          en: 'embarcada and pagada must each follow creada, and nothing else (TODO 2).',
          es: 'embarcada y pagada deben seguir a creada, y a nadie más (TODO 2).',
        }),
      );
    }),
};

export const lesson: Lesson = {
  ...API_AND_ERP,
  title: {
    en: 'Lesson 17: the delivery before the shipment',
    es: 'Lección 17: la entrega antes del embarque',
  },
  shared: [...API_AND_ERP.shared, ...INTAKE, 'lessons/comun/pagos/mappings'],
  checks: [
    routerIsUp([...DOOR_IDS, 'puerta-pagos', 'channel-api', 'channel-erp']),
    earlyDeliveriesAreTaken,
    deliveryIsParked,
    shipmentReleasesIt,
    paidOnDelivery,
    paidAtCheckout,
    backwards,
    eachChannelWaitsAlone,
  ],
  promises: {
    redAtStart: [3, 4, 7, 8],
    breakages: [
      {
        file: 'secuencia.camel.yaml',
        from: 'entregada: [embarcada]',
        to: 'entregada: [creada]',
        red: [3, 4],
      },
    ],
    printed: [
      /4002 +\| entregada +\| erp +\| estacionada/,
      /creada +\| +4 +\| +1 *\n *pagada +\| +3 +\| +2/,
      /WMS-77/,
    ],
  },
};

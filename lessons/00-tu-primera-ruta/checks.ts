import { isList, isMap } from '../../src/message/values.js';
import { changed } from '../../src/practice/notices.js';
import { logged, routerIsUp, showAnswers } from '../runner/common-checks.js';
import type { Reply } from '../runner/http-request.js';
import { errorIn } from '../runner/diagnosis.js';
import { translate, type Text } from '../../src/practice/course/language.js';
import type { LessonSystem } from '../runner/lesson-system.js';
import { compare, type Check, type Lesson } from '../runner/lesson.js';
import { eachOrder } from '../runner/each-order.js';
import { drawnOrder, storyOrder, type Line, type Order } from '../runner/orders.js';

const SHOWN_LENGTH = 60;
const COFFEE = { renglon: 1, sku: 'CAFE-250', cantidad: 2, precio: 129.5 };
const MUGS = { renglon: 2, sku: 'TAZA-01', cantidad: 3, precio: 80 };

/** An order that the shop has posted, with what came of it. */
interface Posted extends Order {
  reply: Reply;
  /** Each call that the API took meanwhile, such as `POST /pedidos 201 compra-4001`. */
  calls: { status: number; shown: string }[];
}

/** It changes with each run, so only the placeholder can know it. No other order has a store in this range. */
function testStoreOf({ draw }: LessonSystem): string {
  return `T-${draw.integer('test store', 100, 499)}`;
}

function withLines(order: Order, renglones: Line[]): Order {
  return { ...order, renglones, created: changed(order.created, { renglones }) };
}

async function post(system: LessonSystem, order: Order): Promise<Posted> {
  const { api } = system.sandbox;
  const [{ door, text }, before] = [order.created, api.calls().length];
  const reply = await system.router.request(door, {
    body: text,
    headers: { 'X-Correlation-Id': order.correlacion },
  });
  const calls = api
    .calls()
    .slice(before)
    .map(({ method, path, status, correlation }) => ({
      status,
      shown: `${method} ${path} ${status} ${correlation ?? '-'}`,
    }));
  return { ...order, reply, calls };
}

// The first has a single line, which JSONata does not keep a list.
async function goodOrders(system: LessonSystem): Promise<Posted[]> {
  const { draw } = system;
  return [
    await post(system, withLines(storyOrder('4001'), [COFFEE])),
    await post(system, withLines(storyOrder('4002', 'T-777'), [COFFEE, MUGS])),
    await post(system, drawnOrder(draw, 'second', `T-${draw.integer('store', 800, 999)}`)),
  ];
}

/** These fields of a JSON object, in this order, whatever else it has. */
function fieldsOf(value: unknown, ...names: string[]): Record<string, unknown> {
  return Object.fromEntries(names.map((name) => [name, isMap(value) ? value[name] : undefined]));
}

/** A reply with no `resultado` is some other body, such as the order or the API's answer: its start tells which. */
function showReply({ status, text }: Reply): string {
  // The body of a failure says only that there was one, and in English.
  if (status >= 500) return String(status);
  try {
    const body: unknown = JSON.parse(text);
    const reply = fieldsOf(body, 'orden', 'resultado');
    const shown = JSON.stringify(reply.resultado === undefined ? body : reply);
    return `${status} ${shown.length > SHOWN_LENGTH ? `${shown.slice(0, SHOWN_LENGTH)}…` : shown}`;
  } catch {
    return `${status} ${text}`;
  }
}

const ordersAreLogged: Check = {
  title: { en: 'The log names each order and its store', es: 'La bitácora nombra cada orden y su tienda' },
  hints: [
    {
      en: 'The step that sets orden is your model: copy it, at the same indentation, and change two words (TODO 1).',
      es: 'El paso que pone orden es tu modelo: cópialo, con la misma sangría, y cambia dos palabras (TODO 1).',
    },
    {
      en: 'After setting tienda from $.tienda: - log: Orden ${variable.orden} de ${variable.tienda}',
      es: 'Después de poner tienda con $.tienda: - log: Orden ${variable.orden} de ${variable.tienda}',
    },
  ],
  async run(system) {
    const cause = {
      en: 'The log step is missing, or comes before the variable tienda is set. A variable that is not set reads as nothing (TODO 1).',
      es: 'Falta el paso log, o va antes de poner la variable tienda. Una variable sin valor se lee como vacía (TODO 1).',
    };
    return eachOrder(await system.once(goodOrders), ({ orden, tienda }) =>
      logged(system, `Orden ${orden} de ${tienda}`, cause, / INFO Orden /i),
    );
  },
};

function whyWrongReply({ status, text }: Reply, log: string[]): Text {
  if (status >= 400) {
    // The orders were sent during check 2, so the runner shows no log line under this one.
    const error = errorIn(log)?.log ?? text;
    return {
      en: `A step failed, so the route never got to its reply: ${translate(error, 'en')}`,
      es: `Falló un paso, así que la ruta no llegó a su respuesta: ${translate(error, 'es')}`,
    };
  }
  if (text.includes('${')) {
    return {
      en: 'constant: leaves ${…} as it is. Only simple: fills it in (TODO 2).',
      es: 'constant: deja ${…} tal cual. Solo simple: lo llena (TODO 2).',
    };
  }
  return {
    en: 'The reply is the last body, with the status in the header CamelHttpResponseCode. Set both after the call, which replaces them (TODO 2).',
    es: 'La respuesta es el último cuerpo, con el código en el encabezado CamelHttpResponseCode. Pon los dos después de la llamada, que los sustituye (TODO 2).',
  };
}

const shopIsAnswered: Check = {
  title: {
    en: 'The shop gets 201, with its order number',
    es: 'La tienda recibe 201, con su número de orden',
  },
  hints: [
    {
      en: 'Two steps: a setHeader for the status, and a setBody. Which needs constant:, and which simple:? (TODO 2)',
      es: 'Son dos pasos: un setHeader para el código y un setBody. ¿Cuál lleva constant: y cuál simple:? (TODO 2)',
    },
    {
      en: `The body is simple: '{"orden":"\${variable.orden}","resultado":"creada"}', with the single quotes.`,
      es: `El cuerpo es simple: '{"orden":"\${variable.orden}","resultado":"creada"}', con las comillas sencillas.`,
    },
  ],
  async run(system) {
    return eachOrder(await system.once(goodOrders), ({ orden, reply }) =>
      compare(
        `201 {"orden":"${orden}","resultado":"creada"}`,
        showReply(reply),
        whyWrongReply(reply, system.log),
      ),
    );
  },
};

function whyWrongCalls(statuses: number[]): Text {
  if (statuses.length === 0) {
    return {
      en: 'The API took no call. The door needs "to: direct:crear-pedido"; a 401 under check 3 means that Authorization is wrong (TODO 3).',
      es: 'La API no atendió ninguna llamada. A la puerta le falta "to: direct:crear-pedido"; un 401 en la comprobación 3 quiere decir que Authorization está mal (TODO 3).',
    };
  }
  if (statuses.includes(400)) {
    return {
      en: 'The API wants JSON text with pedido and partidas. Map before the call, with outputType=JsonString (TODO 3), and keep the [ ] around partidas (TODO 4).',
      es: 'La API pide texto JSON con pedido y partidas. Transforma antes de llamar, con outputType=JsonString (TODO 3), y deja los [ ] de partidas (TODO 4).',
    };
  }
  return {
    en: 'Call /pedidos once, after setting X-Correlation-Id to the variable correlacion, with simple: (TODO 3).',
    es: 'Llama a /pedidos una vez, después de poner en X-Correlation-Id la variable correlacion, con simple: (TODO 3).',
  };
}

const apiIsCalled: Check = {
  title: {
    en: 'The API takes each order once, with its X-Correlation-Id',
    es: 'La API recibe cada orden una vez, con su X-Correlation-Id',
  },
  hints: [
    {
      en: 'A direct: route runs only when another calls it. Did you write both the route and the call? (TODO 3)',
      es: 'Una ruta direct: solo corre cuando otra la llama. ¿Escribiste la ruta y también la llamada? (TODO 3)',
    },
    {
      en: "In the door: - to: direct:crear-pedido. Before the API's step: - setHeader: { name: X-Correlation-Id, simple: '${variable.correlacion}' }",
      es: "En la puerta: - to: direct:crear-pedido. Antes del paso de la API: - setHeader: { name: X-Correlation-Id, simple: '${variable.correlacion}' }",
    },
  ],
  async run(system) {
    return eachOrder(await system.once(goodOrders), ({ correlacion, calls }) =>
      compare(
        `POST /pedidos 201 ${correlacion}`,
        calls.map(({ shown }) => shown).join(', ') || '-',
        whyWrongCalls(calls.map(({ status }) => status)),
      ),
    );
  },
};

function showOrder(body: unknown): string {
  const order = fieldsOf(body, 'pedido', 'tienda', 'partidas', 'total');
  const lines = isList(order.partidas) ? order.partidas : [];
  return JSON.stringify({ ...order, partidas: lines.map((line) => fieldsOf(line, 'sku', 'cantidad')) });
}

const ordersAreMapped: Check = {
  title: {
    en: 'The API has the store, the lines and the total',
    es: 'La API tiene la tienda, las partidas y el total',
  },
  hints: [
    {
      en: 'On the left of each colon goes the name that the API wants, in quotes. On the right, with none, the name that the shop used (TODO 4).',
      es: 'A la izquierda de los dos puntos va el nombre que pide la API, entre comillas. A la derecha, sin ellas, el que usó la tienda (TODO 4).',
    },
    {
      en: '"partidas": [renglones.{ "sku": sku, "cantidad": cantidad }], "total": $sum(renglones.(cantidad * precio))',
      es: '"partidas": [renglones.{ "sku": sku, "cantidad": cantidad }], "total": $sum(renglones.(cantidad * precio))',
    },
  ],
  async run(system) {
    const cause = {
      en: 'Check 4 comes first. After it, this is pedido.jsonata: a name that the order does not have gives no error, only a missing field (TODO 4).',
      es: 'Primero va la comprobación 4. Después, esto es pedido.jsonata: un nombre que la orden no trae no da error, solo un campo de menos (TODO 4).',
    };
    return eachOrder(await system.once(goodOrders), ({ orden, tienda, renglones }) => {
      const total = renglones.reduce((sum, { cantidad, precio }) => sum + cantidad * precio, 0);
      const effect = system.sandbox.api.effects().find(({ pedido }) => pedido === orden);
      const expected = showOrder({ pedido: orden, tienda, partidas: renglones, total });
      return compare(expected, effect ? showOrder(effect.body) : '-', cause);
    });
  },
};

const testStoreIsSpared: Check = {
  title: {
    en: "The test store's order gets 200, and stays away from the API",
    es: 'La orden de la tienda de prueba recibe 200 y no llega a la API',
  },
  hints: [
    {
      en: 'Steps after a choice run for every order. So where must the call and the 201 go? (TODO 5)',
      es: 'Los pasos que siguen a un choice corren para todas las órdenes. Entonces, ¿dónde van la llamada y el 201? (TODO 5)',
    },
    {
      en: "The condition is ${variable.tienda} == '{{env:TIENDA_DE_PRUEBA}}'. Under it goes the reply ignorada; under otherwise, the call and the 201.",
      es: "La condición es ${variable.tienda} == '{{env:TIENDA_DE_PRUEBA}}'. Debajo va la respuesta ignorada; bajo otherwise, la llamada y el 201.",
    },
  ],
  run(system) {
    const store = testStoreOf(system);
    const orders = [storyOrder('4003', store), drawnOrder(system.draw, 'from the test store', store)];
    return eachOrder(orders, async (order) => {
      const { reply, calls } = await post(system, order);
      return compare(
        `200 {"orden":"${order.orden}","resultado":"ignorada"}; API: 0 × POST`,
        `${showReply(reply)}; API: ${calls.length} × POST`,
        {
          en: `The choice is missing, its condition never holds, or the call and the 201 are still outside it. The test store is ${store} only in this run, so the condition needs the placeholder (TODO 5).`,
          es: `Falta el choice, su condición nunca se cumple, o la llamada y el 201 siguen fuera de él. La tienda de prueba es ${store} solo en esta corrida, así que la condición necesita el marcador (TODO 5).`,
        },
      );
    });
  },
};

const badOrderIsRefused: Check = {
  title: { en: 'An order with no lines gets 422', es: 'Una orden sin renglones recibe 422' },
  run: (system) =>
    eachOrder([storyOrder('4004'), drawnOrder(system.draw, 'with no lines')], async (order) => {
      const { reply, calls } = await post(system, withLines(order, []));
      return compare('422; API: 0 × POST', `${showAnswers(reply)}; API: ${calls.length} × POST`, {
        en: 'The json-validator step must stay, and stay first.',
        es: 'El paso json-validator debe quedarse, y en primer lugar.',
      });
    }),
};

const tokenStaysInside: Check = {
  title: { en: "No reply gives away the API's token", es: 'Ninguna respuesta revela el token de la API' },
  async run(system) {
    const token = system.router.environment.API_TOKEN ?? '';
    const parts = (await system.once(goodOrders)).flatMap(({ reply: { headers, text } }) =>
      Object.entries({ ...headers, body: text }),
    );
    const [leak] = parts.find(([, value]) => value.includes(token)) ?? [];
    if (leak === undefined) return undefined;
    return {
      expected: { en: 'a reply with no token', es: 'una respuesta sin el token' },
      saw: `${leak}: … API_TOKEN`,
      cause: {
        en: "Headers stay on the message after a call, and the door sends them back. Add removeHeaders: '*' after the call (TODO 3).",
        es: "Los encabezados siguen en el mensaje después de una llamada, y la puerta los devuelve. Agrega removeHeaders: '*' después de la llamada (TODO 3).",
      },
    };
  },
};

export const lesson: Lesson = {
  title: { en: 'Lesson 00: your first route', es: 'Lección 00: tu primera ruta' },
  shared: [],
  destinations: ['api'],
  prepare: (system) => Promise.resolve({ TIENDA_DE_PRUEBA: testStoreOf(system) }),
  checks: [
    routerIsUp(['puerta-ordenes']),
    ordersAreLogged,
    shopIsAnswered,
    apiIsCalled,
    ordersAreMapped,
    testStoreIsSpared,
    badOrderIsRefused,
    tokenStaysInside,
  ],
  promises: {
    redAtStart: [2, 3, 4, 5, 6],
    breakages: [
      { file: 'ordenes.camel.yaml', from: "- removeHeaders: '*'", to: "# - removeHeaders: '*'", red: [8] },
    ],
    printed: [/guardadas.*\n.*\n +0\b/, /"orden":"4005","resultado":"creada"/, /422.*\n.*renglones/],
    failingCommands: ['"4006"'],
  },
};

import type { Notice } from '../../src/practice/notices.js';
import { API_AND_ERP, atApi, atErp, sendInTurn, statesOn } from '../runner/api-and-erp.js';
import { DOOR_IDS, INTAKE, routerIsUp } from '../runner/common-checks.js';
import type { Text } from '../../src/practice/course/language.js';
import type { LessonSystem } from '../runner/lesson-system.js';
import { compare, type Check, type Lesson } from '../runner/lesson.js';
import { eachOrder } from '../runner/each-order.js';
import { drawnOrder, storyOrder, type Order } from '../runner/orders.js';
import { faultsOf } from './faults.js';

const OUTAGE_CALLS = 4;
const MOST_ATTEMPTS = 8;
// Three times the timeout that the text asks for. Only a route that never gives up waits this long.
const SILENCE_MS = 3_000;
const ALL_ACCEPTED = 'creada: aceptada, embarcada: aceptada, entregada: aceptada';

/** The story's order, and one drawn for the same check. They are played at once, so the second costs no time. */
function pairOf({ draw }: LessonSystem, orden: string): Order[] {
  return [storyOrder(orden), drawnOrder(draw, `beside ${orden}`)];
}

/** The story's order always meets a 503. */
function outageStatusOf({ draw }: LessonSystem, { orden, isDrawn }: Order): number {
  return isDrawn ? draw.oneOf(`outage of ${orden}`, [500, 502, 504]) : 503;
}

/** Sends, and stays for the attempts, unless the learner's waits or their number would take too long. */
async function play(system: LessonSystem, orden: string, ...notices: Notice[]): Promise<void> {
  await sendInTurn(system, ...notices);
  await system.settle(
    `orden = '${orden}' AND intentos <= ${MOST_ATTEMPTS} AND (estado = 'enviando' OR vence < now() + interval '1 s')`,
  );
  system.once(faultsOf).end(orden);
}

async function storyOf(system: LessonSystem, orden: string): Promise<string> {
  return `${await statesOn(system, 'api', orden)}; API: ${atApi(system, orden)}`;
}

const SWALLOWED: Text = {
  en: 'The API said no, but the route ended with no error, which the ledger takes for aceptada (TODO 1).',
  es: 'La API dijo que no, pero la ruta terminó sin error, y para el ledger eso es aceptada (TODO 1).',
};

/** The cause that the state of the order's first moment points to. */
function whyEnded(story: string, otherwise: Text): Text {
  if (/^creada: (pendiente|enviando)/.test(story)) {
    return {
      en: `It is still being retried. Keep each wait under a second, and make at most ${MOST_ATTEMPTS} attempts (TODO 2).`,
      es: `Se sigue reintentando. Deja cada espera en menos de un segundo, y haz ${MOST_ATTEMPTS} intentos como máximo (TODO 2).`,
    };
  }
  return story.startsWith('creada: aceptada') && !story.includes('API: creado') ? SWALLOWED : otherwise;
}

const TIMEOUT_TOO_SHORT: Text = {
  en: 'The attempts ran out of time before the API could answer. Write timeout with its unit, 1s: a bare number is milliseconds (TODO 4).',
  es: 'A los intentos se les acabó el tiempo antes de que la API pudiera contestar. Escribe timeout con su unidad, 1s: un número solo son milisegundos (TODO 4).',
};

const CALL_OR_KEY: Text = {
  en: 'The route must prepare the call and make it. The API refuses a key that it knows with other content, so each moment of each order needs its own (TODO 3).',
  es: 'La ruta debe preparar la llamada y hacerla. La API rechaza una llave que ya conoce con otro contenido, así que cada momento de cada orden necesita la suya (TODO 3).',
};

const KEY_IS_LITERAL: Text = {
  en: 'Every call has the same key, with its ${…} unread. constant: takes text as it is, and simple: fills in variables (TODO 3).',
  es: 'Todas las llamadas llevan la misma llave, con su ${…} sin leer. constant: toma el texto tal cual, y simple: sustituye las variables (TODO 3).',
};

async function whyBadDay(system: LessonSystem): Promise<Text> {
  if ((await system.count(`intento WHERE respuesta LIKE 'No outcome within%'`)) > 0) return TIMEOUT_TOO_SHORT;
  return system.sandbox.api.calls().some(({ key }) => key?.includes('${')) ? KEY_IS_LITERAL : CALL_OR_KEY;
}

const goodDay: Check = {
  title: {
    en: 'On a good day, the API gets the three moments of 4001',
    es: 'En un buen día, la API recibe los tres momentos de la 4001',
  },
  isPrerequisite: true,
  hints: [
    {
      en: 'See what the API said: ./verifica sql "SELECT desenlace, respuesta FROM intento"',
      es: 'Mira qué dijo la API: ./verifica sql "SELECT desenlace, respuesta FROM intento"',
    },
  ],
  run: (system) =>
    eachOrder(pairOf(system, '4001'), async ({ orden, created, shipped, delivered }) => {
      await play(system, orden, created, shipped, delivered);
      const story = await storyOf(system, orden);
      return compare(`${ALL_ACCEPTED}; API: creado, embarcado, entregado`, story, await whyBadDay(system));
    }),
};

const rejection: Check = {
  title: {
    en: 'The API answers 422 to 4002: it is rechazada, and its shipment is parked',
    es: 'La API contesta 422 a la 4002: queda rechazada, y su embarque estacionado',
  },
  hints: [
    {
      en: 'The ledger learns of a failure only if the route fails. Does a 422 fail yours? (TODO 1)',
      es: 'El ledger solo se entera de una falla si la ruta falla. ¿Un 422 hace fallar la tuya? (TODO 1)',
    },
    {
      en: 'Remove throwExceptionOnFailure: false, and the parameters: line above it.',
      es: 'Quita throwExceptionOnFailure: false, y la línea parameters: que tiene arriba.',
    },
  ],
  async run(system) {
    const orders = pairOf(system, '4002');
    await Promise.all(
      orders.map(({ orden, created, shipped, isDrawn }) => {
        system.once(faultsOf).upset(orden, 'creado', Infinity, () => ({ status: isDrawn ? 400 : 422 }));
        return play(system, orden, created, shipped);
      }),
    );
    return eachOrder(orders, async ({ orden }) => {
      const story = await storyOf(system, orden);
      return compare(
        'creada: rechazada, embarcada: estacionada; API: -',
        story,
        whyEnded(story, {
          en: "A 400 or a 422 was retried. Let the call's own error end the route, with no doCatch and no desenlace (TODO 1).",
          es: 'Se reintentó un 400 o un 422. Deja que el error de la llamada termine la ruta, sin doCatch ni desenlace (TODO 1).',
        }),
      );
    });
  },
};

const OUTAGE_IS_REJECTED: Text = {
  en: "A 5xx was taken for a rejection, so it was never retried. Set no desenlace, and let the call's own error end the route (TODO 1).",
  es: 'Un 5xx se tomó por un rechazo, y nunca se reintentó. No pongas desenlace, y deja que el error de la llamada termine la ruta (TODO 1).',
};

const shortOutage: Check = {
  title: {
    en: 'The API answers 503 four times to 4003, and then gets it all, in sequence',
    es: 'La API contesta 503 cuatro veces a la 4003, y luego recibe todo, en secuencia',
  },
  hints: [
    {
      en: "Count the attempts: ./verifica sql \"SELECT n, desenlace FROM intento JOIN operacion o ON o.id = operacion WHERE orden = '4003' AND canal = 'api'\"",
      es: "Cuenta los intentos: ./verifica sql \"SELECT n, desenlace FROM intento JOIN operacion o ON o.id = operacion WHERE orden = '4003' AND canal = 'api'\"",
    },
    {
      en: 'Four attempts fail and the fifth works, so retryAttempts is from 5 to 8 (TODO 2).',
      es: 'Fallan cuatro intentos y el quinto funciona, así que retryAttempts va de 5 a 8 (TODO 2).',
    },
  ],
  async run(system) {
    const orders = pairOf(system, '4003');
    await Promise.all(
      orders.map((order) => {
        const { orden, created, shipped, delivered } = order;
        const status = outageStatusOf(system, order);
        system.once(faultsOf).upset(orden, 'creado', OUTAGE_CALLS, () => ({ status }));
        return play(system, orden, created, shipped, delivered);
      }),
    );
    return eachOrder(orders, async ({ orden }) => {
      const story = await storyOf(system, orden);
      const gaveUp = story.startsWith('creada: rechazada')
        ? OUTAGE_IS_REJECTED
        : {
            en: 'The channel gave up before the outage ended. retryAttempts counts the first attempt too (TODO 2).',
            es: 'El canal se rindió antes de que acabara la caída. retryAttempts cuenta también el primer intento (TODO 2).',
          };
      return compare(`${ALL_ACCEPTED}; API: creado, embarcado, entregado`, story, whyEnded(story, gaveUp));
    });
  },
};

/** `keys` are those of the calls for one moment that the API acted on. */
function whyNotOnce(keys: (string | undefined)[]): Text {
  if (keys.length < 2) {
    return {
      en: 'A cut connection must be tried again (TODO 2), with the same key and content (TODO 3).',
      es: 'Una conexión cortada se debe reintentar (TODO 2), con la misma llave y el mismo contenido (TODO 3).',
    };
  }
  if (keys.every((key) => !key)) {
    return {
      en: 'The calls had no Idempotency-Key, so the API acted on both. Set that header for every moment, before the call, and mind the spelling of its name and of the variable (TODO 3).',
      es: 'Las llamadas no traían Idempotency-Key, y la API atendió las dos. Pon ese encabezado en todos los momentos, antes de la llamada, y cuida cómo escribes su nombre y el de la variable (TODO 3).',
    };
  }
  return {
    en: `The API took the retry for a new call. Both need one Idempotency-Key, and they had: ${keys.join(', ')} (TODO 3).`,
    es: `La API tomó el reintento por una llamada nueva. Las dos necesitan la misma Idempotency-Key, y traían: ${keys.join(', ')} (TODO 3).`,
  };
}

const lostAnswer: Check = {
  title: {
    en: 'The API creates 4004 and its answer is lost: the retry creates no second one',
    es: 'La API crea la 4004 y su respuesta se pierde: el reintento no crea otra',
  },
  hints: [
    {
      en: 'The API must see that the second call is the first again. What stays the same between attempts, and differs between moments and orders? (TODO 3)',
      es: 'La API debe notar que la segunda llamada es otra vez la primera. ¿Qué se queda igual entre intentos, y cambia entre momentos y órdenes? (TODO 3)',
    },
    {
      en: 'Before the call, set the header Idempotency-Key with simple: ${variable.idempotencia}',
      es: 'Antes de la llamada, pon el encabezado Idempotency-Key con simple: ${variable.idempotencia}',
    },
  ],
  run: (system) =>
    eachOrder(pairOf(system, '4004'), async ({ orden, created, shipped, isDrawn }) => {
      // The drawn order loses the answer to its shipment, since every moment needs a key.
      const lost = isDrawn ? 'embarcado' : 'creado';
      system.once(faultsOf).upset(orden, lost, 1, () => 'drop-reply');
      await play(system, orden, created, shipped);
      const story = await storyOf(system, orden);
      const calls = system.sandbox.api
        .effects()
        .filter(({ pedido, tipo }) => pedido === orden && tipo === lost);
      return compare(
        'creada: aceptada, embarcada: aceptada; API: creado, embarcado',
        story,
        whyEnded(story, whyNotOnce(calls.map(({ key }) => key))),
      );
    }),
};

/** Has the API hold the order's first call, and gives what became of that attempt and of the order. */
async function playSilence(system: LessonSystem, { orden, created }: Order): Promise<string> {
  const unknown = `intento JOIN operacion o ON o.id = operacion
    WHERE orden = $1 AND canal = 'api' AND n = 1 AND desenlace = 'no_se_sabe'`;
  let isHeld = false;
  let speak = (): void => undefined;
  system.once(faultsOf).upset(orden, 'creado', 1, () => {
    isHeld = true;
    return new Promise((resolve) => (speak = () => resolve(undefined)));
  });
  await system.send(created);
  await system.waitFor(() => isHeld);
  const gaveUp = await system.waitFor(async () => (await system.count(unknown, [orden])) > 0, SILENCE_MS);
  if (gaveUp) await play(system, orden);
  const states = await statesOn(system, 'api', orden);
  // The API acts on the first call after all, as a slow one would.
  speak();
  return `intento 1: ${gaveUp ? 'no_se_sabe' : '-'}; ${states}`;
}

const silence: Check = {
  title: {
    en: 'The API keeps silent about 4005: the attempt ends as no_se_sabe, and the next is accepted',
    es: 'La API se queda callada con la 4005: el intento acaba en no_se_sabe, y el siguiente es aceptado',
  },
  hints: [
    {
      en: 'No error will ever come from a silent API. Who ends the attempt, and when? (TODO 4)',
      es: 'De una API callada nunca va a llegar un error. ¿Quién termina el intento, y cuándo? (TODO 4)',
    },
    { en: "In the channel's parameters: timeout: 1s", es: 'En los parameters del canal: timeout: 1s' },
  ],
  async run(system) {
    const played = await Promise.all(
      pairOf(system, '4005').map(async (order) => ({ ...order, saw: await playSilence(system, order) })),
    );
    return eachOrder(played, ({ saw }) =>
      compare(
        'intento 1: no_se_sabe; creada: aceptada',
        saw,
        saw.includes('no_se_sabe')
          ? {
              en: 'The attempt ended, but no other followed within a second (TODO 2).',
              es: 'El intento terminó, pero no siguió otro en menos de un segundo (TODO 2).',
            }
          : {
              en: `After ${SILENCE_MS / 1000} s of silence the first attempt was still waiting. Give it a timeout of 1s (TODO 4).`,
              es: `Tras ${SILENCE_MS / 1000} s de silencio, el primer intento seguía esperando. Dale un timeout de 1s (TODO 4).`,
            },
      ),
    );
  },
};

const longOutage: Check = {
  title: {
    en: 'The API never takes 4006: it waits for a person, and the ERP goes on',
    es: 'La API nunca recibe la 4006: queda esperando a una persona, y el ERP sigue',
  },
  hints: [
    {
      en: 'A 503 must count as a failure (TODO 1), and the attempts must run out (TODO 2).',
      es: 'Un 503 debe contar como falla (TODO 1), y los intentos deben acabarse (TODO 2).',
    },
    {
      en: 'retryAttempts is at most 8, with retryDelay: 50ms and retryMaxDelay: 400ms.',
      es: 'retryAttempts es 8 como máximo, con retryDelay: 50ms y retryMaxDelay: 400ms.',
    },
  ],
  async run(system) {
    const orders = pairOf(system, '4006');
    await Promise.all(
      orders.map((order) => {
        const status = outageStatusOf(system, order);
        system.once(faultsOf).upset(order.orden, 'creado', Infinity, () => ({ status }));
        return play(system, order.orden, order.created, order.shipped);
      }),
    );
    return eachOrder(orders, async ({ orden }) => {
      const story = await storyOf(system, orden);
      const isOver =
        (await system.count('operacion WHERE orden = $1 AND intentos > $2', [orden, MOST_ATTEMPTS])) > 0;
      return compare(
        'creada: conciliacion_pendiente, embarcada: estacionada; API: -; ERP: creada, embarcada',
        isOver ? `> ${MOST_ATTEMPTS} × intento` : `${story}; ERP: ${await atErp(system, orden)}`,
        whyEnded(story, {
          en: `A 5xx is no_se_sabe, not a rejection, and must be tried at most ${MOST_ATTEMPTS} times (TODO 2).`,
          es: `Un 5xx es no_se_sabe, no un rechazo, y se debe intentar ${MOST_ATTEMPTS} veces como máximo (TODO 2).`,
        }),
      );
    });
  },
};

export const lesson: Lesson = {
  ...API_AND_ERP,
  title: { en: 'Lesson 19: the destination does not answer', es: 'Lección 19: el destino no contesta' },
  shared: [
    ...INTAKE,
    'routes/doors.camel.yaml',
    'routes/ledger.camel.yaml',
    'routes/channels/erp.camel.yaml',
    'lessons/comun/preparar-llamada.camel.yaml',
  ],
  checks: [
    routerIsUp([...DOOR_IDS, 'canal-api', 'channel-erp']),
    goodDay,
    rejection,
    shortOutage,
    lostAnswer,
    silence,
    longOutage,
  ],
  promises: {
    redAtStart: [3, 4, 5, 6, 7],
    breakages: [
      {
        file: 'canal-api.camel.yaml',
        from: '${variable.idempotencia}',
        to: '${variable.idempotencia}-${variable.intento}',
        red: [5],
      },
    ],
    printed: [
      /4004 +\| creada +\| +2 +\| aceptada +\| 200 /,
      /4006 +\| creada +\| api +\| conciliacion_pendiente/,
      /API OK/,
    ],
  },
};

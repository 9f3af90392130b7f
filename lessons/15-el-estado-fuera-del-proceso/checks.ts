import { comeToRest, isAtRest } from '../runner/at-rest.js';
import { routerIsUp, showAnswers } from '../runner/common-checks.js';
import type { Reply } from '../runner/http-request.js';
import type { Text } from '../../src/practice/course/language.js';
import type { LessonSystem } from '../runner/lesson-system.js';
import { compare, type Check, type Lesson } from '../runner/lesson.js';
import { eachOrder } from '../runner/each-order.js';
import { drawnOrder, storyOrder, type Order } from '../runner/orders.js';

const [ORDINARY, INTERRUPTED, REFUSED] = ['4001', '4002', '4003'];
const WHOLE = 'orden: 1, momento: 1, operacion: 1';
const NOTHING = 'orden: 0, momento: 0, operacion: 0';
// Reached only by a door that waits for the API.
const SHOP_PATIENCE_MS = 4000;

/** The story's order of that number, and a drawn one that meets the same fate. */
function ordersLike({ draw }: LessonSystem, orden: string): Order[] {
  const store = `T-${draw.integer(`store like ${orden}`, 600, 999)}`;
  return [storyOrder(orden), drawnOrder(draw, `like ${orden}`, store)];
}

// It fails whichever of the two rows comes last, so the learner may write them in any order.
function failingLastWrite(orden: string): string {
  return `
    CREATE FUNCTION falla() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF EXISTS (SELECT FROM momento JOIN operacion USING (orden) WHERE orden = '${orden}') THEN
        RAISE 'a failure staged by ./verifica';
      END IF;
      RETURN NULL;
    END $$;
    CREATE TRIGGER falla AFTER INSERT ON momento FOR EACH ROW EXECUTE FUNCTION falla();
    CREATE TRIGGER falla AFTER INSERT ON operacion FOR EACH ROW EXECUTE FUNCTION falla()`;
}

function post(system: LessonSystem, { created, correlacion }: Order): Promise<Reply> {
  const headers = { 'X-Correlation-Id': correlacion };
  return system.router.request(created.door, { body: created.text, headers, limitMs: SHOP_PATIENCE_MS });
}

async function rowsOf(system: LessonSystem, orden: string): Promise<string> {
  const count = async (table: string): Promise<string> =>
    `${table}: ${await system.count(`${table} WHERE orden = $1`, [orden])}`;
  return (await Promise.all(['orden', 'momento', 'operacion'].map(count))).join(', ');
}

/** Once the router has done all that it is going to. */
async function countAtApi(system: LessonSystem, orden: string): Promise<string> {
  await comeToRest(system);
  return `API: ${system.sandbox.api.effects().filter(({ pedido }) => pedido === orden).length} × ${orden}`;
}

const worksOnAGoodDay: Check = {
  title: {
    en: 'On a good day, order 4001 gets 202 and reaches the API',
    es: 'En un buen día, la orden 4001 recibe 202 y llega a la API',
  },
  isPrerequisite: true,
  run: (system) =>
    eachOrder(ordersLike(system, ORDINARY), async (order) => {
      const answer = await post(system, order);
      const saw = `${showAnswers(answer)}; ${await countAtApi(system, order.orden)}`;
      const failed = {
        en: 'A step failed. Read the error above: each INSERT takes a value for each column, and cuerpo needs its CAST to jsonb (TODO 1 and 2).',
        es: 'Falló un paso. Lee el error de arriba: cada INSERT lleva un valor por columna, y cuerpo necesita su CAST a jsonb (TODO 1 y 2).',
      };
      const rows = await rowsOf(system, order.orden);
      const notOwed = {
        en: `The dispatcher needs a row in operacion whose canal is api, and one in momento with the same orden and momento (TODO 1 and 2). Rows now: ${rows}.`,
        es: `El despachador necesita un renglón en operacion con canal api, y uno en momento con la misma orden y el mismo momento (TODO 1 y 2). Renglones ahora: ${rows}.`,
      };
      return compare(`202 recibida; API: 1 × ${order.orden}`, saw, answer.status === 202 ? notOwed : failed);
    }),
};

/** From now on the API takes each call and never answers. */
function jamApi({ sandbox }: LessonSystem): Record<'isCalled', boolean> {
  const api = { isCalled: false };
  sandbox.api.fault = () => {
    api.isCalled = true;
    return 'hang';
  };
  return api;
}

const storedWhileApiIsStuck: Check = {
  title: {
    en: 'With the API stuck, order 4002 gets 202 and is in the three tables',
    es: 'Con la API trabada, la orden 4002 recibe 202 y está en las tres tablas',
  },
  hints: [
    {
      en: 'Which route has the order when the door answers? Does anything call guardar-momento? (TODO 3)',
      es: '¿Qué ruta tiene la orden cuando la puerta contesta? ¿Alguien llama a guardar-momento? (TODO 3)',
    },
    {
      en: "momento's values are :#${variable.orden}, :#${variable.momento}, 'sin-huella', CAST(:#${body} AS jsonb), :#${variable.correlacion} (TODO 1).",
      es: "Los valores de momento son :#${variable.orden}, :#${variable.momento}, 'sin-huella', CAST(:#${body} AS jsonb), :#${variable.correlacion} (TODO 1).",
    },
    {
      en: "operacion's are SELECT :#${variable.orden}, :#${variable.momento}, canal, :#${variable.correlacion} (TODO 2). The door's step is - to: direct:guardar-momento (TODO 3).",
      es: 'Los de operacion son SELECT :#${variable.orden}, :#${variable.momento}, canal, :#${variable.correlacion} (TODO 2). El paso de la puerta es - to: direct:guardar-momento (TODO 3).',
    },
  ],
  run: (system) =>
    eachOrder(ordersLike(system, INTERRUPTED), async (order) => {
      const api = system.once(jamApi);
      const answer = await post(system, order);
      // So the next check's kill always lands in the middle of the call.
      await system.waitFor(() => api.isCalled || isAtRest(system));
      const waited = {
        en: 'The door waits for the API. It must only store; canal-api makes the call (TODO 3).',
        es: 'La puerta espera a la API. Solo debe guardar; la llamada la hace canal-api (TODO 3).',
      };
      const notStored = {
        en: 'The order is only in memory. Finish guardar-momento (TODO 1 and 2) and call it from the door (TODO 3).',
        es: 'La orden solo está en memoria. Termina guardar-momento (TODO 1 y 2) y llámala desde la puerta (TODO 3).',
      };
      const saw = `${showAnswers(answer)}; ${await rowsOf(system, order.orden)}`;
      const finding = compare(`202 recibida; ${WHOLE}`, saw, answer.status === 0 ? waited : notStored);
      if (finding) return finding;

      const [stored] = await system.query<{ values: string }>(
        `SELECT concat_ws(', ', momento, m.cuerpo ->> 'tienda', m.correlacion, o.correlacion) AS "values"
       FROM momento m JOIN operacion o USING (orden, momento) WHERE orden = $1`,
        [order.orden],
      );
      return compare(
        `creada, ${order.tienda}, ${order.correlacion}, ${order.correlacion}`,
        stored?.values ?? '-',
        {
          en: "Those are the stored momento, the tienda in cuerpo, and each table's correlacion. A value is out of place, or written out where it takes a variable (TODO 1 and 2).",
          es: 'Son el momento guardado, la tienda que trae cuerpo y la correlacion de cada tabla. Hay un valor fuera de lugar, o uno fijo donde va una variable (TODO 1 y 2).',
        },
      );
    }),
};

const survivesTheKill: Check = {
  title: {
    en: 'After kill -9, a new router delivers order 4002',
    es: 'Después de un kill -9, un router nuevo entrega la orden 4002',
  },
  hints: [
    {
      en: 'The new router shares only the database with the dead one. Which table tells it that something is owed? (TODO 2)',
      es: 'El router nuevo solo comparte la base con el que murió. ¿Qué tabla le dice que hay algo pendiente? (TODO 2)',
    },
    {
      en: 'It needs a row in operacion, left in its default estado, and the body in momento. See: ./verifica sql "SELECT orden, canal, estado FROM operacion"',
      es: 'Necesita un renglón en operacion, con su estado por omisión, y el cuerpo en momento. Mira: ./verifica sql "SELECT orden, canal, estado FROM operacion"',
    },
  ],
  async run(system) {
    await system.router.kill();
    system.sandbox.api.fault = undefined;
    await system.restart();
    return eachOrder(ordersLike(system, INTERRUPTED), async ({ orden }) =>
      compare(`API: 1 × ${orden}`, await countAtApi(system, orden), {
        en: 'The order died with the process, and the shop, which got its 202, will not send it again. Only a pending row in operacion outlives a kill (TODO 1 to 3).',
        es: 'La orden murió con el proceso, y la tienda, que ya recibió su 202, no la va a reenviar. A un kill solo le sobrevive un renglón pendiente en operacion (TODO 1 a 3).',
      }),
    );
  },
};

const failureIsTold: Check = {
  title: {
    en: 'When the last write fails, order 4003 gets an error',
    es: 'Si falla la última escritura, la orden 4003 recibe un error',
  },
  hints: [
    {
      en: 'The door can report only the failure of a step that it waits for. Does it wait for the store? (TODO 3)',
      es: 'La puerta solo puede avisar de la falla de un paso al que espera. ¿Espera a que se guarde? (TODO 3)',
    },
    {
      en: 'direct: waits, and this seda: does not. The step before the 202 is - to: direct:guardar-momento',
      es: 'direct: espera, y este seda: no. El paso anterior al 202 es - to: direct:guardar-momento',
    },
  ],
  run: (system) =>
    eachOrder(ordersLike(system, REFUSED), async (order) => {
      await system.query(failingLastWrite(order.orden));
      const answer = await post(system, order);
      await comeToRest(system);
      await system.query('DROP FUNCTION falla CASCADE');
      return compare('5xx', answer.status >= 500 ? '5xx' : showAnswers(answer), {
        en: 'The door said yes to an order that is not stored. It must wait for guardar-momento, with direct:, and answer afterwards (TODO 3).',
        es: 'La puerta le dijo que sí a una orden que no está guardada. Debe esperar a guardar-momento, con direct:, y contestar después (TODO 3).',
      });
    }),
};

const failureLeavesNothing: Check = {
  title: {
    en: 'That failure leaves no rows, so the resend is stored and delivered',
    es: 'Esa falla no deja renglones, así que el reenvío se guarda y se entrega',
  },
  hints: [
    {
      en: 'Each sql: step commits by itself. What is left when the third of three fails? (TODO 4)',
      es: 'Cada paso sql: hace su propio commit. ¿Qué queda cuando falla el tercero de tres? (TODO 4)',
    },
    {
      en: 'The first step of guardar-momento is - transacted: {}',
      es: 'El primer paso de guardar-momento es - transacted: {}',
    },
  ],
  run: (system) =>
    eachOrder(ordersLike(system, REFUSED), async (order) => {
      const show = (left: string, answer: string, stored: string, api: string): Text => ({
        en: `left (${left}); resend ${answer} (${stored}); ${api}`,
        es: `quedó (${left}); reenvío ${answer} (${stored}); ${api}`,
      });
      const left = await rowsOf(system, order.orden);
      const answer = showAnswers(await post(system, order));
      const api = await countAtApi(system, order.orden);
      const notStored = {
        en: 'The resend was not stored: check 3 comes first (TODO 1 to 3).',
        es: 'El reenvío no se guardó: primero va la comprobación 3 (TODO 1 a 3).',
      };
      const halfStored = {
        en: 'Half an order stayed, and it is in the way of the resend. The three writes need one transaction (TODO 4).',
        es: 'Quedó media orden, y le estorba al reenvío. Las tres escrituras necesitan una sola transacción (TODO 4).',
      };
      return compare(
        show(NOTHING, '202 recibida', WHOLE, `API: 1 × ${order.orden}`),
        show(left, answer, await rowsOf(system, order.orden), api),
        left === NOTHING ? notStored : halfStored,
      );
    }),
};

export const lesson: Lesson = {
  title: { en: 'Lesson 15: state outside the process', es: 'Lección 15: el estado fuera del proceso' },
  shared: [],
  destinations: ['api'],
  settings: { LEASE_MS: '1500' },
  checks: [
    routerIsUp(['puerta-ordenes', 'guardar-momento', 'canal-api']),
    worksOnAGoodDay,
    storedWhileApiIsStuck,
    survivesTheKill,
    failureIsTold,
    failureLeavesNothing,
  ],
  promises: {
    redAtStart: [3, 4, 5, 6],
    breakages: [
      { file: 'guardar-momento.camel.yaml', from: '- transacted: {}', to: '# - transacted: {}', red: [6] },
    ],
    printed: [/4002 +\| +1 +\| no_se_sabe/, /4002 +\| +\d +\| aceptada/, /4004 +\| api +\| pendiente/],
  },
};

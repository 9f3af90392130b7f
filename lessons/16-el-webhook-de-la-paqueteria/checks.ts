import { changed } from '../../src/practice/notices.js';
import type { Answer } from '../../src/practice/sender.js';
import { comeToRest } from '../runner/at-rest.js';
import { routerIsUp, showAnswers } from '../runner/common-checks.js';
import { httpRequest } from '../runner/http-request.js';
import type { Text } from '../../src/practice/course/language.js';
import type { LessonSystem } from '../runner/lesson-system.js';
import { compare, type Check, type Finding, type Lesson } from '../runner/lesson.js';
import { eachOrder } from '../runner/each-order.js';
import { drawnOrder, storyOrder, type Order } from '../runner/orders.js';

const DOOR = '/webhooks/paqueteria';
const CARRIER_TRIES = 3;
const CARRIER_PATIENCE_MS = 1000;
// For a door that neither answers nor calls the API.
const SILENCE_LIMIT_MS = 3000;
const HUNG_UP: Answer = { status: 0, text: '' };

/** An order whose delivery the carrier has reported, with the answer to each of its tries. */
interface Reported extends Order {
  answers: Answer[];
}

/** The orders whose first upload the partner cuts. */
function cutOrders({ draw }: LessonSystem): Order[] {
  // In UTC this is the next day.
  const [story, entregada] = [storyOrder('4002'), '2026-03-31T19:40:00-06:00'];
  const late = {
    ...story,
    times: { ...story.times, entregada },
    delivered: changed(story.delivered, { entregada }),
  };
  return [late, drawnOrder(draw, 'cut')];
}

/** Each is wrong in its own way, so a condition on one field does not pass for the schema. */
function badOrders({ draw }: LessonSystem): Order[] {
  const [story, drawn] = [storyOrder('4003'), drawnOrder(draw, 'bad')];
  return [
    { ...story, delivered: changed(story.delivered, { evento: 'extraviado' }) },
    { ...drawn, delivered: changed(drawn.delivered, { guia: undefined }) },
  ];
}

function filesOf({ sandbox }: LessonSystem, orden: string): string[] {
  return sandbox.partner
    .effects()
    .flatMap(({ name, content }) => (name.includes(`-${orden}-`) ? content : []));
}

function atDestinations(system: LessonSystem, orden: string): string {
  const calls = system.sandbox.api.calls().filter(({ path }) => path.startsWith(`/pedidos/${orden}/`));
  return `API: ${calls.length} × POST; SFTP: ${filesOf(system, orden).length} × 214`;
}

/**
 * One call from the carrier. Its patience counts from when the API is holding a request, which a right
 * door has committed before. So a slow machine does not pass for a slow door.
 */
async function callAndHangUp(
  system: LessonSystem,
  { delivered }: Order,
  isApiHolding: () => boolean,
): Promise<Answer> {
  const hangUp = new AbortController();
  let answer: Answer | undefined;
  const url = `${system.router.doorsUrl ?? ''}${DOOR}`;
  const call = httpRequest(url, { body: delivered.text }, hangUp.signal).then(
    (reply) => (answer = reply),
    () => HUNG_UP,
  );
  try {
    await system.waitFor(() => answer !== undefined || isApiHolding(), SILENCE_LIMIT_MS);
    await system.waitFor(() => answer !== undefined, CARRIER_PATIENCE_MS);
  } finally {
    hangUp.abort();
  }
  return call;
}

/** The API holds every request until the carrier has had a 2xx or given up. */
async function callWhileApiIsSlow(system: LessonSystem, order: Order): Promise<Answer[]> {
  const held: (() => void)[] = [];
  system.sandbox.api.fault = () => new Promise((resolve) => held.push(() => resolve(undefined)));
  const answers: Answer[] = [];
  const isTaken = ({ status }: Answer): boolean => status >= 200 && status < 300;
  while (answers.length < CARRIER_TRIES && !answers.some(isTaken)) {
    answers.push(await callAndHangUp(system, order, () => held.length > 0));
  }
  system.sandbox.api.fault = undefined;
  for (const release of held) release();
  await comeToRest(system);
  return answers;
}

/** A slow door takes seconds to show itself, so the drawn order is sent only if the first was answered at once. */
async function carrierMeetsSlowApi(system: LessonSystem): Promise<Reported[]> {
  const reported: Reported[] = [];
  for (const order of [storyOrder('4001'), drawnOrder(system.draw)]) {
    const answers = await callWhileApiIsSlow(system, order);
    reported.push({ ...order, answers });
    if (answers.length > 1) break;
  }
  return reported;
}

/** A door can also be quick by answering before the commit, which shows only when the commit fails. */
async function promisesOnlyWhatIsStored(system: LessonSystem): Promise<Finding | undefined> {
  const { orden, delivered } = drawnOrder(system.draw, 'not stored');
  await system.query(
    `ALTER TABLE momento ADD CONSTRAINT falla_de_verifica CHECK (orden <> '${orden}') NOT VALID`,
  );
  const answer = await system.router.request(DOOR, { body: delivered.text });
  await comeToRest(system);
  await system.query('ALTER TABLE momento DROP CONSTRAINT falla_de_verifica');
  if (answer.status >= 500) return undefined;
  return {
    expected: {
      en: '5xx for a notice that could not be stored',
      es: '5xx para un aviso que no se pudo guardar',
    },
    saw: showAnswers(answer),
    cause: {
      en: 'The door is quick because it answers before the notice is stored. It must wait for guardar-momento, with direct: (TODO 1).',
      es: 'La puerta es rápida porque contesta antes de guardar el aviso. Debe esperar a guardar-momento, con direct: (TODO 1).',
    },
  };
}

const answeredAtOnce: Check = {
  title: {
    en: 'With the API slow, the carrier gets 202 at its first try',
    es: 'Con la API lenta, la paquetería recibe 202 al primer intento',
  },
  hints: [
    {
      en: 'Every step of the door runs while the carrier waits. Which of them could wait until it has gone? (TODO 1)',
      es: 'Cada paso de la puerta corre mientras la paquetería espera. ¿Cuáles podrían dejarse para cuando ya se fue? (TODO 1)',
    },
    {
      en: "In place of both calls: - setVariable: { name: canales, constant: 'api,edi' }, and then - to: direct:guardar-momento",
      es: "En lugar de las dos llamadas: - setVariable: { name: canales, constant: 'api,edi' }, y luego - to: direct:guardar-momento",
    },
  ],
  async run(system) {
    const keptWaiting = {
      en: 'Each "-" is the carrier hanging up. The door is waiting for the API, when it should only store and answer (TODO 1).',
      es: 'Cada «-» es una vez que la paquetería colgó. La puerta espera a la API, cuando solo debería guardar y contestar (TODO 1).',
    };
    const failed = {
      en: 'A step of the door failed, or the reply was changed. guardar-momento needs the variables orden, momento and canales (TODO 1).',
      es: 'Falló un paso de la puerta, o cambió la respuesta. guardar-momento necesita las variables orden, momento y canales (TODO 1).',
    };
    const slow = await eachOrder(await system.once(carrierMeetsSlowApi), ({ answers }) =>
      compare('202 recibida', showAnswers(...answers), answers[0]?.status === 0 ? keptWaiting : failed),
    );
    return slow ?? promisesOnlyWhatIsStored(system);
  },
};

async function whyNotOnce(system: LessonSystem, { orden, answers }: Reported): Promise<Text> {
  if (answers.length > 1) {
    return {
      en: 'Hanging up does not stop your route: each call that the door had begun went on without the carrier. Check 2 comes first (TODO 1).',
      es: 'Colgar no detiene tu ruta: cada llamada que la puerta ya había empezado siguió sin la paquetería. Primero va la comprobación 2 (TODO 1).',
    };
  }
  const rows = await system.query<{ row: string }>(
    `SELECT concat_ws(' ', quote_literal(canal), estado, motivo) AS row FROM operacion WHERE orden = $1 ORDER BY canal`,
    [orden],
  );
  const owed = rows.map(({ row }) => row).join('; ') || '-';
  return {
    en: `Operations: ${owed}. One that is missing was not in canales (TODO 1); one still pendiente has no channel: route of that name (TODO 2).`,
    es: `Operaciones: ${owed}. Si falta una, no estaba en canales (TODO 1); si sigue pendiente, no hay ruta channel: con ese nombre (TODO 2).`,
  };
}

const deliveredOnce: Check = {
  title: {
    en: 'Later, the API has one call and the partner one 214',
    es: 'Después, la API tiene una llamada y el socio un 214',
  },
  hints: [
    {
      en: 'Storing only notes what is owed. Which route pays it? See: ./verifica sql "SELECT canal, estado FROM operacion" (TODO 2)',
      es: 'Guardar solo anota lo que se debe. ¿Qué ruta lo paga? Mira: ./verifica sql "SELECT canal, estado FROM operacion" (TODO 2)',
    },
    {
      en: 'Two routes of one step each: from channel:api to direct:avisar-api, and from channel:edi to direct:avisar-socio.',
      es: 'Son dos rutas de un solo paso: de channel:api a direct:avisar-api, y de channel:edi a direct:avisar-socio.',
    },
  ],
  async run(system) {
    return eachOrder(await system.once(carrierMeetsSlowApi), async (order) =>
      compare(
        'API: 1 × POST; SFTP: 1 × 214',
        atDestinations(system, order.orden),
        await whyNotOnce(system, order),
      ),
    );
  },
};

const cutIsNotTheCarriers: Check = {
  title: {
    en: 'The partner cuts an upload: the carrier gets 202, and the 214 arrives all the same',
    es: 'El socio corta una subida: la paquetería recibe 202, y el 214 llega de todos modos',
  },
  hints: [
    {
      en: 'Only a channel: route is tried again when it fails. Where does your upload run? (TODO 2)',
      es: 'Solo una ruta channel: se reintenta cuando falla. ¿Dónde corre tu subida? (TODO 2)',
    },
    {
      en: 'direct:avisar-socio must be called from the route that starts at channel:edi, and from no other.',
      es: 'A direct:avisar-socio debe llamarla la ruta que empieza en channel:edi, y ninguna otra.',
    },
  ],
  run: (system) =>
    eachOrder(cutOrders(system), async ({ orden, delivered }) => {
      const { partner } = system.sandbox;
      partner.fault = () => {
        partner.fault = undefined;
        return 'cut';
      };
      const answer = await system.router.request(DOOR, { body: delivered.text });
      await comeToRest(system);
      partner.fault = undefined;
      return compare(
        '202 recibida; API: 1 × POST; SFTP: 1 × 214',
        `${showAnswers(answer)}; ${atDestinations(system, orden)}`,
        {
          en: 'The upload belongs in a route from channel:edi, which is retried, and not in the door. Each channel tells only its own destination (TODO 1 and 2).',
          es: 'La subida va en una ruta desde channel:edi, que se reintenta, y no en la puerta. Cada canal le avisa solo a su destino (TODO 1 y 2).',
        },
      );
    }),
};

const badNoticeIsRefused: Check = {
  title: {
    en: 'A notice that is not a delivery gets 422, and goes nowhere',
    es: 'Un aviso que no es de entrega recibe 422, y no va a ningún lado',
  },
  hints: [
    {
      en: 'The doors of lessons 00 and 15 begin with the step that this one lacks (TODO 3).',
      es: 'Las puertas de las lecciones 00 y 15 empiezan con el paso que le falta a esta (TODO 3).',
    },
    {
      en: "The door's first step is - to: json-validator:schemas/entrega.json",
      es: 'El primer paso de la puerta es - to: json-validator:schemas/entrega.json',
    },
  ],
  run: (system) =>
    eachOrder(badOrders(system), async ({ orden, delivered, isDrawn }) => {
      const answer = await system.router.request(DOOR, { body: delivered.text });
      await comeToRest(system);
      const stored = await system.count('momento WHERE orden = $1', [orden]);
      return compare(
        '422; momento: 0; API: 0 × POST; SFTP: 0 × 214',
        `${showAnswers(answer)}; momento: ${stored}; ${atDestinations(system, orden)}`,
        isDrawn
          ? {
              en: 'This notice has no guia, and the door took it. Check the whole body against schemas/entrega.json, and not one field (TODO 3).',
              es: 'Este aviso no trae guia, y la puerta lo aceptó. Valida todo el cuerpo contra schemas/entrega.json, y no un solo campo (TODO 3).',
            }
          : {
              en: 'The parcel was lost ("evento": "extraviado"), and the door took it for delivered. Validate in the door, before storing (TODO 3).',
              es: 'El paquete se perdió ("evento": "extraviado"), y la puerta lo dio por entregado. Valida en la puerta, antes de guardar (TODO 3).',
            },
      );
    }),
};

/** Such as `20260204*1015`. */
function asInX12(time: string): string {
  return time.slice(0, 16).replace(/[-:]/g, '').replace('T', '*');
}

const fileSaysWhen: Check = {
  title: {
    en: 'Each 214 says which parcel was delivered, and when',
    es: 'Cada 214 dice qué paquete se entregó, y cuándo',
  },
  hints: [
    {
      en: 'Count from 0 in 2026-02-04T10:15:00-06:00. Where does the date start, and how long is it? And 10:15? (TODO 4)',
      es: 'Cuenta desde 0 en 2026-02-04T10:15:00-06:00. ¿Dónde empieza la fecha y cuánto mide? ¿Y 10:15? (TODO 4)',
    },
    {
      en: '$fecha := $replace($substring(entregada, 0, 10), "-", ""); the time is the 5 characters from position 11, less the colon.',
      es: '$fecha := $replace($substring(entregada, 0, 10), "-", ""); la hora son los 5 caracteres desde la posición 11, sin los dos puntos.',
    },
  ],
  async run(system) {
    const orders = [...(await system.once(carrierMeetsSlowApi)), ...cutOrders(system)];
    // The story's come first, since a mistake in them is easier to follow.
    return eachOrder(
      orders.toSorted((one, other) => Number(one.isDrawn) - Number(other.isDrawn)),
      ({ orden, guia, paqueteria, times }) =>
        compare(
          `B10*${guia}*${orden}*${paqueteria} AT7*D1*NS***${asInX12(times.entregada)}*LT`,
          filesOf(system, orden)[0]
            ?.match(/\b(B10|AT7)\*[^~]*/g)
            ?.join(' ') ?? `SFTP: 0 × 214-${orden}`,
          {
            en: 'In 214.jsonata, $fecha and $hora are the digits that the carrier wrote in entregada, with no change of zone (TODO 4). With no file, checks 3 and 4 come first.',
            es: 'En 214.jsonata, $fecha y $hora son los dígitos que la paquetería escribió en entregada, sin cambiar de zona (TODO 4). Si no hay archivo, primero van las comprobaciones 3 y 4.',
          },
        ),
    );
  },
};

export const lesson: Lesson = {
  title: { en: "Lesson 16: the carrier's webhook", es: 'Lección 16: el webhook de la paquetería' },
  shared: ['lessons/15-el-estado-fuera-del-proceso/solucion/orden-router/guardar-momento.camel.yaml'],
  destinations: ['api', 'partner'],
  checks: [
    routerIsUp(['puerta-paqueteria']),
    answeredAtOnce,
    deliveredOnce,
    cutIsNotTheCarriers,
    badNoticeIsRefused,
    fileSaysWhen,
  ],
  promises: {
    redAtStart: [2, 3, 4, 5, 6],
    breakages: [
      {
        file: 'paqueteria.camel.yaml',
        from: '- to: direct:guardar-momento',
        to: '- to: direct:guardar-momento\n        - to: direct:avisar-api',
        red: [2, 3, 4],
      },
    ],
    printed: [
      /4002 +\| edi +\| +1 +\| no_se_sabe/,
      /4002 +\| edi +\| +2 +\| aceptada/,
      /AT7\*D1\*NS\*\*\*20260204\*1015\*LT/,
      /"orden":"9999".*"recibida"/,
      /500 Internal Server Error/,
    ],
    failingCommands: ['PAQX4001'],
  },
};

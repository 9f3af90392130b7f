import { changed, type Notice } from '../../src/practice/notices.js';
import type { Answer } from '../../src/practice/sender.js';
import {
  CHANNEL_IDS,
  DOOR_IDS,
  logged,
  ORDER_ROUTER,
  routerIsUp,
  showAnswers,
} from '../runner/common-checks.js';
import type { Text } from '../../src/practice/course/language.js';
import type { LessonSystem } from '../runner/lesson-system.js';
import { compare, type Check, type Finding, type Lesson } from '../runner/lesson.js';
import { eachOrder } from '../runner/each-order.js';
import { drawnOrder, storyOrder, type Order } from '../runner/orders.js';

const MOMENT = 'orden = $1 AND momento = $2';
const fingerprintOf = (parameter: string): string =>
  `encode(sha256(convert_to(CAST(CAST(${parameter} AS jsonb) AS text), 'UTF8')), 'hex')`;

/** An order, with the one moment of it that a later notice contradicts. */
interface Disputed extends Order {
  dispute: { momento: string; first: Notice; second: Notice };
}

// The drawn order is contradicted in another moment and another field, so a route cannot count on either.
function ordersOf({ draw }: LessonSystem): Disputed[] {
  const [story, drawn] = [storyOrder('4001'), drawnOrder(draw)];
  const elsewhere = changed(drawn.shipped, { bodega: draw.letters('bodega', 4) });
  return [
    { ...story, dispute: { momento: 'entregada', first: story.delivered, second: story.contradicted } },
    { ...drawn, dispute: { momento: 'embarcada', first: drawn.shipped, second: elsewhere } },
  ];
}

function disputedKey({ orden, dispute }: Disputed): string {
  return `orden-${orden}-${dispute.momento}`;
}

function attemptsAt(system: LessonSystem, orden: string, momento: string): Promise<number> {
  return system.count(`intento WHERE operacion IN (SELECT id FROM operacion WHERE ${MOMENT})`, [
    orden,
    momento,
  ]);
}

async function erpStatus({ sandbox }: LessonSystem, orden: string): Promise<string> {
  return (await sandbox.erp.order(orden))?.estatus ?? '-';
}

function whyNotNew(answers: Answer[]): Text {
  if (answers.some(({ resultado }) => resultado === 'conflicto' || resultado === 'repetido')) {
    return {
      en: 'A notice never seen before was not taken for nuevo. The query must look for this orden and this momento, both (TODO 1), and a null guardada means nuevo (TODO 3).',
      es: 'Un aviso nunca visto no pasó por nuevo. La consulta debe buscar esta orden y este momento, los dos (TODO 1), y si guardada es null, es nuevo (TODO 3).',
    };
  }
  return {
    en: 'Every moment goes through reconocer. One never seen has no stored fingerprint: visto must be nuevo, huella must be set, and the body must stay as it came (variableReceive).',
    es: 'Todo momento pasa por reconocer. Uno nunca visto no tiene huella guardada: visto debe ser nuevo, huella debe tener valor y el cuerpo debe quedar como llegó (variableReceive).',
  };
}

const shippedBeforehand: Check = {
  title: { en: 'Order 4001 is EMBARCADO beforehand', es: 'La orden 4001 está EMBARCADO de antemano' },
  isPrerequisite: true,
  run: (system) =>
    eachOrder(ordersOf(system), async ({ orden, created, shipped }) => {
      const answers = [await system.send(created), await system.send(shipped)];
      await system.settle();
      const saw = `${showAnswers(...answers)}; ERP: ${await erpStatus(system, orden)}`;
      return compare('202 recibida, 202 recibida; ERP: EMBARCADO', saw, whyNotNew(answers));
    }),
};

function whyNotRepeated(resend: Answer): Text {
  if (resend.status === 409) {
    return {
      en: 'The resend was taken for other content. Fingerprint the JSON, not its spelling: CAST the body AS jsonb first (TODO 1), and keep that fingerprint in huella (TODO 2).',
      es: 'El reenvío pasó por otro contenido. Saca la huella del JSON, no de cómo viene escrito: haz primero CAST del cuerpo AS jsonb (TODO 1) y deja esa huella en huella (TODO 2).',
    };
  }
  return {
    en: 'If the log names a unique constraint, reconocer called the resend nuevo and it was stored again. With equal fingerprints, visto is repetido (TODO 1 to 3).',
    es: 'Si la bitácora menciona una restricción UNIQUE, reconocer llamó nuevo al reenvío y se guardó otra vez. Con huellas iguales, visto es repetido (TODO 1 a 3).',
  };
}

const resendIsRepeated: Check = {
  title: {
    en: 'The notice and its resend both get 202, the second as repetido',
    es: 'El aviso y su reenvío reciben 202, el segundo como repetido',
  },
  hints: [
    {
      en: 'Your route must ask the database before it decides. What does it need to know about this orden and momento? (TODO 1)',
      es: 'Tu ruta debe preguntarle a la base antes de decidir. ¿Qué necesita saber de esta orden y este momento? (TODO 1)',
    },
    {
      en: "The query's condition is: orden = :#${variable.orden} AND momento = :#${variable.momento}. Then set huella with simple: ${variable.huellas[nueva]} (TODO 2).",
      es: 'La condición de la consulta es: orden = :#${variable.orden} AND momento = :#${variable.momento}. Luego pon huella con simple: ${variable.huellas[nueva]} (TODO 2).',
    },
    {
      en: 'visto is repetido when ${variable.huellas[guardada]} == ${variable.huella}. Remove the old step that always says nuevo (TODO 3).',
      es: 'visto es repetido cuando ${variable.huellas[guardada]} == ${variable.huella}. Quita el paso viejo que siempre dice nuevo (TODO 3).',
    },
  ],
  run: (system) =>
    eachOrder(ordersOf(system), async ({ delivered, resent }) => {
      const notice = await system.send(delivered);
      const resend = await system.send(resent);
      return compare('202 recibida, 202 repetido', showAnswers(notice, resend), whyNotRepeated(resend));
    }),
};

const storedOnce: Check = {
  title: {
    en: 'Each channel sent the notice only once, and the right hash is on record',
    es: 'Cada canal mandó el aviso una sola vez, y quedó anotado el hash correcto',
  },
  hints: [
    {
      en: 'See what was stored: ./verifica sql "SELECT momento, canal, huella FROM operacion"',
      es: 'Mira qué se guardó: ./verifica sql "SELECT momento, canal, huella FROM operacion"',
    },
    {
      en: 'constant: stores its text as it is. An expression needs simple: ${variable.huellas[nueva]} (TODO 2).',
      es: 'constant: guarda su texto tal cual. Una expresión necesita simple: ${variable.huellas[nueva]} (TODO 2).',
    },
  ],
  async run(system) {
    await system.settle();
    const show = (operations: number, marked: number, attempts: number): Text => ({
      en: `${operations} operations, ${marked} with the notice's fingerprint, ${attempts} attempts`,
      es: `${operations} operaciones, ${marked} con la huella del aviso, ${attempts} intentos`,
    });
    return eachOrder(ordersOf(system), async ({ orden, delivered }) => {
      const [operations, delivery] = [`operacion WHERE ${MOMENT}`, [orden, 'entregada']];
      const saw = show(
        await system.count(operations, delivery),
        await system.count(`${operations} AND huella = ${fingerprintOf('$3')}`, [
          ...delivery,
          delivered.text,
        ]),
        await attemptsAt(system, orden, 'entregada'),
      );
      return compare(show(3, 3, 3), saw, {
        en: 'guardar-momento stores the variable huella, which must be the SHA-256 of the body as jsonb (TODO 1 and 2).',
        es: 'guardar-momento guarda la variable huella, que debe ser el SHA-256 del cuerpo como jsonb (TODO 1 y 2).',
      });
    });
  },
};

const deliveredOnce: Check = {
  title: {
    en: 'The API answered one 201, the partner has one 214, the ERP says ENTREGADO',
    es: 'La API contestó un 201, el socio tiene un 214 y el ERP dice ENTREGADO',
  },
  run: (system) =>
    eachOrder(ordersOf(system), async ({ orden }) => {
      const { api, partner } = system.sandbox;
      const statuses = api
        .calls()
        .flatMap(({ key, status }) => (key === `orden-${orden}-entregada` ? status : []));
      const files = partner.effects().filter(({ name }) => name.startsWith(`214-${orden}-`));
      return compare(
        'API: 201; SFTP: 1 × 214; ERP: ENTREGADO',
        `API: ${statuses.join(', ') || '-'}; SFTP: ${files.length} × 214; ERP: ${await erpStatus(system, orden)}`,
        {
          en: 'The first notice was not stored, or a channel failed. See: ./verifica sql "SELECT * FROM intento"',
          es: 'El primer aviso no se guardó, o falló un canal. Mira: ./verifica sql "SELECT * FROM intento"',
        },
      );
    }),
};

function whyNoConflict({ status }: Answer): Text {
  if (status === 202) {
    return {
      en: 'Other content was taken for a repeat. Compare the two fingerprints, not only the key (TODO 3).',
      es: 'Otro contenido pasó por repetido. Compara las dos huellas, no solo la llave (TODO 3).',
    };
  }
  return {
    en: 'When the fingerprints differ, visto must be conflicto (TODO 3), and the INSERT must work (TODO 4).',
    es: 'Si las huellas difieren, visto debe ser conflicto (TODO 3), y el INSERT debe funcionar (TODO 4).',
  };
}

const contradictionIsRefused: Check = {
  title: {
    en: 'A notice with the same key and other content gets 409',
    es: 'Un aviso con la misma llave y otro contenido recibe 409',
  },
  hints: [
    {
      en: 'There are three cases: no stored fingerprint, an equal one, and what is left. Which has no branch yet?',
      es: 'Hay tres casos: ninguna huella guardada, una igual, y lo que queda. ¿A cuál le falta su rama?',
    },
    {
      en: 'Under otherwise: steps:, set visto to the constant conflicto (TODO 3).',
      es: 'Bajo otherwise: steps:, pon en visto la constante conflicto (TODO 3).',
    },
  ],
  run: (system) =>
    eachOrder(ordersOf(system), async ({ dispute: { second }, correlacion }) => {
      const headers = { 'X-Correlation-Id': correlacion };
      const answer = await system.router.request(second.door, { body: second.text, headers });
      return compare('409 conflicto', showAnswers(answer), whyNoConflict(answer));
    }),
};

/** The row is found by its position, since any of its columns may be the wrong one. */
async function conflictRowOf(
  system: LessonSystem,
  order: Disputed,
  position: number,
): Promise<Finding | undefined> {
  const [key, { momento, first, second }] = [disputedKey(order), order.dispute];
  const [row = {}] = await system.query<Record<string, boolean | null>>(
    `SELECT orden = $1 AS orden, momento = $2 AS momento, llave = $3 AS llave,
            cuerpo = CAST($5 AS jsonb) AS cuerpo, correlacion = $6 AS correlacion,
            huella_guardada = ${fingerprintOf('$4')} AS huella_guardada,
            huella_nueva = ${fingerprintOf('$5')} AS huella_nueva
     FROM conflicto ORDER BY id OFFSET $7 LIMIT 1`,
    [order.orden, momento, key, first.text, second.text, order.correlacion, position],
  );
  const wrong = Object.entries(row).flatMap(([column, isRight]) => (isRight ? [] : column));
  if (wrong.length === 0) return undefined;
  return {
    expected: {
      en: `llave ${key}, the body that was refused, the stored fingerprint and the new one`,
      es: `la llave ${key}, el cuerpo rechazado, la huella guardada y la nueva`,
    },
    saw: { en: `another value in ${wrong.join(', ')}`, es: `otro valor en ${wrong.join(', ')}` },
    cause: {
      en: 'The values are not in the order of the columns, or one is written out where it takes a variable (TODO 4). See: ./verifica sql "SELECT * FROM conflicto"',
      es: 'Los valores no siguen el orden de las columnas, o hay un valor fijo donde va una variable (TODO 4). Mira: ./verifica sql "SELECT * FROM conflicto"',
    },
  };
}

const conflictIsKept: Check = {
  title: {
    en: 'The conflict row has the key, the body and two different fingerprints',
    es: 'El renglón del conflicto tiene la llave, el cuerpo y dos huellas distintas',
  },
  hints: [
    {
      en: 'The INSERT goes in the branch that says conflicto. It names seven columns, so it takes seven values, in that order (TODO 4).',
      es: 'El INSERT va en la rama que dice conflicto. Nombra siete columnas, así que lleva siete valores, en ese orden (TODO 4).',
    },
    {
      en: 'After the key: :#${variable.orden}, :#${variable.momento}, :#${variable.huellas[guardada]}, :#${variable.huella}, the body as jsonb, :#${variable.correlacion}.',
      es: 'Después de la llave: :#${variable.orden}, :#${variable.momento}, :#${variable.huellas[guardada]}, :#${variable.huella}, el cuerpo como jsonb, :#${variable.correlacion}.',
    },
  ],
  async run(system) {
    const orders = ordersOf(system);
    const show = (count: number): Text => ({
      en: `rows in conflicto: ${count}`,
      es: `renglones en conflicto: ${count}`,
    });
    const miscount = compare(show(orders.length), show(await system.count('conflicto')), {
      en: 'The INSERT must run once for each of the two conflicts, and for nothing else (TODO 4).',
      es: 'El INSERT debe correr una vez por cada uno de los dos conflictos, y solo entonces (TODO 4).',
    });
    return miscount ?? eachOrder(orders, (order) => conflictRowOf(system, order, orders.indexOf(order)));
  },
};

const conflictIsLogged: Check = {
  title: { en: 'The WARN was logged', es: 'El WARN quedó en la bitácora' },
  hints: [
    {
      en: 'A log step with no level writes INFO, which wakes nobody.',
      es: 'Un paso log sin nivel escribe INFO, que no despierta a nadie.',
    },
    {
      en: 'After the INSERT: log, with loggingLevel: WARN and message: CONFLICTO orden-${variable.orden}-${variable.momento}',
      es: 'Después del INSERT: log, con loggingLevel: WARN y message: CONFLICTO orden-${variable.orden}-${variable.momento}',
    },
  ],
  async run(system) {
    const orders = ordersOf(system);
    const cause = {
      en: 'The log step needs loggingLevel: WARN, and a message made of the word CONFLICTO and then the key (TODO 4).',
      es: 'El paso log necesita loggingLevel: WARN, y un mensaje con la palabra CONFLICTO y luego la llave (TODO 4).',
    };
    const missing = await eachOrder(orders, (order) =>
      logged(system, `WARN CONFLICTO ${disputedKey(order)}`, cause, /^\S+ (WARN|INFO) .*conflicto/i),
    );
    // No order is created twice here, so that moment is never a conflict.
    const stray = system.log.find((line) => / WARN CONFLICTO orden-\w+-creada/.test(line));
    if (missing || stray === undefined) return missing;
    return {
      expected: { en: 'a WARN for conflicts only', es: 'un WARN solo para los conflictos' },
      saw: stray,
      cause: {
        en: 'It also warns of notices that are no conflict. The log step goes inside the branch that says conflicto (TODO 4).',
        es: 'También avisa de mensajes que no son conflicto. El paso log va dentro de la rama que dice conflicto (TODO 4).',
      },
    };
  },
};

const nothingOverwritten: Check = {
  title: { en: 'Nothing was overwritten', es: 'Nada se sobrescribió' },
  async run(system) {
    await system.settle();
    const show = (bodies: number, marked: number, attempts: number, atApi: number): Text => ({
      en: `as the first notice left them: ${bodies} momento, ${marked} operations; ${attempts} attempts; API: ${atApi} × POST`,
      es: `como los dejó el primer aviso: ${bodies} momento, ${marked} operaciones; ${attempts} intentos; API: ${atApi} × POST`,
    });
    return eachOrder(ordersOf(system), async (order) => {
      const { momento, first } = order.dispute;
      const values = [order.orden, momento, first.text];
      const saw = show(
        await system.count(`momento WHERE ${MOMENT} AND cuerpo = CAST($3 AS jsonb)`, values),
        // The fingerprint may be a wrong one, which is check 4's concern. Here it only has to be the first notice's.
        await system.count(`operacion JOIN momento USING (orden, momento, huella) WHERE ${MOMENT}`, [
          order.orden,
          momento,
        ]),
        await attemptsAt(system, order.orden, momento),
        system.sandbox.api.calls().filter(({ key }) => key === disputedKey(order)).length,
      );
      return compare(show(1, 3, 3, 1), saw, {
        en: 'A conflict may write to conflicto only: momento and operacion stay as the first notice left them.',
        es: 'Un conflicto solo puede escribir en conflicto: momento y operacion quedan como los dejó el primer aviso.',
      });
    });
  },
};

export const lesson: Lesson = {
  title: {
    en: 'Lesson 18: when two messages are the same',
    es: 'Lección 18: cuando dos mensajes son el mismo',
  },
  shared: ORDER_ROUTER,
  destinations: ['api', 'erp', 'partner'],
  checks: [
    routerIsUp([...DOOR_IDS, ...CHANNEL_IDS, 'warehouse-files'], {
      en: 'The router, its three channels and the warehouse poller are up',
      es: 'El router, sus tres canales y el lector del buzón están en marcha',
    }),
    shippedBeforehand,
    resendIsRepeated,
    storedOnce,
    deliveredOnce,
    contradictionIsRefused,
    conflictIsKept,
    conflictIsLogged,
    nothingOverwritten,
  ],
  promises: {
    redAtStart: [3, 4, 6, 7, 8],
    breakages: [
      {
        file: 'reconocer.camel.yaml',
        from: 'CAST(CAST(:#${body} AS jsonb) AS text)',
        to: 'CAST(:#${body} AS text)',
        red: [3, 4, 7],
      },
    ],
    printed: [
      /entregada +\| edi +\| aceptada/,
      /orden-4001-entregada .* OTRA4001/,
      /"b":2} +\| (\w{8}) \| (\w{8})\n.*\| (?!\1)\w{8} \| \2\n/,
    ],
  },
};

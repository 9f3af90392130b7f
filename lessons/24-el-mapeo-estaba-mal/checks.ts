import type { Text } from '../../src/practice/course/language.js';
import { INTAKE, routerIsUp } from '../runner/common-checks.js';
import { eachOrder } from '../runner/each-order.js';
import type { LessonSystem } from '../runner/lesson-system.js';
import { compare, type Check, type Finding, type Lesson } from '../runner/lesson.js';
import { drawnPurchase, STORY, type Purchase } from './purchases.js';
import { showStanding, standingOf, type Standing } from './standing.js';
import { playTuesday, startOfTuesday } from './tuesday.js';

const { ofMonday, complainedOf, rejected, unanswered, ofWednesday } = STORY;
const AUTHOR = { by: 'verifica', reason: 'total' };

async function ask<Answer>({ router }: LessonSystem, path: string, body?: object): Promise<Answer> {
  const { status, text } = await router.admin(path, body);
  if (status < 200 || status > 299) throw new Error(`${path}: ${status || '-'} ${text}`);
  return JSON.parse(text) as Answer;
}

/** Green when the API has each of these orders once, and with the right total. */
function eachIsRight(
  system: LessonSystem,
  purchases: Purchase[],
  why: (standing: Standing) => Text,
): Promise<Finding | undefined> {
  return eachOrder(purchases, async ({ orden, total }) => {
    const standing = await standingOf(system, orden);
    return compare(showStanding(orden, { totals: [total] }), showStanding(orden, standing), why(standing));
  });
}

const tuesdayWentWrong: Check = {
  title: {
    en: 'On Tuesday, the API took order 4001 for 129.50 in place of 259.00',
    es: 'El martes, la API tomó la orden 4001 por 129.50 en vez de 259.00',
  },
  isPrerequisite: true,
  async run(system) {
    const { orden } = complainedOf;
    const saw = showStanding(orden, await standingOf(system, orden));
    return compare(showStanding(orden, { totals: ['129.50'] }), saw, {
      en: 'Tuesday is played with the routes of inicio/, and they were changed. Edit only mio/, and restore them with: git checkout inicio',
      es: 'El martes se corre con las rutas de inicio/, y cambiaron. Edita solo mio/, y restáuralas con: git checkout inicio',
    });
  },
};

function whyWednesdayIsWrong({ totals, refusal }: Standing): Text {
  if (refusal?.status === '404') {
    return {
      en: 'A new order went by PUT, and the API has nothing to replace. When anterior is ninguna, it must go by POST (TODO 4).',
      es: 'Una orden nueva salió con PUT, y la API no tiene nada que reemplazar. Cuando anterior es ninguna, debe salir con POST (TODO 4).',
    };
  }
  if (refusal?.status === '422') {
    return {
      en: 'The API knows that key from another order. The key must differ between orders, as well as between revisions (TODO 3).',
      es: 'La API ya conoce esa llave por otra orden. La llave debe cambiar entre órdenes, además de entre revisiones (TODO 3).',
    };
  }
  if (totals.length === 0) {
    return {
      en: 'The order did not reach the API. The trace shows the step that failed: ./verifica --keep, and then npx arriero trace --show 1',
      es: 'La orden no llegó a la API. La traza muestra el paso que falló: ./verifica --keep, y luego npx arriero trace --show 1',
    };
  }
  if (totals.includes('?')) {
    return {
      en: 'The mapping gives no number as total. A name that does not exist is left out with no error, and a variable is written $variables.name (TODO 1).',
      es: 'El mapeo no da ningún número en total. Un nombre que no existe se omite sin dar error, y una variable se escribe $variables.nombre (TODO 1).',
    };
  }
  return {
    en: "The mapping's total is not each line's price times its quantity, over all the lines (TODO 1).",
    es: 'El total del mapeo no es el precio de cada renglón por su cantidad, sumando todos los renglones (TODO 1).',
  };
}

const wednesdayIsRight: Check = {
  title: {
    en: "Wednesday's order 4005 reaches the API with the right total",
    es: 'La orden 4005, del miércoles, llega a la API con el total correcto',
  },
  hints: [
    {
      en: 'Leave ./verifica --keep running, and in another terminal type npx arriero trace --show 1. Which step has 259, and what has it called that value? (TODO 1)',
      es: 'Deja corriendo ./verifica --keep y, en otra terminal, escribe npx arriero trace --show 1. ¿Qué paso tiene 259, y cómo llamó a ese valor? (TODO 1)',
    },
    {
      en: 'The SQL has the right amount, and the mapping ignores it. In pedido.jsonata: "total": $variables.total',
      es: 'El SQL tiene el importe correcto, y el mapeo lo ignora. En pedido.jsonata: "total": $variables.total',
    },
  ],
  async run(system) {
    const orders = [ofWednesday, drawnPurchase(system.draw, 'wednesday')];
    const match = { variables: { orden: ofWednesday.orden } };
    await ask(system, '/api/routes/canal-api/trace', { ...AUTHOR, messages: 1, match });
    for (const { notice } of orders) await system.send(notice);
    await system.settle();
    // The trace is stored a moment after its message ends, and the text has the learner read it.
    await system.waitFor(async () => (await system.count('traza')) > 0);
    return eachIsRight(system, orders, whyWednesdayIsWrong);
  },
};

interface Found {
  items: { orden: string }[];
  indizando: boolean;
}

async function ordersWith(system: LessonSystem, correo: string): Promise<string> {
  let found: Found = { items: [], indizando: true };
  await system.waitFor(async () => {
    found = await ask<Found>(system, `/api/orders?q=${encodeURIComponent(correo)}`);
    return !found.indizando;
  });
  const orders = found.items.map(({ orden }) => orden).sort();
  return `${correo}: ${orders.join(', ') || '-'}`;
}

const foundByAddress: Check = {
  title: {
    en: "A customer's e-mail address finds the orders that were stored before",
    es: 'El correo de un cliente encuentra las órdenes que ya estaban guardadas',
  },
  hints: [
    {
      en: 'Run the query under TODO 2. Which object is the address in, and what is its field called?',
      es: 'Corre la consulta del TODO 2. ¿Dentro de qué objeto viene el correo, y cómo se llama su campo?',
    },
    {
      en: 'In ledger.camel.yaml: search: [cliente.correo]',
      es: 'En ledger.camel.yaml: search: [cliente.correo]',
    },
  ],
  run: (system) =>
    eachOrder([complainedOf, drawnPurchase(system.draw, 'tuesday')], async ({ orden, correo, isDrawn }) =>
      compare(
        `${correo}: ${isDrawn ? orden : `${ofMonday.orden}, ${orden}`}`,
        await ordersWith(system, correo),
        {
          en: "search must have the whole path to the address in the shop's notice, with a dot between its parts (TODO 2).",
          es: 'search debe traer el camino completo al correo dentro del aviso de la tienda, con un punto entre sus partes (TODO 2).',
        },
      ),
    ),
};

interface Preview {
  items: { orden: string; verdict: string; changes: { path: string }[] }[];
}

const dryRunFindsThem: Check = {
  title: {
    en: "A dry run finds Tuesday's wrong totals, and leaves out 4002, which was right",
    es: 'Un ensayo encuentra los totales equivocados del martes, y omite la 4002, que estaba bien',
  },
  hints: [
    {
      en: "A dry run compares what was sent with what today's route would send. While the mapping is Tuesday's, nothing differs: mend check 3 first.",
      es: 'Un ensayo compara lo que se envió con lo que enviaría la ruta de hoy. Mientras el mapeo sea el del martes, nada difiere: arregla primero la comprobación 3.',
    },
    {
      en: 'Change only the total. Any other change to the body or the headers makes every order differ.',
      es: 'Cambia solo el total. Cualquier otro cambio al cuerpo o a los encabezados hace que difieran todas las órdenes.',
    },
  ],
  async run(system) {
    const request = { dryRun: true, channel: 'api', since: startOfTuesday() };
    const { items } = await ask<Preview>(system, '/api/operations/replay', request);
    const differing = items.filter(({ verdict }) => verdict === 'differs');
    const paths = new Set(differing.flatMap(({ changes }) => changes.map(({ path }) => path)));
    const show = (orders: { orden: string }[], fields: string[]): string =>
      orders.length === 0
        ? '-'
        : `${orders
            .map(({ orden }) => orden)
            .sort()
            .join(', ')}: ${fields.sort().join(', ')}`;
    const wrong = [complainedOf, rejected, unanswered, drawnPurchase(system.draw, 'tuesday')];
    const changesMore = [...paths].some((path) => path !== 'body.total');
    return compare(
      show(wrong, ['body.total']),
      show(differing, [...paths]),
      changesMore
        ? {
            en: 'Your route changes more than the total, so orders that were right would be sent again. Compare those fields with inicio/ (TODO 1, 3 and 4).',
            es: 'Tu ruta cambia algo más que el total, y se reenviarían órdenes que estaban bien. Compara esos campos con inicio/ (TODO 1, 3 y 4).',
          }
        : {
            en: 'The dry run lists the orders for which your mapping gives another total than on Tuesday. Mend the total first (TODO 1).',
            es: 'El ensayo enumera las órdenes a las que tu mapeo les da un total distinto al del martes. Corrige primero el total (TODO 1).',
          },
    );
  },
};

/** Replays Tuesday and stays until each correction has ended. Gives whether there was any. */
async function replay(system: LessonSystem): Promise<boolean> {
  const request = { ...AUTHOR, channel: 'api', since: startOfTuesday() };
  const { id } = await ask<{ id: number }>(system, '/api/operations/replay', request);
  await system.waitFor(
    async () => (await ask<{ state: string }>(system, `/api/replays/${id}`)).state !== 'running',
  );
  await system.settle();
  return (await system.count('operacion WHERE revision > 1')) > 0;
}

function whyNotCorrected({ totals, refusal }: Standing, wasAnySent: boolean): Text {
  if (refusal?.revision === 1) {
    return {
      en: "That rejection is from Tuesday, and is part of the story. The replay sent no correction for this order, because your mapping still gives it Tuesday's total. Mend the total first (TODO 1).",
      es: 'Ese rechazo es del martes, y es parte de la historia. El reenvío no mandó ninguna corrección de esta orden, porque tu mapeo todavía le da el total del martes. Corrige primero el total (TODO 1).',
    };
  }
  if (!wasAnySent) {
    return {
      en: 'The replay found nothing that differs, so it sent nothing. Mend the total first (TODO 1).',
      es: 'El reenvío no encontró nada distinto, así que no envió nada. Corrige primero el total (TODO 1).',
    };
  }
  if (refusal?.status === '422') {
    return {
      en: 'The correction went with an Idempotency-Key that the API had already seen with another body, such as the one that this order had on Tuesday. The API refuses that with 422, and changes nothing. Each revision of each order needs a key of its own (TODO 3).',
      es: 'La corrección salió con una Idempotency-Key que la API ya había visto con otro cuerpo, como la que llevó esta orden el martes. La API rechaza eso con un 422, y no cambia nada. Cada revisión de cada orden necesita su propia llave (TODO 3).',
    };
  }
  if (refusal?.status === '404') {
    return {
      en: 'A 404 is a PUT with nothing to replace, or a call to the wrong path. An order that was rechazada goes by POST to /pedidos, and a PUT goes to /pedidos/ and the order (TODO 4).',
      es: 'Un 404 es un PUT sin nada que reemplazar, o una llamada a otra dirección. Una orden que fue rechazada sale con POST a /pedidos, y un PUT va a /pedidos/ seguido de la orden (TODO 4).',
    };
  }
  if (totals.length > 1) {
    return {
      en: 'The correction went by POST, so the API has the order twice. It needs a PUT whenever an earlier revision arrived, or may have. The list of the filter takes no spaces, and the filter goes after the headers for POST (TODO 4).',
      es: 'La corrección salió con POST, y la API tiene el pedido dos veces. Hace falta un PUT siempre que una revisión anterior llegó, o pudo llegar. La lista del filtro no lleva espacios, y el filtro va después de los encabezados del POST (TODO 4).',
    };
  }
  return {
    en: 'If check 3 is red, mend that first. Otherwise see what the API said: ./verifica sql "SELECT desenlace, respuesta FROM intento"',
    es: 'Si la 3 está en rojo, arréglala primero. Si no, mira qué dijo la API: ./verifica sql "SELECT desenlace, respuesta FROM intento"',
  };
}

/** A check of these orders after the replay, which the first such check makes. */
function corrected(check: Omit<Check, 'run'>, ordersOf: (system: LessonSystem) => Purchase[]): Check {
  return {
    ...check,
    async run(system) {
      const wasAnySent = await system.once(replay);
      return eachIsRight(system, ordersOf(system), (standing) => whyNotCorrected(standing, wasAnySent));
    },
  };
}

const acceptedAreReplaced = corrected(
  {
    title: {
      en: 'After the replay, the API has 4001 once, and with the right total',
      es: 'Tras el reenvío, la API tiene la 4001 una sola vez, y con el total correcto',
    },
    hints: [
      {
        en: 'A 422 means that the API took the correction for a retry (TODO 3). Two totals mean that it took it for a new order (TODO 4).',
        es: 'Un 422 quiere decir que la API tomó la corrección por un reintento (TODO 3). Dos totales, que la tomó por un pedido nuevo (TODO 4).',
      },
      {
        en: "The key is ${variable.idempotencia}. After the two headers for POST, add the lesson's filter, with aceptada in its list.",
        es: 'La llave es ${variable.idempotencia}. Después de los dos encabezados del POST, agrega el filtro de la lección, con aceptada en su lista.',
      },
    ],
  },
  (system) => [complainedOf, drawnPurchase(system.draw, 'tuesday')],
);

const doubtfulAreRight = corrected(
  {
    title: {
      en: 'The same holds for 4003, which it had rejected, and for 4004, whose answers were lost',
      es: 'Lo mismo con la 4003, que había rechazado, y con la 4004, cuyas respuestas se perdieron',
    },
    hints: [
      {
        en: 'The API never had 4003. Does it have 4004? Does the router know? (TODO 4)',
        es: 'La API nunca tuvo la 4003. ¿Tiene la 4004? ¿Lo sabe el router? (TODO 4)',
      },
      {
        en: "The filter is ${variable.anterior} in 'aceptada,no_se_sabe'",
        es: "El filtro es ${variable.anterior} in 'aceptada,no_se_sabe'",
      },
    ],
  },
  () => [rejected, unanswered],
);

export const lesson: Lesson = {
  title: { en: 'Lesson 24: the mapping was wrong', es: 'Lección 24: el mapeo estaba mal' },
  shared: INTAKE,
  destinations: ['api'],
  async prepare(system) {
    await playTuesday(system, lesson);
    const { api } = system.sandbox;
    // The practice API takes a PUT of any order, and a real one has nothing to replace.
    api.fault = ({ method, path }) =>
      method === 'PUT' && !api.hasOrder(path.replace('/pedidos/', '')) ? { status: 404 } : undefined;
    return {};
  },
  checks: [
    routerIsUp(['door-orders', 'canal-api']),
    tuesdayWentWrong,
    wednesdayIsRight,
    foundByAddress,
    dryRunFindsThem,
    acceptedAreReplaced,
    doubtfulAreRight,
  ],
  promises: {
    redAtStart: [3, 4, 5, 6, 7],
    breakages: [
      { file: 'canal-api.camel.yaml', from: "in 'aceptada,no_se_sabe'", to: "== 'aceptada'", red: [7] },
    ],
    printed: [
      /variable total = 259/,
      /"correo": "clienta@example.com"/,
      /4003 +\| +2 +\| aceptada/,
      /4001 +\| +1 +\| 2/,
      /4000 creada to api: differs[^]*129\.5 → 518[^]*1 operation would be sent/,
    ],
  },
};

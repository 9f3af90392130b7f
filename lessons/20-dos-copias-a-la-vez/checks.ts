import { changed, type Notice } from '../../src/practice/notices.js';
import { showAnswer, type Answer } from '../../src/practice/sender.js';
import { API_AND_ERP, atApi, atErp, sendInTurn } from '../runner/api-and-erp.js';
import { DOOR_IDS, logged, routerIsUp, tally } from '../runner/common-checks.js';
import type { Text } from '../../src/practice/course/language.js';
import { compare, type Check, type Lesson } from '../runner/lesson.js';
import { eachOrder } from '../runner/each-order.js';
import type { LessonSystem } from '../runner/lesson-system.js';
import { drawnOrder, storyOrder, type Order } from '../runner/orders.js';
import { race } from '../runner/race.js';

const LESSON_18 = 'lessons/18-cuando-dos-mensajes-son-el-mismo';

/** The story's order, and the one that is drawn to go through the same checks. */
function pairOf({ draw }: LessonSystem, orden: string): Order[] {
  return [storyOrder(orden), drawnOrder(draw, `beside ${orden}`)];
}

/** The order's delivery as the carrier sends it for the nth time, counted from 0. */
function stamped({ delivered, times, renglones }: Order, reenvio = 0): Notice {
  const enviado = new Date(Date.parse(times.entregada) + 2000 + reenvio * 300_000).toISOString();
  return changed(delivered, { enviado, detalle: { bultos: renglones.length + 1, reenvio } });
}

const shippedBeforehand: Check = {
  title: {
    en: 'Orders 4001 and 4002 are shipped beforehand',
    es: 'Las órdenes 4001 y 4002 están embarcadas de antemano',
  },
  isPrerequisite: true,
  run: (system) =>
    eachOrder([...pairOf(system, '4001'), ...pairOf(system, '4002')], async ({ orden, created, shipped }) => {
      const statuses = await sendInTurn(system, created, shipped);
      await system.settle();
      return compare('202 202; API: creado, embarcado', `${statuses}; API: ${atApi(system, orden)}`, {
        en: 'A notice never seen must be stored once, and visto must be nuevo when the answer is chosen (TODO 1).',
        es: 'Un aviso nunca visto debe guardarse una vez, y visto debe ser nuevo al escoger la respuesta (TODO 1).',
      });
    }),
};

function whyRaceWasLost(answers: Answer[]): Text {
  if (answers.every(({ resultado }) => resultado === 'recibida')) {
    return {
      en: 'Both were told recibida, and only one was stored. ledger:store corrects visto, so it must run before the choice that answers (TODO 1).',
      es: 'A las dos se les contestó recibida, y solo una se guardó. ledger:store corrige visto, así que debe correr antes del choice que contesta (TODO 1).',
    };
  }
  if (answers.every(({ status }) => status < 500)) {
    return {
      en: 'The answer must follow visto as ledger:store left it. No step between the store and the choice may set it again, and ledger:recognise does (TODO 1).',
      es: 'La respuesta debe seguir a visto tal como lo dejó ledger:store. Ningún paso entre el guardado y el choice debe cambiarlo, y ledger:recognise lo cambia (TODO 1).',
    };
  }
  return {
    en: 'Both read "nothing stored", so both were nuevo, and the second INSERT hit the UNIQUE. ledger:store turns that clash into a verdict (TODO 1).',
    es: 'Las dos leyeron «no hay nada guardado», las dos fueron nuevo, y el segundo INSERT chocó con el UNIQUE. ledger:store convierte ese choque en un veredicto (TODO 1).',
  };
}

const equalCopies: Check = {
  title: {
    en: "Two copies of 4001's delivery at once: one is recibida, the other repetido",
    es: 'Dos copias de la entrega de la 4001 a la vez: una es recibida, y la otra, repetido',
  },
  hints: [
    {
      en: 'No read can tell these two apart, since neither has written yet. Which step finds out who came first? (TODO 1)',
      es: 'Ninguna lectura puede distinguirlas, porque ninguna ha escrito todavía. ¿Qué paso descubre cuál llegó primero? (TODO 1)',
    },
    {
      en: 'ledger:store sets visto again. Inside the choice that is too late: the branch is already chosen.',
      es: 'ledger:store vuelve a poner visto. Dentro del choice ya es tarde: la rama ya se escogió.',
    },
    {
      en: "First ledger:recognise; then a filter on ${variable.visto} != 'repetido' with ledger:store; then the choice, with no storing left in it.",
      es: "Primero ledger:recognise; luego un filter sobre ${variable.visto} != 'repetido' con ledger:store; al final el choice, que ya no guarda nada.",
    },
  ],
  run: (system) =>
    eachOrder(pairOf(system, '4001'), async (order) => {
      const copies = [stamped(order), stamped(order)];
      const answers = await race(system, { orden: order.orden, momento: 'entregada' }, copies);
      const saw = tally(answers.map(showAnswer));
      return compare('1 × 202 recibida, 1 × 202 repetido', saw, whyRaceWasLost(answers));
    }),
};

const deliveredOnce: Check = {
  title: {
    en: 'The API and the ERP got that delivery once',
    es: 'La API y el ERP recibieron esa entrega una vez',
  },
  async run(system) {
    await system.settle();
    return eachOrder(pairOf(system, '4001'), async ({ orden }) =>
      compare(
        'API: creado, embarcado, entregado; ERP: creada, embarcada, entregada',
        `API: ${atApi(system, orden)}; ERP: ${await atErp(system, orden)}`,
        {
          en: 'Neither copy was stored, or a channel failed. See: ./verifica sql "SELECT * FROM intento"',
          es: 'No se guardó ninguna copia, o falló un canal. Mira: ./verifica sql "SELECT * FROM intento"',
        },
      ),
    );
  },
};

const differentCopies: Check = {
  title: {
    en: 'Two different deliveries of 4002 at once: one is recibida, the other a conflict on record',
    es: 'Dos entregas distintas de la 4002 a la vez: una es recibida, y la otra, un conflicto registrado',
  },
  hints: [
    {
      en: 'It is the race of check 3, but the loser has other content. What should it be told? (TODO 1)',
      es: 'Es la carrera de la comprobación 3, pero la que pierde trae otro contenido. ¿Qué hay que contestarle? (TODO 1)',
    },
    {
      en: 'ledger:store keeps the conflict and sets visto to conflicto. Choose the answer after it.',
      es: 'ledger:store conserva el conflicto y pone visto en conflicto. Escoge la respuesta después.',
    },
  ],
  run: (system) =>
    eachOrder(pairOf(system, '4002'), async ({ orden, delivered, contradicted }) => {
      const answers = await race(system, { orden, momento: 'entregada' }, [delivered, contradicted]);
      const show = (told: string, rows: number): Text => ({
        en: `${told}; rows in conflicto: ${rows}`,
        es: `${told}; renglones en conflicto: ${rows}`,
      });
      return compare(
        show('1 × 202 recibida, 1 × 409 conflicto', 1),
        show(tally(answers.map(showAnswer)), await system.count('conflicto WHERE orden = $1', [orden])),
        answers.some(({ resultado }) => resultado === 'repetido')
          ? {
              en: 'The two differ in guia, which is content. Do not ignore it (TODO 3).',
              es: 'Las dos difieren en guia, que es contenido. No la ignores (TODO 3).',
            }
          : whyRaceWasLost(answers),
      );
    }),
};

const restampedResend: Check = {
  title: {
    en: "A resend of 4001's delivery, with a new stamp and count, is repetido",
    es: 'Un reenvío de la entrega de la 4001, con otra hora de envío y otro contador, es repetido',
  },
  hints: [
    {
      en: 'Run the query under TODO 3 and compare its two columns of values. Two fields differ, and one is inside another.',
      es: 'Corre la consulta del TODO 3 y compara sus dos columnas de valores. Difieren dos campos, y uno está dentro de otro.',
    },
    {
      en: 'In ledger.camel.yaml: ignore: [enviado, detalle.reenvio]. Only the ledger: steps read it.',
      es: 'En ledger.camel.yaml: ignore: [enviado, detalle.reenvio]. Solo los pasos ledger: lo leen.',
    },
  ],
  run: (system) =>
    eachOrder(pairOf(system, '4001'), async (order) => {
      const resend = stamped(order, order.isDrawn ? system.draw.integer('reenvio', 2, 9) : 1);
      return compare('202 repetido', showAnswer(await system.send(resend)), {
        en: 'A field that changes on each resend still counts as content. List every such field in ignore, with a dot for one inside another (TODO 3). Only the ledger: steps read that list (TODO 1).',
        es: 'Un campo que cambia en cada reenvío sigue contando como contenido. Ponlos todos en ignore, con punto el que esté dentro de otro (TODO 3). Esa lista solo la leen los pasos ledger: (TODO 1).',
      });
    }),
};

/** Changes of content, by the field that each is in. The drawn order has them in the fields that the story leaves alone. */
function realChangesTo({ draw }: LessonSystem, { isDrawn, otherGuia }: Order): Record<string, object> {
  if (isDrawn) {
    return {
      recibio: { recibio: draw.letters('another recibio', 7) },
      paqueteria: { paqueteria: draw.letters('another paqueteria', 5) },
    };
  }
  return {
    guia: { guia: otherGuia },
    entregada: { entregada: '2026-02-05T17:40:00-06:00' },
    'detalle.bultos': { detalle: { bultos: 1, reenvio: 0 } },
  };
}

function whyNoConflict(hidden: string[]): Text {
  if (hidden.length === 0) {
    return {
      en: 'The route failed on a conflict, which points to a fault in your warning (TODO 2).',
      es: 'La ruta falló ante un conflicto, lo que apunta a un error en tu advertencia (TODO 2).',
    };
  }
  return {
    en: `ignore hides a real change in ${hidden.join(', ')}. Name only the fields about the sending, and no whole object (TODO 3).`,
    es: `ignore esconde un cambio real en ${hidden.join(', ')}. Nombra solo los campos que hablan del envío, y ningún objeto entero (TODO 3).`,
  };
}

const realChanges: Check = {
  title: {
    en: 'Another guia, time of delivery or number of parcels is still a conflict',
    es: 'Otra guía, otra hora de entrega u otro número de bultos sigue siendo conflicto',
  },
  hints: [
    {
      en: 'Ignoring an object ignores all that is in it. Is all of detalle about the sending? (TODO 3)',
      es: 'Ignorar un objeto es ignorar todo lo que trae. ¿Todos los campos de detalle hablan del envío del aviso? (TODO 3)',
    },
  ],
  run: (system) =>
    eachOrder(pairOf(system, '4001'), async (order) => {
      const answers: { field: string; status: string }[] = [];
      for (const [field, change] of Object.entries(realChangesTo(system, order)))
        answers.push({ field, status: await sendInTurn(system, changed(stamped(order), change)) });
      return compare(
        answers.map(({ field }) => `${field}: 409`).join(', '),
        answers.map(({ field, status }) => `${field}: ${status}`).join(', '),
        whyNoConflict(answers.filter(({ status }) => status === '202').map(({ field }) => field)),
      );
    }),
};

function whyNotOnce(rows: number): Text {
  if (rows === 1) {
    return {
      en: 'Log a WARN that starts with CONFLICTO and the key, for each conflict, when its veces is 1 (TODO 2).',
      es: 'Escribe un WARN que empiece con CONFLICTO y la llave, por cada conflicto, cuando su veces sea 1 (TODO 2).',
    };
  }
  return {
    en: 'A conflict must go through ledger:store, which keeps one row for it. ledger:recognise writes none, and direct:reconocer one each time (TODO 1).',
    es: 'Un conflicto debe pasar por ledger:store, que le guarda un solo renglón. ledger:recognise no escribe ninguno, y direct:reconocer, uno cada vez (TODO 1).',
  };
}

const oneWarning: Check = {
  title: {
    en: 'One contradiction of 4003, sent three times, makes one row and one WARN',
    es: 'Una contradicción de la 4003, enviada tres veces, deja un renglón y un WARN',
  },
  hints: [
    {
      en: 'The store counts how often it has seen this contradiction. At which count is it news? (TODO 2)',
      es: 'El guardado cuenta las veces que ha visto esta contradicción. ¿En cuál es noticia? (TODO 2)',
    },
    {
      en: "After ledger:store, log inside a filter on ${variable.visto} == 'conflicto' && ${variable.conflicto[veces]} == 1",
      es: "Después de ledger:store, pon el log en un filter sobre ${variable.visto} == 'conflicto' && ${variable.conflicto[veces]} == 1",
    },
  ],
  run: (system) =>
    eachOrder(
      pairOf(system, '4003'),
      async ({ orden, created, shipped, delivered, contradicted, otherGuia }) => {
        await sendInTurn(system, created, shipped, delivered, contradicted, contradicted, contradicted);
        const rows = await system.count('conflicto WHERE orden = $1', [orden]);
        // The log keeps its order: once another conflict's warning is in, none about the delivery is on its way.
        await system.send(changed(shipped, { guia: otherGuia }));
        const unwarned = await logged(system, `WARN CONFLICTO orden-${orden}-embarcada`, whyNotOnce(rows));
        const ofOthers = new RegExp(`WARN CONFLICTO orden-${orden}-(creada|entregada)`);
        const warnings = system.log.filter((line) => ofOthers.test(line));
        await system.settle();
        const show = (kept: number, warned: number): Text => ({
          en: `rows in conflicto: ${kept}; WARN: ${warned}`,
          es: `renglones en conflicto: ${kept}; WARN: ${warned}`,
        });
        return compare(show(1, 1), show(rows, warnings.length), whyNotOnce(rows)) ?? unwarned;
      },
    ),
};

export const lesson: Lesson = {
  ...API_AND_ERP,
  title: { en: 'Lesson 20: two copies at once', es: 'Lección 20: dos copias a la vez' },
  shared: [
    ...API_AND_ERP.shared,
    `${LESSON_18}/solucion/orden-router/reconocer.camel.yaml`,
    `${LESSON_18}/inicio/orden-router/guardar-momento.camel.yaml`,
  ],
  checks: [
    routerIsUp([...DOOR_IDS, 'recibir-momento', 'channel-api', 'channel-erp']),
    shippedBeforehand,
    equalCopies,
    deliveredOnce,
    differentCopies,
    restampedResend,
    realChanges,
    oneWarning,
  ],
  promises: {
    redAtStart: [3, 5, 6, 8],
    breakages: [{ file: 'recibir-momento.camel.yaml', from: "!= 'repetido'", to: "== 'nuevo'", red: [8] }],
    printed: [
      /guia +\| "PAQX4001" +\| "OTRA4001"/,
      /3 +\| orden-4001-entregada +\| +1 +\| OTRA4001/,
      /orden-4003-entregada +\| +3 /,
      /555-0100/,
    ],
  },
};

import { newWebhookSecret, showAnswer } from '../../src/practice/sender.js';
import { routerIsUp, showAnswers } from '../runner/common-checks.js';
import type { Text } from '../../src/practice/course/language.js';
import { eachOrder } from '../runner/each-order.js';
import type { LessonSystem } from '../runner/lesson-system.js';
import type { Check, Lesson } from '../runner/lesson.js';
import { carrierSettings, pay, place, salesOf, type Sale } from './sales.js';
import { asleep, atRest, ended, judge, OF_ORDER, sold, type Standing } from './standing.js';

const MOST_RETRIES = 10;

const reservedOnce: Check = {
  title: {
    en: 'Order 4001 comes twice, and its goods are reserved once',
    es: 'La orden 4001 llega dos veces, y su mercancía se aparta una sola',
  },
  isPrerequisite: true,
  run: (system) =>
    eachOrder(salesOf(system, '4001'), async (sale) => {
      const answers = showAnswers(await place(system, sale), await place(system, sale));
      const standing = await atRest(system, sale);
      const reserved = await system.count(`movimiento WHERE orden = $1 AND tipo = 'apartado'`, [sale.orden]);
      return judge(
        ['200 nuevo, 200 repetido; 1 × apartado'],
        [`${answers}; ${reserved} × apartado`],
        standing,
        {
          en: 'door-orders and the state Apartar were given, and the workflow must start there. Compare with inicio/.',
          es: 'door-orders y el estado Apartar ya venían hechos, y el flujo debe empezar ahí. Compara con inicio/.',
        },
      );
    }),
};

const sleeps: Check = {
  title: {
    en: 'Unpaid, it sleeps, with an alarm in 72 hours',
    es: 'Mientras no se paga, duerme, con una alarma a las 72 horas',
  },
  hints: [
    {
      en: 'The sequence of the states in the file means nothing. Where does the Next of Apartar lead? (TODO 1)',
      es: 'El orden de los estados en el archivo no significa nada. ¿Adónde lleva el Next de Apartar? (TODO 1)',
    },
    {
      en: 'Apartar gets Next: EsperarPago. That state has Resource: signal:pago, TimeoutSeconds: 259200, ResultPath: $.pago and Next: Embarcar.',
      es: 'Apartar lleva Next: EsperarPago. Ese estado tiene Resource: signal:pago, TimeoutSeconds: 259200, ResultPath: $.pago y Next: Embarcar.',
    },
  ],
  run: (system) =>
    eachOrder(salesOf(system, '4001'), async (sale) => {
      const standing = await atRest(system, sale);
      const [alarm] = await system.query<{ hours: string | null }>(
        `SELECT round(extract(epoch FROM min(vence) - now()) / 3600)::text AS hours FROM paso WHERE ${OF_ORDER}`,
        [sale.orden],
      );
      const saw = alarm?.hours ? [standing, `${alarm.hours} h`] : [standing];
      const noWait = {
        en: 'Nothing waits for the payment: Apartar must lead to a Task whose Resource is signal:pago (TODO 1).',
        es: 'Nada espera el pago: Apartar debe llevar a un Task cuyo Resource sea signal:pago (TODO 1).',
      };
      const wrongAlarm = {
        en: 'The wait needs TimeoutSeconds: three days, in seconds (TODO 1).',
        es: 'La espera necesita TimeoutSeconds: tres días, en segundos (TODO 1).',
      };
      return judge(
        [asleep('apartado'), '72 h'],
        saw,
        standing,
        standing.status === 'asleep' ? wrongAlarm : noWait,
      );
    }),
};

const SIGNAL_IS_LOST = {
  en: 'The execution must wait for signal:pago (TODO 1), and door-payments must send a signal of that name, with the order in llave (TODO 2).',
  es: 'La ejecución debe esperar signal:pago (TODO 1), y door-payments debe mandar una señal con ese nombre, con la orden en llave (TODO 2).',
};

const SALE_FAILS = {
  en: 'The order shipped, and then its execution failed. After Embarcar it must end well, with End: true.',
  es: 'La orden se embarcó, y luego su ejecución falló. Después de Embarcar debe terminar bien, con End: true.',
};

function whyNotSold({ status, done }: Standing): Text {
  return status === 'failed' && done.includes('embarque') ? SALE_FAILS : SIGNAL_IS_LOST;
}

const wakesAfterACrash: Check = {
  title: {
    en: 'The router is killed, the payment reaches another, and 4001 ships',
    es: 'El router muere, el pago le llega a otro, y la 4001 se embarca',
  },
  hints: [
    {
      en: 'The payment must find one execution among all those asleep. How did door-orders name it? (TODO 2)',
      es: 'El pago debe dar con una ejecución entre todas las que duermen. ¿Cómo le puso nombre door-orders? (TODO 2)',
    },
    {
      en: 'Copy the step that sets llave, and after it write to: workflow:pedido?signal=pago.',
      es: 'Copia el paso que pone llave, y después escribe to: workflow:pedido?signal=pago.',
    },
  ],
  async run(system) {
    const sales = await Promise.all(
      salesOf(system, '4001').map(async (sale) => ({ ...sale, before: await atRest(system, sale) })),
    );
    await system.restart();
    return eachOrder(sales, async (sale) => {
      const answer = await pay(system, sale);
      const after = await atRest(system, sale);
      const expected = [asleep('apartado'), '200 entregada', sold('apartado, embarque')];
      return judge(expected, [sale.before, showAnswer(answer), after], after, whyNotSold(after));
    });
  },
};

const earlySignalIsKept: Check = {
  title: {
    en: 'The payment of 4002 comes before its order, is kept, and ships it',
    es: 'El pago de la 4002 llega antes que su orden, se guarda y la embarca',
  },
  hints: [
    {
      en: 'An early signal needs no state of its own: the router keeps it. Mend check 4 first.',
      es: 'Una señal adelantada no necesita su propio estado: el router la guarda. Arregla primero la comprobación 4.',
    },
    {
      en: 'Without ?signal=pago, the step starts an execution with the payment as its order (TODO 2).',
      es: 'Sin ?signal=pago, el paso inicia una ejecución con el pago como si fuera la orden (TODO 2).',
    },
  ],
  run: (system) =>
    eachOrder(salesOf(system, '4002'), async (sale) => {
      const answer = await pay(system, sale);
      await place(system, sale);
      const standing = await atRest(system, sale);
      const expected = ['200 guardada', sold('apartado, embarque')];
      return judge(expected, [showAnswer(answer), standing], standing, whyNotSold(standing));
    }),
};

const unpaidIsReleased: Check = {
  title: {
    en: 'Three days pass with 4003 unpaid, and its goods are released',
    es: 'Pasan tres días sin que se pague la 4003, y su mercancía se libera',
  },
  hints: [
    {
      en: 'Running out of time is an error of the state that waits. What has been done by then, and what has not? (TODO 3)',
      es: 'Que se acabe el tiempo es un error del estado que espera. ¿Qué se ha hecho para entonces, y qué no? (TODO 3)',
    },
    {
      en: 'In EsperarPago, Catch [States.Timeout] with ResultPath: $.falla and Next: Liberar. Liberar is like Embarcar, with Resource: direct:liberar.',
      es: 'En EsperarPago, un Catch de [States.Timeout] con ResultPath: $.falla y Next: Liberar. Liberar es como Embarcar, con Resource: direct:liberar.',
    },
  ],
  run: (system) =>
    eachOrder(salesOf(system, '4003'), async (sale) => {
      await place(system, sale);
      await atRest(system, sale);
      await system.query(`UPDATE paso SET vence = now() WHERE tarea IS NULL AND ${OF_ORDER}`, [sale.orden]);
      const standing = await atRest(system, sale);
      return judge([ended('apartado, liberacion')], [standing], standing, {
        en: 'The wait needs a Catch for States.Timeout that leads to direct:liberar, and to nothing else (TODO 1 and 3).',
        es: 'La espera necesita un Catch de States.Timeout que lleve a direct:liberar, y a nada más (TODO 1 y 3).',
      });
    }),
};

/** Skips the waits of any Retry that the learner has added, but not the three days. */
async function placeAndPay(system: LessonSystem, sale: Sale): Promise<Standing> {
  await place(system, sale);
  await pay(system, sale);
  const skip = `UPDATE paso SET vence = now() WHERE ${OF_ORDER} AND vence < now() + interval '1 day' RETURNING id`;
  let standing = await atRest(system, sale);
  for (let retry = 0; retry < MOST_RETRIES && (await system.query(skip, [sale.orden])).length > 0; retry++)
    standing = await atRest(system, sale);
  return standing;
}

const refusedIsUndone: Check = {
  title: {
    en: 'The carrier refuses 4004, which is refunded and then released',
    es: 'La paquetería rechaza la 4004, que se reembolsa y luego se libera',
  },
  hints: [
    {
      en: 'By then the goods are reserved and the money is taken. Which came last? One of the two states you have already (TODO 4).',
      es: 'Para entonces ya se apartó la mercancía y ya se cobró. ¿Qué fue lo último? Uno de los dos estados ya lo tienes (TODO 4).',
    },
    {
      en: 'In Embarcar, Catch [SinCobertura] with ResultPath: $.falla and Next: Reembolsar. That state has its own ResultPath, and Next: Liberar.',
      es: 'En Embarcar, un Catch de [SinCobertura] con ResultPath: $.falla y Next: Reembolsar. Ese estado lleva su propio ResultPath, y Next: Liberar.',
    },
  ],
  run: (system) =>
    eachOrder(salesOf(system, '4004', 'refused'), async (sale) => {
      const standing = await placeAndPay(system, sale);
      const cause = {
        en: 'Embarcar needs a Catch for SinCobertura that leads to the refund, and from there to the release (TODO 4).',
        es: 'Embarcar necesita un Catch de SinCobertura que lleve al reembolso, y de ahí a la liberación (TODO 4).',
      };
      const expected = [ended('apartado, reembolso, liberacion')];
      return judge(expected, [standing], standing, standing.status === 'asleep' ? SIGNAL_IS_LOST : cause);
    }),
};

const unknownIsNotUndone: Check = {
  title: {
    en: 'The carrier takes 4005 but its answer is lost, and nothing is undone',
    es: 'La paquetería se lleva la 4005 pero su respuesta se pierde, y nada se deshace',
  },
  run: (system) =>
    eachOrder(salesOf(system, '4005', 'unanswered'), async (sale) => {
      // Left failed for a person, or retried: either is right, so only what was done is judged.
      const standing = await placeAndPay(system, sale);
      const cause = {
        en: 'No answer is not a refusal: the parcel left. The Catch of Embarcar must name SinCobertura alone (TODO 4).',
        es: 'Que no conteste no es un rechazo: el paquete sí salió. El Catch de Embarcar debe nombrar solo SinCobertura (TODO 4).',
      };
      return judge(
        ['apartado, embarque'],
        [standing.done],
        standing,
        standing.status === 'asleep' ? SIGNAL_IS_LOST : cause,
      );
    }),
};

export const lesson: Lesson = {
  title: { en: 'Lesson 23: a workflow that sleeps', es: 'Lección 23: un flujo que duerme' },
  shared: ['lessons/comun/tareas-del-pedido.camel.yaml'],
  destinations: [],
  async prepare(system) {
    await system.query(`
      CREATE TABLE movimiento (
        id integer GENERATED ALWAYS AS IDENTITY, llave text PRIMARY KEY,
        orden text NOT NULL, tipo text NOT NULL, detalle text NOT NULL)`);
    return { WEBHOOK_SECRET: newWebhookSecret(), ...carrierSettings(system) };
  },
  checks: [
    routerIsUp(['door-orders', 'door-payments'], {
      en: 'The router starts with your routes and your workflow',
      es: 'El router arranca con tus rutas y tu flujo',
    }),
    reservedOnce,
    sleeps,
    wakesAfterACrash,
    earlySignalIsKept,
    unpaidIsReleased,
    refusedIsUndone,
    unknownIsNotUndone,
  ],
  promises: {
    redAtStart: [3, 4, 5, 6, 7],
    breakages: [{ file: 'pedido.asl.yaml', from: '[SinCobertura]', to: '[States.ALL]', red: [8] }],
    printed: [
      /4004 +\| SUCCEEDED +\| apartado, reembolso, liberacion/,
      /4005 +\| FAILED +\| apartado, embarque/,
      /\| Reembolsar\b[^]*\| Liberar\b/,
      /SocketTimeoutException/,
      /4005 +\| embarque +\| 99999 *\n(?!.*4005)/,
      /"resultado":"ignorada"/,
    ],
  },
};

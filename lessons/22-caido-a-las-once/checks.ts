import { newWebhookSecret, showAnswer } from '../../src/practice/sender.js';
import { INTAKE, routerIsUp, tally } from '../runner/common-checks.js';
import type { Text } from '../../src/practice/course/language.js';
import type { LessonSystem } from '../runner/lesson-system.js';
import { compare, type Check, type Lesson } from '../runner/lesson.js';
import { errorIn } from '../runner/diagnosis.js';
import { eachOrder } from '../runner/each-order.js';
import { drawnOrder, storyOrder, type Order } from '../runner/orders.js';
import { CarrierList } from './carrier-list.js';
import { sweepIntervalOf } from './sweep-interval.js';

const ZONE = 'America/Mexico_City';
const BY_WEBHOOK = storyOrder('4004');
const SCHEDULE = `nombre LIKE 'cron corte %'`;
// A schedule that is not durable never writes its record.
const RECORD_LIMIT_MS = 3000;

// Parcels are not delivered in the sequence of their orders.
function lostOf({ draw }: LessonSystem): Order[] {
  return [storyOrder('4002'), storyOrder('4006'), storyOrder('4001'), drawnOrder(draw), storyOrder('4005')];
}

const carrierOf = (): CarrierList => new CarrierList();

/** Kills the router, and starts another that finds a week gone by. Gives the time at which that week ends. */
async function outage(system: LessonSystem): Promise<Date> {
  await system.settle();
  const record = `arrendamiento WHERE ${SCHEDULE} AND avance ? 'due'`;
  await system.waitFor(async () => (await system.count(record)) > 0, RECORD_LIMIT_MS);
  await system.router.kill();
  for (const order of [BY_WEBHOOK, ...lostOf(system)]) system.once(carrierOf).add(order);

  const end = new Date();
  const lastRun = { due: new Date(end.getTime() - 7 * 24 * 3_600_000), finished: true };
  await system.query(`UPDATE arrendamiento SET avance = $1, ficha = 0 WHERE ${SCHEDULE}`, [lastRun]);
  await system.query('UPDATE arrendamiento SET vence = now()');
  await system.restart();
  return end;
}

/** Runs the sweep now, and gives the router's complaint if it failed. */
async function sweep(system: LessonSystem): Promise<string | undefined> {
  const { text } = await system.router.admin('/api/routes/rescate/trigger', {});
  await system.settle();
  const { outcome, error } = JSON.parse(text) as { outcome?: string; error?: string };
  if (outcome !== 'failed') return undefined;
  return error ?? system.log.findLast((line) => line.includes(' WARN Polling '))?.replace(/^\S+ /, '');
}

function deliveredAtApi({ sandbox }: LessonSystem): string[] {
  return sandbox.api
    .effects()
    .map(({ pedido }) => pedido)
    .sort();
}

const webhookArrives: Check = {
  title: {
    en: `Before eleven, the webhook of order ${BY_WEBHOOK.orden} gets 202`,
    es: `Antes de las once, el webhook de la orden ${BY_WEBHOOK.orden} recibe 202`,
  },
  isPrerequisite: true,
  async run(system) {
    return compare('202 recibida', showAnswer(await system.send(BY_WEBHOOK.delivered)), {
      en: 'puerta.camel.yaml was changed. Copy it again from inicio/.',
      es: 'Cambió puerta.camel.yaml. Cópialo otra vez de inicio/.',
    });
  },
};

function whyNotRescued(delivered: string[]): Text {
  if (new Set(delivered).size < delivered.length) {
    return {
      en: 'The API heard twice of a notice that had come by webhook. The sweep must send each one to direct:recibir-entrega, where the ledger knows a repeat (TODO 1).',
      es: 'La API se enteró dos veces de un aviso que ya había llegado por webhook. El barrido debe mandar cada uno a direct:recibir-entrega, donde el ledger reconoce los repetidos (TODO 1).',
    };
  }
  if (delivered.length > 1) {
    return {
      en: 'The sweep stopped at the end of the first page. It needs nextLink, with a path that the page has (TODO 2).',
      es: 'El barrido se detuvo al final de la primera página. Necesita nextLink, con un JSONPath que exista en la página (TODO 2).',
    };
  }
  return {
    en: 'The sweep stored nothing. Its steps must leave the notice alone in the body, and send it to direct:recibir-entrega (TODO 1).',
    es: 'El barrido no guardó nada. Sus pasos deben dejar en el cuerpo solo el aviso y mandarlo a direct:recibir-entrega (TODO 1).',
  };
}

function whySweepFailed(complaint: string): Text {
  if (/cursor/i.test(complaint)) {
    return {
      en: 'The sweep found no cursor in an event. In that path, $ is one event and not the page (TODO 3).',
      es: 'El barrido no encontró el cursor en un evento. En ese JSONPath, $ es un evento y no la página (TODO 3).',
    };
  }
  if (complaint.includes('is required')) {
    return {
      en: 'recibir-entrega got no notice. It wants the aviso alone, not the event around it (TODO 1).',
      es: 'recibir-entrega no recibió un aviso. Espera solo el aviso, no el evento que lo envuelve (TODO 1).',
    };
  }
  return {
    en: 'The sweep failed. In its steps and in cursor, $ is one event (TODO 1 and 3). In nextLink, $ is the page (TODO 2).',
    es: 'El barrido falló. En sus pasos y en cursor, $ es un evento (TODO 1 y 3). En nextLink, $ es la página (TODO 2).',
  };
}

const lostAreRescued: Check = {
  title: {
    en: 'Five webhooks are lost while the router is down, and one sweep brings them in',
    es: 'Se pierden cinco webhooks con el router caído, y un solo barrido los rescata',
  },
  hints: [
    {
      en: 'The body is a whole event, with its folio. Which part of it would the webhook have brought, and where does the door send that? (TODO 1)',
      es: 'El cuerpo es un evento entero, con su folio. ¿Qué parte habría traído el webhook, y adónde la manda la puerta? (TODO 1)',
    },
    {
      en: 'Two steps: setBody with jsonpath: $.aviso, and then to: direct:recibir-entrega (TODO 1).',
      es: 'Son dos pasos: setBody con jsonpath: $.aviso, y luego to: direct:recibir-entrega (TODO 1).',
    },
    {
      en: 'A page holds three events. Under items, add nextLink: $.siguiente (TODO 2).',
      es: 'En una página caben tres eventos. Debajo de items, agrega nextLink: $.siguiente (TODO 2).',
    },
  ],
  async run(system) {
    await system.once(outage);
    const complaint = await sweep(system);
    const expected = `API: ${[BY_WEBHOOK, ...lostOf(system)]
      .map(({ orden }) => orden)
      .sort()
      .join(', ')}`;
    const delivered = deliveredAtApi(system);
    const saw = `API: ${delivered.join(', ')}`;
    if (complaint === undefined) return compare(expected, saw, whyNotRescued(delivered));
    // The router's complaint is in English, and the cause says the same in either language.
    return compare(
      expected,
      { en: `${saw}; ${complaint}`, es: `${saw}; el barrido falló` },
      whySweepFailed(complaint),
    );
  },
};

const bothWaysAreOne: Check = {
  title: {
    en: 'A rescued notice that then comes by webhook is repetido, and there is no conflict',
    es: 'Un aviso rescatado que luego llega por webhook es repetido, y no hay conflictos',
  },
  hints: [
    {
      en: 'This webhook is a repeat only if the sweep stored its notice first: mend check 3.',
      es: 'Este webhook solo es un repetido si el barrido guardó antes su aviso: arregla la comprobación 3.',
    },
    {
      en: 'Hand on $.aviso as it is. A field added or dropped changes the fingerprint (TODO 1).',
      es: 'Pasa $.aviso tal cual. Un campo de más o de menos cambia la huella (TODO 1).',
    },
  ],
  run: (system) =>
    eachOrder([storyOrder('4002'), drawnOrder(system.draw)], async ({ delivered }) => {
      const answer = await system.send(delivered);
      const show = (reply: string, conflicts: number): Text => ({
        en: `${reply}; conflicts: ${conflicts}`,
        es: `${reply}; conflictos: ${conflicts}`,
      });
      return compare(show('202 repetido', 0), show(showAnswer(answer), await system.count('conflicto')), {
        en: 'recibida: the sweep had not stored it. A conflict: the sweep stores other content than the webhook brings (TODO 1).',
        es: 'Si es recibida, el barrido no lo había guardado. Si hay conflicto, el barrido guarda un contenido distinto del que trae el webhook (TODO 1).',
      });
    }),
};

function whyNotOnlyNew(served: number): Text {
  if (served === 0) {
    return {
      en: "The cursor is past an event that was never read. It must be the event's place in the list, its folio (TODO 3).",
      es: 'El cursor ya rebasó un evento que nunca se leyó. Debe ser el lugar del evento en la lista: su folio (TODO 3).',
    };
  }
  return {
    en: 'If check 3 is red, mend that first. Otherwise the sweep started from the top: it needs cursor, and the cursorParameter that the carrier knows (TODO 3).',
    es: 'Si la 3 está en rojo, arréglala primero. Si no, el barrido empezó desde el principio: necesita cursor, y el cursorParameter que entiende la paquetería (TODO 3).',
  };
}

const onlyWhatIsNew: Check = {
  title: {
    en: 'Two more are lost, and the next sweep reads only those',
    es: 'Se pierden dos más, y el siguiente barrido lee solo esos',
  },
  hints: [
    {
      en: 'What must the sweep remember of the last event that it read, and how does it tell the carrier? (TODO 3)',
      es: '¿Qué debe recordar el barrido del último evento que leyó, y cómo se lo dice a la paquetería? (TODO 3)',
    },
    {
      en: 'Two parameters: cursor: $.folio and cursorParameter: despues.',
      es: 'Son dos parámetros: cursor: $.folio y cursorParameter: despues.',
    },
  ],
  async run(system) {
    const carrier = system.once(carrierOf);
    const lost = [storyOrder('4003'), drawnOrder(system.draw, 'lost later')];
    for (const order of lost) carrier.add(order);
    carrier.served = 0;
    await sweep(system);
    const show = (served: number, rescued: string[]): Text => ({
      en: `events read: ${served}; API: ${rescued.join(', ') || '-'}`,
      es: `eventos leídos: ${served}; API: ${rescued.join(', ') || '-'}`,
    });
    const numbers = lost.map(({ orden }) => orden);
    const rescued = numbers.filter((orden) => deliveredAtApi(system).includes(orden));
    return compare(show(lost.length, numbers), show(carrier.served, rescued), whyNotOnlyNew(carrier.served));
  },
};

const runsOnTime: Check = {
  title: {
    en: 'The next five closings are at 23:00 in Mexico City, and the sweep runs every 15 minutes',
    es: 'Los próximos cinco cortes son a las 23:00 de la Ciudad de México, y el barrido corre cada 15 minutos',
  },
  hints: [
    {
      en: 'The expression says 23. On whose clock? (TODO 4)',
      es: 'La expresión dice 23. ¿En el reloj de quién? (TODO 4)',
    },
    {
      en: `Leave the hour as it is, and beside schedule add timeZone: ${ZONE}.`,
      es: `Deja la hora como está y, junto a schedule, agrega timeZone: ${ZONE}.`,
    },
  ],
  async run(system) {
    const clock = new Intl.DateTimeFormat('en-GB', { timeZone: ZONE, timeStyle: 'short' });
    const runs = (await system.router.routes()).find(({ id }) => id === 'corte')?.nextRuns ?? [];
    const closing = compare('5 × 23:00', tally(runs.map((run) => clock.format(new Date(run)))), {
      en: 'With no timeZone the schedule is in UTC, where 23:00 is 17:00 in Mexico City. The minute comes first, then the hour (TODO 4).',
      es: 'Sin timeZone el horario va en UTC, y las 23:00 de UTC son las 17:00 de la Ciudad de México. Primero va el minuto y luego la hora (TODO 4).',
    });
    return (
      closing ??
      compare('rescate: 15 min', `rescate: ${await sweepIntervalOf(system)}`, {
        en: "The checks trigger the sweep by hand, but in real life only its schedule does. rescate.camel.yaml came with cron: '*/15 * * * *'. Put that line back.",
        es: "Las comprobaciones disparan el barrido a mano, pero en la vida real solo lo dispara su horario. rescate.camel.yaml venía con cron: '*/15 * * * *'. Vuelve a poner esa línea.",
      })
    );
  },
};

const CLOSING_TIME = `(dia + time '23:00') AT TIME ZONE '${ZONE}'`;
const DAYS_OWED = `
  SELECT dia FROM generate_series(-8, 1) AS n, LATERAL (SELECT current_date + n AS dia) AS dias
  WHERE extract(dow FROM dia) <> 0 AND ${CLOSING_TIME} BETWEEN $1::timestamptz - interval '168 hours' AND $1`;
// One that comes due while the checks run is neither owed nor wrong.
const DAYS_CLOSED = `SELECT dia FROM corte WHERE ${CLOSING_TIME} NOT BETWEEN $1 AND now()`;

async function daysOf(system: LessonSystem, query: string, end: Date): Promise<Date[]> {
  const text = `SELECT dia::timestamp AT TIME ZONE 'UTC' AS day FROM (${query}) AS dias ORDER BY 1`;
  return (await system.query<{ day: Date }>(text, [end])).map(({ day }) => day);
}

function showDays(days: Date[]): Text {
  const inWords = (locale: string): string =>
    days
      .map(
        (day) =>
          `${day.toLocaleDateString(locale, { timeZone: 'UTC', weekday: 'short' })} ${day.getUTCDate()}`,
      )
      .join(', ') || '-';
  return { en: inWords('en'), es: inWords('es') };
}

function whyNotClosed(closed: number): Text {
  if (closed === 1) {
    return {
      en: 'Only missed: all makes up for every run. And if the SQL still says now(), they all close today (TODO 5).',
      es: 'Solo missed: all repone todas las corridas. Y si el SQL todavía dice now(), todas hacen el corte de hoy (TODO 5).',
    };
  }
  return {
    en: 'The days are not Monday to Saturday in Mexico City: look at the fifth field of schedule, and at timeZone (TODO 4). If there is none, look at missed too (TODO 5).',
    es: 'Los días no son de lunes a sábado en la Ciudad de México: revisa el quinto campo de schedule, y timeZone (TODO 4). Si no hay ninguno, revisa también missed (TODO 5).',
  };
}

const missedAreMadeUp: Check = {
  title: {
    en: 'After a week down, each day but Sunday has its closing',
    es: 'Tras una semana caído, cada día tiene su corte, menos el domingo',
  },
  hints: [
    {
      en: 'Six runs are owed. How many does the router make up for unless told? And what day is it by now() when they run? (TODO 5)',
      es: 'Se deben seis corridas. ¿Cuántas repone el router si no le dices nada? ¿Y qué día marca now() cuando corren? (TODO 5)',
    },
    {
      en: "Add missed: all, and in place of now() write CAST(:#${variable.programada} AS timestamptz). The schedule is '0 23 * * MON-SAT'.",
      es: "Agrega missed: all y, en lugar de now(), escribe CAST(:#${variable.programada} AS timestamptz). El horario es '0 23 * * MON-SAT'.",
    },
  ],
  async run(system) {
    const end = await system.once(outage);
    // The new router takes the lease, which raises ficha, and holds it until it owes no run.
    const catchingUp = `arrendamiento WHERE ${SCHEDULE} AND (ficha = 0 OR vence > now())`;
    await system.waitFor(async () => (await system.count(catchingUp)) === 0);
    const closed = await daysOf(system, DAYS_CLOSED, end);
    const finding = compare(
      showDays(await daysOf(system, DAYS_OWED, end)),
      showDays(closed),
      whyNotClosed(closed.length),
    );
    // These runs failed before this check began, so the runner would not show their error.
    const error = system.log.findLast((line) => / ERROR .*corte/.test(line));
    if (!finding || !error) return finding;
    return {
      ...finding,
      saw: errorIn([error])?.log ?? error,
      cause: {
        en: 'The closing ran, and its SQL failed. Mind the spelling of programada, which is text and so needs its CAST to timestamptz (TODO 5).',
        es: 'El corte corrió, pero falló su SQL. Revisa cómo escribiste programada, que es texto y por eso necesita su CAST a timestamptz (TODO 5).',
      },
    };
  },
};

export const lesson: Lesson = {
  title: { en: 'Lesson 22: down at eleven', es: 'Lección 22: caído a las once' },
  shared: [
    ...INTAKE,
    'lessons/comun/eventos-a-la-api.camel.yaml',
    'lessons/comun/recibir-entrega.camel.yaml',
  ],
  destinations: ['api'],
  async prepare(system) {
    await system.query('CREATE TABLE corte (dia date PRIMARY KEY, hecho timestamptz NOT NULL DEFAULT now())');
    const carrier = system.once(carrierOf);
    carrier.url = await system.serve((call) => carrier.answer(call));
    return { PAQUETERIA_URL: carrier.url, WEBHOOK_SECRET: newWebhookSecret() };
  },
  checks: [
    routerIsUp(['door-carrier', 'rescate', 'corte']),
    webhookArrives,
    lostAreRescued,
    bothWaysAreOne,
    onlyWhatIsNew,
    runsOnTime,
    missedAreMadeUp,
  ],
  promises: {
    redAtStart: [3, 4, 5, 6, 7],
    breakages: [
      { file: 'rescate.camel.yaml', from: 'cursor: $.folio', to: 'cursor: $.aviso.orden', red: [5] },
    ],
    printed: [
      /http-poll:eventos-paqueteria +\| 8\b/,
      /\| Sat +\|/,
      /2,880 runs[^]*43,200 runs/,
      /2026-03-07 23:00:00 +2026-03-08T07:00:00Z\n.*2026-03-09 23:00:00 +2026-03-10T06:00:00Z/,
    ],
  },
};

import type { Answer } from '../../src/practice/sender.js';
import { INTAKE, routerIsUp, showAnswers } from '../runner/common-checks.js';
import type { Text } from '../../src/practice/course/language.js';
import { eachOrder } from '../runner/each-order.js';
import { compare, type Check, type Lesson } from '../runner/lesson.js';
import { castsOf, secretsOf, type Request, type Senders } from './senders.js';

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const YEAR = 365 * 24 * HOUR;

interface Trial extends Omit<Check, 'run'> {
  requests(senders: Senders): Request[];
  expected: string;
  cause: Text;
  /** A closer cause, for a first refusal whose words fit the pattern. */
  refusals?: [RegExp, Text][];
}

/** A check that sends some requests, about the story's order and then about a drawn one, and judges their answers. */
function trial({ expected, cause, refusals = [], ...check }: Trial): Check {
  const causeOf = (answers: Answer[]): Text => {
    const refusal = answers.find(({ status }) => status !== 202)?.text ?? '';
    return refusals.find(([pattern]) => pattern.test(refusal))?.[1] ?? cause;
  };
  return {
    ...check,
    run: (system) =>
      eachOrder(system.once(castsOf), async (senders) => {
        const answers = await senders.send(...check.requests(senders));
        return compare(expected, showAnswers(...answers), causeOf(answers));
      }),
  };
}

const carrierGetsIn = trial({
  title: { en: "The carrier's signed notice gets 202", es: 'El aviso firmado de la paquetería recibe 202' },
  isPrerequisite: true,
  requests: (senders) => [senders.delivery('4001')],
  expected: '202 recibida',
  cause: {
    en: "The door has another scheme or another secret than the carrier. The secret is '{{env:WEBHOOK_SECRET}}', with braces and quotes (TODO 1).",
    es: "La puerta tiene otro esquema u otro secreto que la paquetería. El secreto es '{{env:WEBHOOK_SECRET}}', con llaves y comillas (TODO 1).",
  },
});

const forgedDeliveries = trial({
  title: {
    en: 'A delivery with no signature, with another secret, or respaced after signing gets 401',
    es: 'Una entrega sin firma, firmada con otro secreto o con los espacios alterados recibe 401',
  },
  hints: [
    {
      en: 'A door needs to know two things: how its sender signs, and with what (TODO 1).',
      es: 'Una puerta necesita saber dos cosas: cómo firma su remitente, y con qué (TODO 1).',
    },
    {
      en: "In door-carrier, change none to standard-webhooks, and under it add secret: '{{env:WEBHOOK_SECRET}}'.",
      es: "En door-carrier, cambia none por standard-webhooks y agrega debajo secret: '{{env:WEBHOOK_SECRET}}'.",
    },
  ],
  requests: (senders) => [
    { ...senders.delivery('6001'), headers: {} },
    senders.delivery('6002', 0, senders.forgersSecret),
    senders.respacedDelivery('6003'),
  ],
  expected: '401, 401, 401',
  cause: {
    en: 'door-carrier lets anyone in. While it says verify: none, it checks nothing, even with a secret (TODO 1).',
    es: 'door-carrier deja pasar a cualquiera. Mientras diga verify: none no revisa nada, aunque tenga secreto (TODO 1).',
  },
});

const staleDeliveries = trial({
  title: {
    en: 'A delivery signed an hour ago or an hour ahead gets 401; a minute ago, 202',
    es: 'Una entrega firmada con una hora de atraso o de adelanto recibe 401; con un minuto, 202',
  },
  hints: [
    {
      en: 'These signatures are good. What else does Standard Webhooks sign, besides the body?',
      es: 'Estas firmas son buenas. ¿Qué más firma Standard Webhooks, aparte del cuerpo?',
    },
    {
      en: 'verify: standard-webhooks checks the time as well. Leave tolerance out, and it is five minutes (TODO 1).',
      es: 'verify: standard-webhooks revisa también la hora. Si no pones tolerance, es de cinco minutos (TODO 1).',
    },
  ],
  requests: (senders) => [
    senders.delivery('6004', senders.tooLong(HOUR)),
    senders.delivery('6005', -senders.tooLong(HOUR)),
    senders.delivery('4002', MINUTE),
  ],
  expected: '401, 401, 202 recibida',
  cause: {
    en: 'door-carrier does not check the signature, or its tolerance is not five minutes. A bare number there is milliseconds (TODO 1).',
    es: 'door-carrier no revisa la firma, o su tolerance no es de cinco minutos. Ahí un número sin unidad son milisegundos (TODO 1).',
  },
});

const warehouseGetsIn = trial({
  title: {
    en: "The warehouse's two signed returns of order 4001 get 202",
    es: 'Las dos devoluciones firmadas de la orden 4001 reciben 202',
  },
  isPrerequisite: true,
  hints: [
    {
      en: 'For a 401, set your options beside the warehouse\'s request in the lesson: prefix is all that comes before the signature, signs too (TODO 2). For a 409, see what folio came to: ./verifica sql "SELECT momento FROM momento" (TODO 4)',
      es: 'Si es 401, compara tus opciones con la petición de la bodega en la lección: prefix es todo lo que va antes de la firma, signos incluidos (TODO 2). Si es 409, mira qué quedó en folio: ./verifica sql "SELECT momento FROM momento" (TODO 4)',
    },
    {
      en: "The options are secret: '{{env:BODEGA_SECRET}}', signatureHeader: X-Firma, prefix: sha256= and encoding: base64. The time and folio are fields of the body, and folio is read with jsonpath:, not simple:.",
      es: "Las opciones son secret: '{{env:BODEGA_SECRET}}', signatureHeader: X-Firma, prefix: sha256= y encoding: base64. La hora y el folio son campos del cuerpo, y el folio se lee con jsonpath:, no con simple:.",
    },
  ],
  requests: (senders) => [senders.goodsBack('D-1', 2), senders.goodsBack('D-2', 1)],
  expected: '202 recibida, 202 recibida',
  refusals: [
    [
      /it has no X-Signature header/i,
      {
        en: 'The door looks for the signature in X-Signature. Name the header that has it in signatureHeader (TODO 2).',
        es: 'La puerta busca la firma en X-Signature. Pon en signatureHeader el encabezado que la trae (TODO 2).',
      },
    ],
    [
      /it has no .* header/,
      {
        en: 'The door looks for a header that the warehouse does not send. The signature is in X-Firma (TODO 2), and the time is in no header, so timestampHeader does not fit (TODO 3).',
        es: 'La puerta busca un encabezado que la bodega no manda. La firma viene en X-Firma (TODO 2), y la hora no viene en ningún encabezado, así que timestampHeader no sirve (TODO 3).',
      },
    ],
    [
      /signature does not match/,
      {
        en: "The door computes another signature than the warehouse. Look at the secret, which is '{{env:BODEGA_SECRET}}', at prefix, with its =, and at encoding (TODO 2).",
        es: "La puerta calcula una firma distinta a la de la bodega. Revisa el secreto, que es '{{env:BODEGA_SECRET}}', prefix, con su =, y encoding (TODO 2).",
      },
    ],
    [
      /must hold Unix seconds|timestamp is over/,
      {
        en: 'The signature is good, and the door finds no recent time. timestampField must name the field that has it, and tolerance needs its unit (TODO 3).',
        es: 'La firma es buena, y la puerta no encuentra una hora reciente. timestampField debe nombrar el campo que la trae, y tolerance necesita su unidad (TODO 3).',
      },
    ],
  ],
  cause: {
    en: "The door let them in, and folio is not each return's own number. A field is read with jsonpath:, and under simple: a $.field is mere text (TODO 4).",
    es: 'La puerta las dejó pasar, y folio no es el de cada devolución. Un campo se lee con jsonpath:, y con simple: un $.campo es solo texto (TODO 4).',
  },
});

const forgedReturns = trial({
  title: {
    en: 'A return with no signature, or with its amount raised, gets 401',
    es: 'Una devolución sin firma, o con el importe inflado, recibe 401',
  },
  hints: [
    {
      en: "Read the warehouse's request in the lesson. Which header has the signature, what comes before it, and is it hex? (TODO 2)",
      es: 'Lee la petición de la bodega en la lección. ¿Qué encabezado trae la firma, qué lleva antes, y es hexadecimal? (TODO 2)',
    },
    {
      en: "verify: hmac, secret: '{{env:BODEGA_SECRET}}', signatureHeader: X-Firma, prefix: sha256= and encoding: base64, one on each line.",
      es: "verify: hmac, secret: '{{env:BODEGA_SECRET}}', signatureHeader: X-Firma, prefix: sha256= y encoding: base64, uno en cada línea.",
    },
  ],
  requests(senders) {
    const signed = senders.goodsBack('F-2', 4);
    return [
      { ...senders.goodsBack('F-1', 3), headers: { 'X-Aviso': senders.folioOf('F-1') } },
      { ...signed, body: signed.body.replace('"importe":', '"importe":9') },
    ];
  },
  expected: '401, 401',
  cause: {
    en: 'door-returns lets anyone in: it needs verify: hmac (TODO 2).',
    es: 'door-returns deja pasar a cualquiera: le falta verify: hmac (TODO 2).',
  },
});

const staleReturns = trial({
  title: {
    en: 'A return signed a year or ten minutes ago gets 401; a minute ago, 202',
    es: 'Una devolución firmada hace un año o hace diez minutos recibe 401; hace un minuto, 202',
  },
  hints: [
    {
      en: 'A signature of the body is good for ever. Where does the warehouse say when it signed? (TODO 3)',
      es: 'La firma de un cuerpo vale para siempre. ¿Dónde dice la bodega cuándo firmó? (TODO 3)',
    },
    {
      en: 'The time is a field of the body, not a header: timestampField: enviado.',
      es: 'La hora es un campo del cuerpo, no un encabezado: timestampField: enviado.',
    },
  ],
  requests: (senders) => [
    senders.goodsBack('V-1', YEAR),
    senders.goodsBack('V-2', senders.tooLong(10 * MINUTE)),
    senders.goodsBack('D-3', MINUTE),
  ],
  expected: '401, 401, 202 recibida',
  cause: {
    en: 'hmac checks no time until you say where it is. If you did, tolerance is not five minutes (TODO 3).',
    es: 'hmac no revisa la hora hasta que le dices dónde está. Si ya lo hiciste, tolerance no es de cinco minutos (TODO 3).',
  },
});

const replays = trial({
  title: {
    en: "A copy, a copy with another X-Aviso and the warehouse's own retry are all repetido",
    es: 'Una copia, una copia con otro X-Aviso y el reintento de la propia bodega son repetido',
  },
  hints: [
    {
      en: 'The copy is fresh and its signature is good, so only the key can stop it. Which parts of the request can be changed without the secret? (TODO 4)',
      es: 'La copia es reciente y su firma es buena, así que solo la llave puede detenerla. ¿Qué partes de la petición se pueden cambiar sin el secreto? (TODO 4)',
    },
    {
      en: 'Set folio from the body, as orden is: jsonpath: $.devolucion in place of the simple: line.',
      es: 'Saca folio del cuerpo, igual que orden: jsonpath: $.devolucion en lugar de la línea simple:.',
    },
  ],
  requests(senders) {
    const copy = senders.goodsBack('D-1', 2);
    return [
      copy,
      { ...copy, headers: { ...copy.headers, 'X-Aviso': senders.folioOf('D-99') } },
      senders.goodsBack('D-1', 0),
    ];
  },
  expected: '202 repetido, 202 repetido, 202 repetido',
  cause: {
    en: 'If the second is recibida, folio comes from a header that is not signed. If the third is, it comes from something that changes on a retry (TODO 4).',
    es: 'Si la segunda es recibida, folio sale de un encabezado sin firmar. Si lo es la tercera, sale de algo que cambia al reintentar (TODO 4).',
  },
});

const onlyTheTruthLeft: Check = {
  title: {
    en: 'The API got the 4 true deliveries and the 6 true refunds, and nothing else',
    es: 'La API recibió las 4 entregas y los 6 reembolsos auténticos, y nada más',
  },
  hints: [
    {
      en: 'This check adds up those above it: mend them first.',
      es: 'Esta comprobación suma las anteriores: arréglalas primero.',
    },
    {
      en: 'See what got in: ./verifica sql "SELECT orden, momento FROM momento ORDER BY recibido"',
      es: 'Mira qué entró: ./verifica sql "SELECT orden, momento FROM momento ORDER BY recibido"',
    },
  ],
  async run(system) {
    await system.settle();
    // The intake log is written a moment after the answers, and the learner reads it once the router is gone.
    const sent = system.once(castsOf).reduce((sum, senders) => sum + senders.sent, 0);
    await system.waitFor(async () => (await system.count('recepcion')) >= sent);
    const show = (deliveries: number, refunds: number): Text => ({
      en: `${deliveries} deliveries, ${refunds} refunds`,
      es: `${deliveries} entregas, ${refunds} reembolsos`,
    });
    const effects = system.sandbox.api.effects();
    const countOf = (kind: string): number => effects.filter(({ tipo }) => tipo === kind).length;
    return compare(show(4, 6), show(countOf('entregado'), countOf('reembolso')), {
      en: 'Whatever a door takes as new is delivered. Each one too many is a 202 recibida in a red check above.',
      es: 'Todo lo que una puerta acepta como nuevo se entrega. Cada uno de más es un 202 recibida en alguna comprobación roja de arriba.',
    });
  },
};

export const lesson: Lesson = {
  title: { en: 'Lesson 21: who is calling', es: 'Lección 21: quién llama' },
  shared: [
    ...INTAKE,
    'lessons/comun/eventos-a-la-api.camel.yaml',
    'lessons/comun/recibir-entrega.camel.yaml',
    'lessons/comun/devolucion.json',
  ],
  destinations: ['api'],
  prepare: ({ draw }) => Promise.resolve(secretsOf(draw)),
  checks: [
    routerIsUp(['door-carrier', 'door-returns']),
    carrierGetsIn,
    forgedDeliveries,
    staleDeliveries,
    warehouseGetsIn,
    forgedReturns,
    staleReturns,
    replays,
    onlyTheTruthLeft,
  ],
  promises: {
    redAtStart: [3, 4, 6, 7, 8, 9],
    breakages: [{ file: 'puertas.camel.yaml', from: '$.devolucion', to: '$.enviado', red: [8, 9] }],
    printed: [
      /devoluciones +\| bad signature +\| 401 +\| 4/,
      /devoluciones +\| repeat +\| 202 +\| 6/,
      /4001 +\| devuelta\/D-3/,
      /"orden":"4010".*"recibida"[^]*in the past[^]*signature does not match/,
    ],
    failingCommands: ['--timestamp', '--secret-env BODEGA_SECRET'],
  },
};

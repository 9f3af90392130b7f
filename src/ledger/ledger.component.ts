import { z } from 'zod';
import { defineComponent, type ComponentDefinition } from '../engine/definitions.js';
import type { Route } from '../engine/runtime/route.js';
import type { Service } from '../engine/runtime/service.js';
import type { Log } from '../environment/log.js';
import { oneOf, text } from '../environment/options.js';
import { activeContext } from '../environment/spans.js';
import { contextToStore } from '../environment/stored-context.js';
import { mistake } from '../message/coded.js';
import { Exchange, type Processor } from '../message/exchange.js';
import { parseJson } from '../message/json.js';
import { toText } from '../message/values.js';
import { noteLanguage, renamed, VOCABULARIES } from '../message/vocabulary.js';
import { words } from '../message/words.js';
import { lookUp } from '../storage/sql.js';
import { rejectMember } from './batches/batch-exchange.js';
import type { LedgerEvent, Listener } from './events.js';
import { arrivalOf, type Arrival } from './intake/arrival.js';
import { withIntakeSpan } from './intake/intake-span.js';
import type { Ledger } from './ledger.js';
import type { Ledgers } from './ledgers.js';
import { ledgerOption, type Rules } from './rules.js';
import { readBodies } from './sql/read-bodies.js';
import type { Recognition } from './sql/recognise-moments.js';

const MAX_WAITING_EVENTS = 10_000;
/** The exchange property that holds the key and fingerprint of the last message counted. */
const COUNTED = 'ArrieroCounted';

function setVerdictVariables(
  exchange: Exchange,
  { vocabulary }: Rules,
  { llave, huella, visto }: Recognition,
): void {
  const { names } = vocabulary;
  exchange.variables
    .set(names.llave, llave)
    .set(names.huella, huella)
    .set(names.visto, vocabulary.word(visto));
}

function readArrival(exchange: Exchange, { language, vocabulary }: Rules): Arrival {
  noteLanguage(exchange, language);
  const arrival = arrivalOf(exchange, vocabulary);
  if (language === 'en' && arrival.correlacion !== null)
    exchange.variables.set(vocabulary.names.correlacion, arrival.correlacion);
  return arrival;
}

/** Throws for a key that this replica's rules do not allow: as unavailable if a newer replica's do, or else as invalid. */
async function refuseKey({ rules, replica }: Ledger, { orden, momento }: Arrival): Promise<void> {
  await replica.deferToNewer(orden, momento);
  rules.checkKey(orden, momento);
}

/** A message counts once, though it may pass both `recognise` and `store`. */
function count({ counts }: Ledger, { properties }: Exchange, { llave, huella, visto }: Recognition): void {
  const message = `${llave} ${huella}`;
  if (properties.get(COUNTED) === message) return;
  properties.set(COUNTED, message);
  counts.add(visto);
}

function recognise(ledger: Ledger): Processor {
  const { intake, rules } = ledger;
  return async (exchange) => {
    exchange.dryRun?.halt(
      words(
        'asks ledger:recognise, whose verdict has changed since',
        'consulta ledger:recognise, cuyo veredicto cambió desde entonces',
      ),
    );
    const arrival = readArrival(exchange, rules);
    if (!rules.allowsKey(arrival.orden, arrival.momento)) await refuseKey(ledger, arrival);
    const recognition = await intake.recognise(arrival);
    setVerdictVariables(exchange, rules, recognition);
    // Only a repeat is counted here. The other verdicts may still change, and `store` counts them.
    if (recognition.visto === 'repetido') count(ledger, exchange, recognition);
  };
}

function store(ledger: Ledger): Processor {
  const { intake, rules } = ledger;
  const { vocabulary } = rules;
  return async (exchange) => {
    const arrival = readArrival(exchange, rules);
    if (!rules.allowsKey(arrival.orden, arrival.momento)) await refuseKey(ledger, arrival);
    const traceparent = contextToStore();
    const stored = await intake.store(traceparent === null ? arrival : { ...arrival, traceparent });
    setVerdictVariables(exchange, rules, stored);
    count(ledger, exchange, stored);
    const { variables } = exchange;
    variables.set(vocabulary.names.canales, stored.canales);
    if (!stored.conflicto) {
      variables.delete(vocabulary.names.conflicto);
      return;
    }
    const { id, ...details } = stored.conflicto;
    variables.set(vocabulary.names.conflicto, { id, ...renamed(details, vocabulary) });
  };
}

function order({ tables, rules }: Ledger): Processor {
  return async (exchange) => {
    const id = toText(exchange.variables.get(rules.vocabulary.names.orden));
    const rows = await lookUp(tables, readBodies({ order: id }));
    exchange.body = Object.fromEntries(rows.map(({ momento, cuerpo }) => [momento, parseJson(cuerpo)]));
  };
}

/** In English `id` is the order's, so the row's id goes under the name of what it is. */
function inEnglish({ id, tipo, ...rest }: LedgerEvent): Record<string, unknown> {
  const row = tipo === 'conflicto' ? 'conflict' : 'operation';
  return { ...renamed({ tipo: VOCABULARIES.en.word(tipo), ...rest }, VOCABULARIES.en), [row]: id };
}

/** Runs the route once an event, one at a time. A slow route never holds up the ledger. */
function listen({ events, rules }: Ledger, route: Route, log: Log): Service {
  let queue = Promise.resolve();
  let waiting = 0;
  const listener: Listener = (event) => {
    if (waiting >= MAX_WAITING_EVENTS) return;
    if (++waiting === MAX_WAITING_EVENTS)
      log.warn(`Route ${route.id} is too slow for its events; some are dropped`);
    const translated = rules.language === 'en' ? inEnglish(event) : event;
    const fields = Object.fromEntries(Object.entries(translated).filter(([, value]) => toText(value) !== ''));
    const exchange = new Exchange({ body: fields, variables: fields });
    noteLanguage(exchange, rules.language);
    exchange.traceContext = activeContext();
    queue = queue
      .then(() => route.run(exchange))
      .catch((error: unknown) => route.report(exchange, error))
      .finally(() => waiting--);
  };
  return {
    start: () => void events.listeners.add(listener),
    stop() {
      events.listeners.delete(listener);
      return queue;
    },
  };
}

function refuseRejectOptions(options: Record<string, unknown>): void {
  const given = Object.keys(options).find((name) => options[name] !== undefined);
  if (given !== undefined)
    throw mistake(
      'misplaced',
      `"${given}" is an option of ledger:reject only.`,
      `"${given}" es una opción solo de ledger:reject.`,
    );
}

export function ledgerComponent(ledgers: Ledgers): ComponentDefinition {
  return defineComponent({
    name: 'ledger',
    reach: 'ledger',
    allowsDryRun: { of: ({ operation }) => operation !== 'store' },
    makesOwnSpans: true,
    startedBy: 'router',
    description:
      "Stores messages in the ledger for channels to deliver, and tells new ones from repeats and conflicts. It also reads an order's stored messages, rejects one member of a batch, and reports the events that need attention.",
    path: ['operation'],
    role: 'all',
    runsAlways: true,
    options: z.strictObject({
      operation: oneOf('recognise', 'store', 'order', 'reject', 'events').describe(
        "In `to`, `store` stores the message, `recognise` only checks whether it is new, `order` reads an order's stored bodies, and `reject` rejects one member of a batch. In `from`, `events` runs the route when something needs attention.",
      ),
      ledger: ledgerOption,
      member: text()
        .optional()
        .describe(
          "For `reject`: a Simple expression for the batch member to reject. It gives the member's index, from 0, or its idempotency key (`idempotencia`).",
        ),
      reason: text().optional().describe('For `reject`: a Simple expression for the reason to record.'),
      others: oneOf('delivered', 'unsent')
        .optional()
        .describe(
          'For `reject`: what becomes of the other members. With `delivered`, the default, they stay in this batch. `unsent` ends the route, and sends them in a new batch.',
        ),
    }),

    async producer({ operation, ledger, ...rejection }, context) {
      if (operation === 'reject') return rejectMember(rejection, context);
      refuseRejectOptions(rejection);
      if (operation === 'events')
        throw mistake(
          'misplaced',
          'ledger:events only starts routes: use it in "from".',
          'ledger:events solo inicia rutas: úsalo en "from".',
        );
      const chosen = await ledgers.of(context, ledger);
      if (operation === 'order') return order(chosen);
      return withIntakeSpan(operation, chosen.rules, { recognise, store }[operation](chosen));
    },

    async consumer({ operation, ledger, ...rejection }, route, context) {
      if (operation !== 'events')
        throw mistake(
          'misplaced',
          `ledger:${operation} cannot start a route: use it in "to".`,
          `ledger:${operation} no puede iniciar una ruta: úsalo en "to".`,
        );
      refuseRejectOptions(rejection);
      return listen(await ledgers.of(context, ledger), route, context.log);
    },
  });
}

import { z } from 'zod';
import { defineComponent, type ComponentDefinition } from '../engine/definitions.js';
import { Exchange, type Processor } from '../engine/exchange.js';
import { parseJson } from '../engine/json.js';
import { oneOf } from '../engine/options.js';
import type { Log, Service } from '../engine/ports.js';
import type { Route } from '../engine/route.js';
import { toText } from '../engine/values.js';
import type { Database } from '../storage/database.js';
import type { Listener } from './events.js';
import { arrivalOf, type Arrival } from './intake/arrival.js';
import type { Recognition } from './intake/intake.js';
import type { Ledger } from './ledger.js';
import type { Ledgers } from './ledgers.js';
import { keyOf } from './rules.js';

const BODIES = `
  SELECT momento, cuerpo::text FROM momento WHERE orden = $1 AND cuerpo IS NOT NULL
  ORDER BY coalesce(ocurrido, recibido), momento`;
const MAX_WAITING_EVENTS = 10_000;
/** The exchange property that names the message last counted. */
const COUNTED = 'ArrieroCounted';

function tell({ variables }: Exchange, { orden, momento }: Arrival, { huella, visto }: Recognition): void {
  variables.set('llave', keyOf(orden, momento)).set('huella', huella).set('visto', visto);
}

/** A message counts once, though it may pass both `recognise` and `store`. */
function count(
  { counts }: Ledger,
  { variables, properties }: Exchange,
  { huella, visto }: Recognition,
): void {
  const message = `${toText(variables.get('llave'))} ${huella}`;
  if (properties.get(COUNTED) === message) return;
  properties.set(COUNTED, message);
  counts.add(visto);
}

function recognise(ledger: Ledger): Processor {
  const { intake, rules } = ledger;
  return async (exchange) => {
    const arrival = arrivalOf(exchange, rules);
    const recognition = await intake.recognise(arrival);
    tell(exchange, arrival, recognition);
    // On the other verdicts, `store` has the last word.
    if (recognition.visto === 'repetido') count(ledger, exchange, recognition);
  };
}

function store(ledger: Ledger): Processor {
  const { intake, rules } = ledger;
  return async (exchange) => {
    const arrival = arrivalOf(exchange, rules);
    const stored = await intake.store(arrival);
    tell(exchange, arrival, stored);
    count(ledger, exchange, stored);
    exchange.variables.set('canales', stored.canales);
    if (stored.conflicto) exchange.variables.set('conflicto', stored.conflicto);
    else exchange.variables.delete('conflicto');
  };
}

function order(database: Database): Processor {
  return async (exchange) => {
    const values = [toText(exchange.variables.get('orden'))];
    const [rows] = await database.together<[{ momento: string; cuerpo: string }]>({
      name: 'bodies',
      text: BODIES,
      values,
    });
    exchange.body = Object.fromEntries(rows.map(({ momento, cuerpo }) => [momento, parseJson(cuerpo)]));
  };
}

/** Runs the route once an event, one at a time. A slow route never holds up the ledger. */
function listen({ events }: Ledger, route: Route, log: Log): Service {
  let queue = Promise.resolve();
  let waiting = 0;
  const listener: Listener = (event) => {
    if (waiting >= MAX_WAITING_EVENTS) return;
    if (++waiting === MAX_WAITING_EVENTS)
      log.warn(`Route ${route.id} is too slow for its events; some are dropped`);
    const fields = Object.fromEntries(Object.entries(event).filter(([, value]) => toText(value) !== ''));
    const exchange = new Exchange({ body: fields, variables: fields });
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

export function ledgerComponent(ledgers: Ledgers, database: Database): ComponentDefinition {
  return defineComponent({
    name: 'ledger',
    description: 'Recognises and stores moments, reads an order, and tells of what needs a person.',
    path: ['operation'],
    role: 'all',
    options: z.strictObject({
      operation: oneOf('recognise', 'store', 'order', 'events').describe(
        '`events` starts a route; others are called.',
      ),
    }),

    async producer({ operation }, context) {
      if (operation === 'events') throw new Error('ledger:events only starts routes: use it in "from".');
      const ledger = await ledgers.of(context);
      return operation === 'order' ? order(database) : { recognise, store }[operation](ledger);
    },

    async consumer({ operation }, route, context) {
      if (operation !== 'events')
        throw new Error(`ledger:${operation} cannot start a route: use it in "to".`);
      return listen(await ledgers.of(context), route, context.log);
    },
  });
}

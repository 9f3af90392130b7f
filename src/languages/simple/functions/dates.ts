import { types } from 'node:util';
import { illegalArgument } from '../../../engine/errors.js';
import type { Exchange, Expression } from '../../../engine/exchange.js';
import { parseDuration } from '../../../engine/options.js';
import { LOOKUPS } from '../../lookups.js';
import type { Call, FunctionTable } from '../call.js';
import { dateFormatter } from '../date-pattern.js';

const OFFSET = /[-+]\d[\da-z]*/g;

function originOf(command: string, call: Call): Expression {
  if (command === 'now' || command === 'millis') return () => Date.now();
  if (command === 'exchangeCreated') return (exchange) => exchange.created;
  if (command === 'file') return LOOKUPS.header('CamelFileLastModified');
  const [, store, name = ''] = /^(?:in\.)?(header|variable|exchangeProperty)\.(.+)$/.exec(command) ?? [];
  if (store !== undefined) return LOOKUPS[store as keyof typeof LOOKUPS](name, call.grammar.context);
  const known = 'now, millis, exchangeCreated, file, header.x, variable.x or exchangeProperty.x';
  throw new Error(`"${command}" is not a date. Write ${known}.`);
}

/** A command with its offsets, such as `now-24h+30m`. */
function instant(written: string, call: Call): (exchange: Exchange) => Date {
  let shift = 0;
  const command = written.replace(OFFSET, (offset) => {
    const amount = parseDuration(offset.slice(1));
    if (amount === undefined) throw new Error(`"${offset}" is not an offset such as -24h or +1h30m.`);
    shift += offset.startsWith('-') ? -amount : amount;
    return '';
  });
  const origin = originOf(command, call);
  return (exchange) => {
    const value = origin(exchange);
    if (typeof value === 'number' || types.isDate(value)) return new Date(Number(value) + shift);
    throw illegalArgument(`date:${command} needs a date or milliseconds, and found neither`);
  };
}

function formatted(date: (exchange: Exchange) => Date, pattern: string[], zone?: string): Expression {
  const format = dateFormatter(pattern.join(':'), zone);
  return (exchange) => format(date(exchange));
}

export const dateFunctions: FunctionTable = {
  date(call) {
    const [command = '', ...pattern] = call.word(call.afterColon('date:now:yyyy-MM-dd')).split(':');
    const date = instant(command, call);
    if (pattern.length > 0) return formatted(date, pattern);
    return command.startsWith('millis') ? (exchange) => date(exchange).getTime() : date;
  },

  'date-with-timezone'(call) {
    const example = 'date-with-timezone:now:UTC:HH:mm';
    const [command = '', zone, ...pattern] = call.word(call.afterColon(example)).split(':');
    if (pattern.length === 0) throw new Error(`Write this as in \${${example}}.`);
    return formatted(instant(command, call), pattern, zone);
  },
};

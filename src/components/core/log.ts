import { z } from 'zod';
import { javaTypeOf, simpleNameOf } from '../../engine/convert.js';
import { defineComponent } from '../../engine/definitions.js';
import type { Exchange } from '../../engine/exchange.js';
import { fieldsAbout } from '../../engine/log-fields.js';
import { flag, integer, oneOf, text } from '../../engine/options.js';
import type { LogLevel } from '../../engine/ports.js';
import { toText } from '../../engine/values.js';

const SECRET_NAME = /authorization|cookie|passw|passphrase|secret|token|signature|api-?_?key/i;

/** As JSON, XML or `name=value` write them. */
const SECRET_VALUE = new RegExp(
  `((?:${SECRET_NAME.source})[\\w-]{0,40}(?:"? ?[:=] ?|>))(?:"(?:[^"\\\\]|\\\\.)*"|(?:(?:Bearer|Basic) )?[^\\s,&<}\\]]+)`,
  'gi',
);

function showEntries(entries: Iterable<[string, unknown]>): string {
  const shown = [...entries].map(([name, value]): [string, unknown] => [
    name,
    SECRET_NAME.test(name) ? 'xxxxx' : value,
  ]);
  return toText(Object.fromEntries(shown.sort(([a], [b]) => (a < b ? -1 : 1))));
}

const options = z.strictObject({
  loggerName: text().describe('The name that its lines carry.'),
  level: oneOf('TRACE', 'DEBUG', 'INFO', 'WARN', 'ERROR', 'OFF')
    .default('INFO')
    .describe('The level to log at.'),
  plain: flag().default(false).describe('Whether to log the body alone.'),
  showAll: flag().default(false).describe('Whether to show every part.'),
  showExchangeId: flag().default(false).describe("Whether to show the exchange's id."),
  showRouteId: flag().default(false).describe("Whether to show the route's id."),
  showExchangePattern: flag().default(true).describe('Whether to show InOnly or InOut.'),
  showProperties: flag().default(false).describe('Whether to show the properties.'),
  showVariables: flag().default(false).describe('Whether to show the variables.'),
  showHeaders: flag()
    .default(false)
    .describe('Whether to show the headers. Those named like secrets are masked.'),
  showBodyType: flag().default(true).describe("Whether to show the body's Java class."),
  showBody: flag().default(true).describe('Whether to show the body.'),
  showCaughtException: flag().default(false).describe('Whether to show the error that was caught.'),
  showException: flag().default(false).describe('The same as `showCaughtException`.'),
  maxChars: integer(0).default(10_000).describe('Where to cut the line; 0 never does.'),
  multiline: flag().optional().describe('No effect: an event is always one line.'),
  skipBodyLineSeparator: flag().optional().describe('No effect, as `multiline`.'),
  showAllProperties: flag().default(false).describe('The same as `showProperties`.'),
  groupSize: integer(1)
    .optional()
    .describe('Logs a count and a rate after so many messages, in their place.'),
  style: oneOf('Default', 'Tab', 'Fixed').optional().describe('No effect, as `multiline`.'),
  logMask: flag().default(false).describe('Whether to mask, in the body too, values named like secrets.'),
  showStackTrace: flag().optional().describe('No effect: a failure is logged with its place in the route.'),
  showFiles: flag().optional().describe("No effect: a file's content is the body."),
  showFuture: flag().optional().describe('No effect: a body is never a future.'),
  showCachedStreams: flag().optional().describe('No effect: a body is never a stream.'),
  sourceLocationLoggerName: flag().optional().describe('No effect: lines carry `loggerName`.'),
  showStreams: flag().optional().describe('No effect: a body is never a stream.'),
});

type Part = [isShown: boolean, label: string, show: (exchange: Exchange) => string];

function formatter(shown: z.output<typeof options>): (exchange: Exchange) => string {
  const all: Part[] = [
    [shown.showExchangeId, 'Id', ({ id }) => id],
    [shown.showRouteId, 'RouteId', ({ routeId }) => routeId],
    [shown.showExchangePattern, 'ExchangePattern', ({ pattern }) => pattern],
    [
      shown.showProperties || shown.showAllProperties,
      'Properties',
      ({ properties }) => showEntries(properties),
    ],
    [shown.showVariables, 'Variables', ({ variables }) => showEntries(variables)],
    [shown.showHeaders, 'Headers', ({ headers }) => showEntries(headers)],
    [shown.showBodyType, 'BodyType', ({ body }) => showType(body)],
    [shown.showBody, 'Body', ({ body }) => (body === null ? '[Body is null]' : toText(body))],
    [
      shown.showCaughtException || shown.showException,
      'CaughtException',
      ({ properties }) => toText(properties.get('CamelExceptionCaught') ?? 'null'),
    ],
  ];
  const parts = all.filter(([isShown]) => isShown || shown.showAll);
  return (exchange) =>
    `Exchange[${parts.map(([, label, show]) => `${label}: ${show(exchange)}`).join(', ')}]`;
}

function showType(body: unknown): string {
  const type = body === null ? 'null' : javaTypeOf(body);
  return type.startsWith('java.lang.') ? simpleNameOf(type) : type;
}

function throughput(groupSize: number): () => string | undefined {
  let count = 0;
  let since = 0;
  return () => {
    if (count++ === 0) since = performance.now();
    if (count % groupSize !== 0) return undefined;
    const took = Math.max(1, Math.round(performance.now() - since));
    since = performance.now();
    const rate = Math.round((groupSize * 1000) / took);
    return `Received: ${count} messages so far. Last group took: ${took} millis which is: ${rate} messages per second.`;
  };
}

export const log = defineComponent({
  name: 'log',
  description: 'Writes the message to the log, on one line.',
  path: ['loggerName'],
  options,

  producer(settings, context) {
    if (settings.level === 'OFF') return () => undefined;
    const { loggerName, maxChars, plain, groupSize, logMask } = settings;
    const level = settings.level.toLowerCase() as LogLevel;
    const format = plain ? ({ body }: Exchange) => toText(body) : formatter(settings);
    const describe = groupSize === undefined ? format : throughput(groupSize);
    return (exchange) => {
      if (!context.log.enabled(level)) return;
      const whole = describe(exchange);
      if (whole === undefined) return;
      const line = logMask ? whole.replace(SECRET_VALUE, '$1xxxxx') : whole;
      const shortened = maxChars > 0 && line.length > maxChars ? `${line.slice(0, maxChars)}...` : line;
      context.log.write(level, shortened, { logger: loggerName, ...fieldsAbout(exchange) });
    };
  },
});

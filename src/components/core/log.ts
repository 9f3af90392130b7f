import { z } from 'zod';
import { defineComponent } from '../../engine/definitions.js';
import { fieldsAbout } from '../../environment/log-fields.js';
import type { LogLevel } from '../../environment/log.js';
import { SECRET_NAME } from '../../environment/mask.js';
import { flag, integer, noEffectSince, oneOf, text } from '../../environment/options.js';
import { javaTypeOf, simpleNameOf } from '../../message/convert.js';
import type { Exchange } from '../../message/exchange.js';
import { isOnDisk, PREVIEW_LENGTH, previewOf, StreamedBody } from '../../message/streamed-body.js';
import { forShow, toText } from '../../message/values.js';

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
  showExchangePattern: flag()
    .default(false)
    .describe(
      'Whether to show InOnly or InOut. As in Camel, that is also shown when no option changes the format.',
    ),
  showProperties: flag().default(false).describe('Whether to show the properties.'),
  showVariables: flag().default(false).describe('Whether to show the variables.'),
  showHeaders: flag()
    .default(false)
    .describe('Whether to show the headers. Those named like secrets are masked.'),
  showBodyType: flag().default(true).describe("Whether to show the body's Java class."),
  showBody: flag().default(true).describe('Whether to show the body.'),
  showCaughtException: flag().default(false).describe('Whether to show the error that was caught.'),
  showException: flag().default(false).describe('The same as `showCaughtException`.'),
  maxChars: integer(0)
    .default(10_000)
    .describe('The most characters in a line. A longer one is truncated. 0 means no limit.'),
  multiline: flag().default(false).describe('Whether each part has a line of its own.'),
  skipBodyLineSeparator: flag()
    .default(true)
    .describe("Whether the body's line feeds are left out. Otherwise a text log shows each as `\\n`."),
  showAllProperties: flag().default(false).describe('The same as `showProperties`.'),
  groupSize: integer(1)
    .optional()
    .describe(
      'Instead of logging each message, logs the count and the throughput once every this many messages.',
    ),
  style: oneOf('Default', 'Tab', 'Fixed')
    .default('Default')
    .describe('`Tab` puts a tab before each part, and `Fixed` also pads its label.'),
  logMask: flag().default(false).describe('Whether to mask, in the body too, values named like secrets.'),
  showStackTrace: flag()
    .optional()
    .describe(
      noEffectSince(
        'a failure is logged with its place in the route.',
        'un fallo se registra con su lugar en la ruta.',
      ),
    ),
  showFiles: flag()
    .optional()
    .describe(noEffectSince("a file's content is the body.", 'el contenido de un archivo es el cuerpo.')),
  showFuture: flag()
    .optional()
    .describe(noEffectSince('a body is never a future.', 'un cuerpo nunca es un futuro.')),
  showCachedStreams: flag()
    .optional()
    .describe(
      noEffectSince(
        'the start of a large body is always shown.',
        'el inicio de un cuerpo grande siempre se muestra.',
      ),
    ),
  sourceLocationLoggerName: flag()
    .optional()
    .describe(noEffectSince('lines carry `loggerName`.', 'las líneas llevan `loggerName`.')),
  showStreams: flag().optional().describe('No effect, as `showCachedStreams`.'),
});

type Part = [isShown: boolean, label: string, show: (exchange: Exchange) => string];

type Options = z.output<typeof options>;

const USUAL = options.parse({ loggerName: '' });
const FORMATTING = /^(show|multiline|skipBodyLineSeparator|maxChars|style)/;

function hasUsualFormat(shown: Options): boolean {
  const names = Object.keys(USUAL) as (keyof Options)[];
  return names.every((name) => !FORMATTING.test(name) || shown[name] === USUAL[name]);
}

function labelled(label: string, value: string, { style, multiline }: Options): string {
  if (style === 'Fixed') return `\t${label.padEnd(20)}${value}`;
  return `${style === 'Tab' ? '\t' : multiline ? '  ' : ''}${label}: ${value}`;
}

/** Gives the lines of one event. */
function formatter(shown: Options): (exchange: Exchange) => string[] {
  const bodyOf = (exchange: Exchange): string => {
    const body = showBody(exchange, shown.maxChars);
    return shown.skipBodyLineSeparator ? body.replaceAll('\n', '') : body;
  };
  const all: Part[] = [
    [shown.showExchangeId, 'Id', ({ id }) => id],
    [shown.showRouteId, 'RouteId', ({ routeId }) => routeId],
    [shown.showExchangePattern || hasUsualFormat(shown), 'ExchangePattern', ({ pattern }) => pattern],
    [
      shown.showProperties || shown.showAllProperties,
      'Properties',
      ({ properties }) => showEntries(properties),
    ],
    [shown.showVariables, 'Variables', ({ variables }) => showEntries(variables)],
    [shown.showHeaders, 'Headers', ({ headers }) => showEntries(headers)],
    [shown.showBodyType, 'BodyType', ({ content }) => showType(content)],
    [shown.showBody, 'Body', (exchange) => (exchange.content === null ? '[Body is null]' : bodyOf(exchange))],
    [
      shown.showCaughtException || shown.showException,
      'CaughtException',
      ({ properties }) => toText(properties.get('CamelExceptionCaught') ?? 'null'),
    ],
  ];
  const parts = all.filter(([isShown]) => isShown || shown.showAll);
  return (exchange) => {
    const texts = parts.map(([, label, show]) => labelled(label, show(exchange), shown));
    if (shown.multiline) return ['Exchange[', ...texts, ']'];
    return [`Exchange[${texts.join(shown.style === 'Default' ? ', ' : '')}]`];
  };
}

/** A line that may be longer than a preview gets the whole body, unless that is too large for memory. */
function showBody(exchange: Exchange, maxChars: number): string {
  const { content } = exchange;
  const wantsAll = (maxChars === 0 || maxChars > PREVIEW_LENGTH) && !isOnDisk(content);
  return (wantsAll ? undefined : previewOf(content)) ?? toText(exchange.body);
}

function showType(body: unknown): string {
  if (body instanceof StreamedBody) return 'org.apache.camel.StreamCache';
  const type = body === null ? 'null' : javaTypeOf(body);
  return type.startsWith('java.lang.') ? simpleNameOf(type) : type;
}

function throughput(groupSize: number): () => string[] | undefined {
  let count = 0;
  let since = 0;
  return () => {
    if (count++ === 0) since = performance.now();
    if (count % groupSize !== 0) return undefined;
    const took = Math.max(1, Math.round(performance.now() - since));
    since = performance.now();
    const rate = Math.round((groupSize * 1000) / took);
    return [
      `Received: ${count} messages so far. Last group took: ${took} millis which is: ${rate} messages per second.`,
    ];
  };
}

export const log = defineComponent({
  name: 'log',
  reach: 'process',
  description: 'Writes the message to the log, on one line unless `multiline` is set.',
  path: ['loggerName'],
  options,

  producer(settings, context) {
    if (settings.level === 'OFF') return () => undefined;
    const { loggerName, maxChars, plain, groupSize, logMask } = settings;
    const level = settings.level.toLowerCase() as LogLevel;
    const format = plain ? (exchange: Exchange) => [showBody(exchange, maxChars)] : formatter(settings);
    const describe = groupSize === undefined ? format : throughput(groupSize);
    return (exchange) => {
      if (!context.log.enabled(level)) return;
      const whole = forShow(() => describe(exchange));
      if (whole === undefined) return;
      const lines = whole
        .map((line) => (logMask ? line.replace(SECRET_VALUE, '$1xxxxx') : line))
        .map((line) => (maxChars > 0 && line.length > maxChars ? `${line.slice(0, maxChars)}...` : line));
      const fields = { logger: loggerName, ...fieldsAbout(exchange) };
      if (lines.length === 1 && settings.style === 'Default') context.log.write(level, lines.join(), fields);
      else context.log.writeLines(level, lines, fields);
    };
  },
});

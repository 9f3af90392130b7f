import { pino, type Logger } from 'pino';
import { Log, type LogFields, type LogLevel } from './ports.js';
import type { Settings } from './settings.js';

const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Keeps a sender's text from starting a line of its own or steering the terminal. */
export function oneLine(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (found) => SHORT_ESCAPES[found] ?? `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function asText(json: string): string {
  const { time, level, msg, ...fields } = JSON.parse(json) as Record<string, unknown>;
  const pairs = Object.entries(fields).map(([key, value]) => {
    const isBare = typeof value === 'string' && /^[^\s"=]+$/.test(value);
    return `${key}=${isBare ? value : JSON.stringify(value)}`;
  });
  return `${oneLine([time, String(level).toUpperCase(), msg, ...pairs].join(' '))}\n`;
}

/** Writes `<ISO time> <LEVEL> <message> key=value…`, or JSON, one line an event. */
export class LineLog extends Log {
  private readonly logger: Logger;

  constructor(
    { values }: Settings,
    output: (line: string) => unknown = (line) => process.stdout.write(line),
  ) {
    super();
    this.logger = pino(
      {
        level: values.LOG_LEVEL,
        base: null,
        timestamp: pino.stdTimeFunctions.isoTime,
        formatters: { level: (level) => ({ level }) },
      },
      { write: (json) => void output(values.LOG_FORMAT === 'json' ? json : asText(json)) },
    );
  }

  enabled(level: LogLevel): boolean {
    return this.logger.isLevelEnabled(level);
  }

  write(level: LogLevel, message: string, fields: LogFields = {}): void {
    this.logger[level](fields, message);
  }
}

import { z } from 'zod';
import { defineComponent, type BuildContext } from '../../engine/definitions.js';
import { ConsumerLoop } from '../../engine/runtime/consumer-loop.js';
import { unsupported } from '../../engine/steps/shared-options.js';
import { duration, flag, integer, noEffectSince, oneOf, text } from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import { mistake } from '../../message/coded.js';
import { messageOf } from '../../message/errors.js';
import { charsetNamed, UTF_8 } from '../../message/text.js';
import { LineConsumer } from './line-consumer.js';
import { LineSplitter, MAX_LINE_BYTES } from './lines.js';
import { FileLines, standardInput, type LineSource } from './sources.js';
import { endOfFile, standardStream, streamWriter } from './writer.js';

/** Camel's default of 0 would look without a pause. */
const LEAST_SCAN_DELAY_MS = 10;
const FOLLOWS = noEffectSince(
  '`scanStream` always follows a file that is rotated.',
  '`scanStream` siempre sigue a un archivo que se rota.',
);
const CLOSES = noEffectSince(
  'the file is closed after each message.',
  'el archivo se cierra tras cada mensaje.',
);
const PROMPTS = noEffectSince('the prompt is written at once.', 'el aviso se escribe de inmediato.');
const useHttp = unsupported('use "http-poll:"', 'usa "http-poll:"');

const options = z.strictObject({
  kind: oneOf('in', 'out', 'err', 'file').describe('Standard input, output or error, or a file.'),
  fileName: text()
    .optional()
    .describe('For `file`, its path; a relative one starts from the working directory.'),
  encoding: text()
    .optional()
    .describe('The charset of the text. Default: UTF-8. A byte order mark in the input overrides it.'),
  scanStream: flag().default(false).describe('Whether a file is followed as it grows, as `tail -F` does.'),
  scanStreamDelay: duration(0)
    .default(250)
    .describe('With `scanStream`, how often the file is checked for new lines, in milliseconds.'),
  groupLines: integer(0).default(0).describe('Makes each message a list of this many lines.'),
  promptMessage: text().optional().describe('What `in` writes to standard output when it waits for a line.'),
  appendNewLine: flag().default(true).describe('Whether a line break is written after each body.'),
  readLine: flag()
    .refine(
      Boolean,
      phrase(
        'must be true: read a whole file with "file:"',
        'debe ser true: lee un archivo entero con "file:"',
      ),
    )
    .optional()
    .describe('Input is always read as lines, so it can only be `true`.'),
  retry: flag().optional().describe(FOLLOWS).meta({ alreadySo: 'true' }),
  fileWatcher: flag().optional().describe(FOLLOWS).meta({ alreadySo: 'true' }),
  closeOnDone: flag().optional().describe(CLOSES).meta({ alreadySo: 'true' }),
  autoCloseCount: integer().optional().describe(CLOSES),
  initialPromptDelay: duration().optional().describe(PROMPTS).meta({ alreadySo: '0' }),
  promptDelay: duration().optional().describe(PROMPTS).meta({ alreadySo: '0' }),
  delay: unsupported('put a "delay" step before it', 'pon antes un paso "delay"'),
  groupStrategy: unsupported('join the list in a later step', 'une la lista en un paso posterior'),
  httpUrl: useHttp,
  httpHeaders: useHttp,
  readTimeout: useHttp,
});
type Options = z.output<typeof options>;

/** The route that reads standard input. Two would each get some of the lines. */
class InputReader {
  routeId: string | undefined;
}

/** Undefined for a standard stream. */
function fileNameOf({ kind, fileName }: Options): string | undefined {
  if ((kind === 'file') === Boolean(fileName)) return fileName || undefined;
  throw mistake(
    'missing-option',
    '"stream:file" and "fileName" go together. Give both or neither.',
    '"stream:file" y "fileName" van juntos. Indica ambos o ninguno.',
  );
}

function sourceOf(given: Options, context: BuildContext): LineSource {
  const { kind, encoding, scanStream, scanStreamDelay } = given;
  const { log, routeId } = context;
  const [path, charset] = [fileNameOf(given), encoding ? charsetNamed(encoding) : UTF_8];
  const newSplitter = (): LineSplitter =>
    new LineSplitter(charset, () =>
      log.error(`A line of ${path ?? 'standard input'} is left out: it has over ${MAX_LINE_BYTES} bytes`),
    );
  const scanEveryMs = scanStream ? Math.max(scanStreamDelay, LEAST_SCAN_DELAY_MS) : undefined;
  if (path !== undefined) return new FileLines({ path, scanEveryMs, newSplitter, log });
  if (kind !== 'in') {
    throw mistake(
      'misplaced',
      `"stream:${kind}" cannot start a route: use it in "to".`,
      `"stream:${kind}" no puede iniciar una ruta: úsalo en "to".`,
    );
  }
  const first = (context.shared(InputReader).routeId ??= routeId);
  if (first === routeId) return standardInput(newSplitter, given.promptMessage);
  throw mistake(
    'duplicate-name',
    `Route ${first} already reads "stream:in". Have it send the lines on.`,
    `La ruta ${first} ya lee "stream:in". Haz que reenvíe las líneas.`,
  );
}

export const stream = defineComponent({
  name: 'stream',
  description:
    'Starts a route with each line of standard input or of a file, or writes the body to standard output, standard error or the end of a file.',
  guarantee:
    'Lines come in order. One that fails in an outage is tried again, and one that fails otherwise is logged and passed. No position is kept: each start reads a file from its first line, and a crash loses what was taken from standard input. A write to a file ends when it is on disk.',
  example: `
- from:
    uri: stream:file?fileName=scans.log&scanStream=true
    steps:
      - filter:
          simple: \${body} contains 'DELIVERED'
          steps:
            - to: stream:out`,
  path: ['kind'],
  options,
  allowsDryRun: true,
  reach: { of: ({ kind }) => (kind === 'out' || kind === 'err' ? 'process' : 'outside') },

  producer(given, context) {
    const { kind, encoding, appendNewLine } = given;
    if (kind === 'in') {
      throw mistake(
        'misplaced',
        '"stream:in" cannot be written to: use it in "from".',
        'No se puede escribir en "stream:in": úsalo en "from".',
      );
    }
    const path = fileNameOf(given);
    const destination = path ? endOfFile(path) : standardStream(kind === 'out' ? 'stdout' : 'stderr');
    const charset = encoding ? charsetNamed(encoding) : undefined;
    return streamWriter(destination, { charset, appendNewLine }, context);
  },

  // Without this, `pollEnrich` would call the producer.
  receiver() {
    throw mistake(
      'misplaced',
      '"stream" cannot be polled. Use it in "from", or poll "file:".',
      '"stream" no se puede sondear. Úsalo en "from", o sondea "file:".',
    );
  },

  consumer(given, route, context) {
    const { kind, fileName = 'standard input', groupLines, scanStream } = given;
    const source = sourceOf(given, context);
    const grouping = { groupLines, readsAhead: kind === 'file' && !scanStream };
    const loop = new ConsumerLoop(
      new LineConsumer(`Reading ${fileName}`, source, grouping),
      route,
      context.log,
    );
    let isSuspended = false;
    return {
      get isDown() {
        return loop.isDown;
      },
      async start() {
        if (isSuspended) return loop.start();
        await source.start?.().catch((error: unknown) => {
          throw mistake(
            'missing-file',
            `Cannot read ${fileName}: ${messageOf(error)}. To wait for it, set "scanStream".`,
            `No se puede leer ${fileName}: ${messageOf(error)}. Para esperarlo, pon "scanStream".`,
          );
        });
        loop.start();
      },
      // The source stays open, so that it goes on from the same line.
      suspend() {
        isSuspended = true;
        return loop.stop();
      },
      async stop() {
        await loop.stop();
        await source.close();
      },
    };
  },
});

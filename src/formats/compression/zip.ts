import { posix } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { z } from 'zod';
import { asGroupedItem } from '../../engine/beans/stock-strategies.js';
import { defineFormat } from '../../engine/definitions.js';
import type { Log } from '../../environment/log.js';
import { optionalPackage } from '../../environment/optional-package.js';
import { flag, integer } from '../../environment/options.js';
import { illegalArgument, RouteError } from '../../message/errors.js';
import { Exchange } from '../../message/exchange.js';
import type { FileBody } from '../../message/file-body.js';
import { Headers } from '../../message/headers.js';
import { MAX_UNSPOOLED } from '../../message/spool.js';
import { StreamedData } from '../../message/streamed-body.js';
import { toText, type ValueMap } from '../../message/values.js';
import { words } from '../../message/words.js';
import { archiveReader, quoted, type Archive, type ArchiveEntry } from './archive.js';
import { chunksOfBody, inflationShape, spoolFolderOf, spoolFor, ZIP_EXCEPTION } from './bodies.js';

const FILE_NAME = 'CamelFileName';
/** Finder adds one of these beside each file, with its icon and labels. */
const FINDER_METADATA = /^__MACOSX\/(.*\/)?(\._[^/]*)?$/s;
const LEAVES_FOLDER = /^\/|^[a-z]:|(^|\/)\.\.(\/|$)/i;

const options = z.strictObject({
  usingIterator: flag()
    .default(false)
    .describe(
      'Whether unmarshalling gives all the entries, for a `split` of `${body}`. If false, the zip must have exactly one file.',
    ),
  allowEmptyDirectory: flag()
    .default(false)
    .describe('With `usingIterator`, whether each folder is a part too, and a zip may have no file.'),
  preservePathElements: flag()
    .default(false)
    .describe('Whether the entry that is written keeps the folders of `CamelFileName`.'),
  ...inflationShape,
  maxEntries: integer(1).default(10_000).describe('The most entries that a zip may have.'),
});

type Inflate = (entry: ArchiveEntry) => Promise<Buffer | FileBody>;

function refusal(message: string, javaClass = ZIP_EXCEPTION): RouteError {
  return new RouteError(javaClass, message, { blame: 'invalid' });
}

/** Routes make paths of these names, so one that could lead elsewhere refuses the whole zip. */
function checkName(name: string): void {
  const subject = `The zip's entry ${quoted(name)}`;
  if (LEAVES_FOLDER.test(name)) throw refusal(`${subject} leads out of its folder. Give it a relative name`);
  if (/^$|\p{Cc}/u.test(name)) throw refusal(`${subject} has no name, or a control character in it`);
}

function wantedEntries({ entries }: Archive, withFolders: boolean): ArchiveEntry[] {
  for (const { name, isLink } of entries) {
    checkName(name);
    if (isLink) throw refusal(`The zip's entry ${quoted(name)} is a link. Zip the file that it leads to`);
  }
  const isFolder = ({ name, size }: ArchiveEntry): boolean => name.endsWith('/') && size === 0;
  const wanted = entries.filter(
    (each) => !FINDER_METADATA.test(each.name) && (withFolders || !isFolder(each)),
  );
  if (wanted.length > 0 || withFolders) return wanted;
  throw refusal('The zip has no file in it', 'java.lang.IllegalStateException');
}

/** A route that writes each part under `CamelFileName` would keep only the last of these. */
function warnOfSharedName(entries: ArchiveEntry[], log: Log): void {
  const seen = new Set<string>();
  const repeat = entries.find(
    ({ name, size }) => size > 0 && seen.size === seen.add(posix.basename(name)).size,
  );
  if (!repeat) return;
  const name = quoted(posix.basename(repeat.name));
  log.warn(
    `Several entries of a zip have ${name} as ${FILE_NAME}. The header zipFileName has each one's path`,
  );
}

/** An entry as `split` takes it. Its headers are those that the message has at the split, with the entry's name. */
function partOf(parent: Exchange, name: string, content: Buffer | FileBody): ValueMap {
  const part = new Exchange();
  part.content = content;
  Object.defineProperty(part, 'headers', {
    get: () => new Headers([...parent.headers, [FILE_NAME, posix.basename(name)], ['zipFileName', name]]),
  });
  return asGroupedItem(part, content);
}

/** Every entry is checked before any is given out, so that a damaged zip is never half processed. */
async function partsOf(
  exchange: Exchange,
  { source }: Archive,
  entries: ArchiveEntry[],
  inflate: Inflate,
): Promise<ValueMap[] | StreamedData> {
  async function* parts(): AsyncGenerator<ValueMap[]> {
    for (const entry of entries) yield [partOf(exchange, entry.name, await inflate(entry))];
  }
  const size = entries.reduce((sum, entry) => sum + entry.size, 0);
  if (size <= MAX_UNSPOOLED) {
    const all: ValueMap[] = [];
    for await (const batch of parts()) all.push(...batch);
    return all;
  }
  for (const entry of entries) {
    for (const chunks = entry.chunks(); !(await chunks.next()).done;) exchange.signal?.throwIfAborted();
  }
  const refuseWhole = (): never => {
    throw refusal(
      `This step needs all of the zip's ${size} bytes in memory. Take them with a split of \${body}`,
    );
  };
  return new StreamedData(source, refuseWhole, (keys) => (keys.length === 0 ? parts : undefined));
}

export const zipFile = defineFormat({
  name: 'zipFile',
  description:
    "A body to a zip of one entry, and a zip to its entries. `CamelFileName` has the entry's name, `zipFileName` a part's whole path, and a large result stays on disk.",
  guarantee:
    "Every entry's name, size and CRC is checked before the next step gets any, so a zip is taken whole or refused whole.",
  example: `
- from:
    uri: file:inbox?include=.*\\.zip&move=done&moveFailed=failed&durable=false
    steps:
      - unmarshal:
          zipFile: { usingIterator: true }
      - split:
          simple: \${body}
          streaming: true
          steps:
            - to: file:unpacked?fileName=\${header.zipFileName}`,
  options,

  async create(given, context) {
    const folder = spoolFolderOf(context);
    const feature = words('The format "zipFile"', 'El formato "zipFile"');
    const yazl = await optionalPackage('yazl', feature, () => import('yazl'));
    const open = await archiveReader('zipFile', {
      subject: 'The zip',
      maxBytes: given.maxDecompressedSize,
      maxEntries: given.maxEntries,
      spoolFolder: folder,
    });
    const bodyOf = (exchange: Exchange, name: string, chunks: AsyncIterable<Buffer>): ReturnType<Inflate> =>
      spoolFor(exchange, chunks, { folder, name, wholeLimit: given.maxFileSize });

    async function* zipped(exchange: Exchange, name: string): AsyncGenerator<Buffer> {
      const zip = new yazl.ZipFile();
      const [input, output] = [
        Readable.from(chunksOfBody(exchange)),
        zip.outputStream.pipe(new PassThrough()),
      ];
      // yazl passes no failure on to its output, which would then never end.
      for (const part of [input, zip]) part.on('error', (error: Error) => output.destroy(error));
      zip.addReadStream(input, name);
      zip.end();
      try {
        yield* output;
      } finally {
        input.destroy();
      }
    }

    return {
      async marshal(exchange) {
        const path = (toText(exchange.headers.get(FILE_NAME)) || exchange.id).replaceAll('\\', '/');
        const name = given.preservePathElements ? path : posix.basename(path);
        if (name.endsWith('/'))
          throw illegalArgument(`${FILE_NAME} names a folder, not a file`, { blame: 'invalid' });
        checkName(name);
        exchange.content = await bodyOf(exchange, `${name}.zip`, zipped(exchange, name));
        exchange.headers.set(FILE_NAME, `${posix.basename(path)}.zip`);
      },

      async unmarshal(exchange) {
        const archive = await open(exchange);
        const inflate: Inflate = (entry) => bodyOf(exchange, entry.name, entry.chunks());
        const entries = wantedEntries(archive, given.usingIterator && given.allowEmptyDirectory);
        const [first] = entries;
        if (given.usingIterator) warnOfSharedName(entries, context.log);
        if (given.usingIterator) exchange.content = await partsOf(exchange, archive, entries, inflate);
        else if (first && entries.length === 1) {
          exchange.content = await inflate(first);
          exchange.headers.set(FILE_NAME, posix.basename(first.name));
        } else {
          const message = `The zip has ${entries.length} files. Set "usingIterator", and split \${body}`;
          throw refusal(message, 'java.lang.IllegalStateException');
        }
      },
    };
  },
});

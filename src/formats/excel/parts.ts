// A workbook is a zip of XML parts, which name each other through relationships (ECMA-376, part 2).
import { posix } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { optionalPackage } from '../../environment/optional-package.js';
import { messageOf, RouteError } from '../../message/errors.js';
import { charsetOfBom, UTF_8, type Decoder } from '../../message/text.js';
import { slicesOf } from '../../message/text-stream.js';
import { words } from '../../message/words.js';
import { withoutPrefix } from '../../xml/markup.js';
import { quoted, type Archive } from '../compression/archive.js';
import { malformed } from '../compression/bodies.js';

const MAX_DEPTH = 64;

export type Attributes = Record<string, string | undefined>;

/** Elements are named without their prefix, which differs between writers. */
export interface Visitor {
  open?(name: string, attributes: Attributes, parent: string | undefined): void;
  text?(text: string, element: string | undefined, parent: string | undefined): void;
  close?(name: string): void;
}

export interface Parts {
  has(path: string): boolean;
  read(path: string, visitor: Visitor): Promise<void>;
}

export interface Relationship {
  /** The last word of its type, which is the same in transitional and strict workbooks. */
  type: string;
  path: string;
}

export function notReadable(message: string): RouteError {
  return malformed(message, 'java.io.IOException');
}

export function damaged(reason: string): RouteError {
  return notReadable(`The workbook is damaged: ${reason}. Open it in Excel and save it again`);
}

/** Excel writes a character that XML cannot hold, such as a carriage return, as `_x000D_`. */
export function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** The parser reads no DTD, so an entity that a part declares is an error and is never expanded. */
export async function partsReader(): Promise<(archive: Archive) => Parts> {
  const feature = words('The format "excel"', 'El formato "excel"');
  const { SaxesParser } = await optionalPackage('saxes', feature, () => import('saxes'));

  async function parse(chunks: AsyncIterable<Buffer>, visitor: Visitor): Promise<void> {
    const parser = new SaxesParser({ position: false, xmlns: false as const });
    const open: string[] = [];
    const onText = (text: string): void => visitor.text?.(text, open.at(-1), open.at(-2));
    parser.on('opentag', ({ name, attributes }) => {
      if (open.length === MAX_DEPTH) throw new Error(`elements nest over ${MAX_DEPTH} deep`);
      visitor.open?.(withoutPrefix(name), attributes, open.at(-1));
      open.push(withoutPrefix(name));
    });
    parser.on('closetag', () => {
      const name = open.pop() ?? '';
      visitor.close?.(name);
    });
    parser.on('text', onText);
    parser.on('cdata', onText);
    let decoder: Decoder | undefined;
    for await (const chunk of chunks) {
      decoder ??= (charsetOfBom(chunk) ?? UTF_8).decoder();
      for (const slice of slicesOf(chunk)) {
        const text = decoder.write(slice);
        if (text === undefined) throw new Error('it is not in UTF-8');
        parser.write(text);
        await nextTurn();
      }
    }
    parser.close();
  }

  return ({ entries }) => {
    // The names of parts ignore letter case.
    const byName = new Map(entries.map((entry) => [entry.name.toLowerCase().replace(/^\//, ''), entry]));
    return {
      has: (path) => byName.has(path.toLowerCase()),
      async read(path, visitor) {
        const entry = byName.get(path.toLowerCase());
        if (!entry) throw damaged(`it lacks its part ${quoted(path)}`);
        await parse(entry.chunks(), visitor).catch((error: unknown) => {
          if (error instanceof RouteError) throw error;
          throw damaged(`its part ${quoted(path)} is not XML (${messageOf(error).slice(0, 100)})`);
        });
      },
    };
  };
}

/** What a part refers to, by id. The path of the package itself is empty. */
export async function relationshipsOf(parts: Parts, path: string): Promise<Map<string, Relationship>> {
  const folder = posix.dirname(path);
  const list = posix.join(folder, '_rels', `${posix.basename(path)}.rels`);
  const found = new Map<string, Relationship>();
  if (!parts.has(list)) return found;
  await parts.read(list, {
    open(name, { Id = '', Type = '', Target = '' }) {
      if (name !== 'Relationship') return;
      found.set(Id, { type: posix.basename(Type), path: posix.resolve('/', folder, Target).slice(1) });
    },
  });
  return found;
}

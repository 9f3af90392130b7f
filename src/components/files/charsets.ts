import { isAscii, isUtf8 } from 'node:buffer';
import { suggest } from '../../engine/suggest.js';
import { toBytes, toText } from '../../engine/values.js';
import { FileError } from './file-store.js';

/** Each direction gives undefined for what the charset cannot hold: no character is ever replaced. */
export interface Charset {
  name: string;
  decode(bytes: Buffer): string | undefined;
  encode(text: string): Buffer | undefined;
}

function utf16(name: string, order: 'le' | 'be', mark = ''): Charset {
  return {
    name,
    decode(bytes) {
      try {
        return new TextDecoder(`utf-16${order}`, { fatal: true }).decode(bytes);
      } catch {
        return undefined;
      }
    },
    encode(text) {
      const bytes = Buffer.from(mark + text, 'utf16le');
      return order === 'le' ? bytes : bytes.swap16();
    },
  };
}

function singleByte(name: string, decode: Charset['decode']): Charset {
  let byteOf: Map<string | undefined, number> | undefined;
  const encode = (text: string): Buffer | undefined => {
    byteOf ??= new Map(Array.from({ length: 256 }, (_, byte) => [decode(Buffer.of(byte)), byte]));
    const bytes = Buffer.alloc(text.length);
    for (let index = 0; index < text.length; index++) {
      const byte = byteOf.get(text[index]);
      if (byte === undefined) return undefined;
      bytes[index] = byte;
    }
    return bytes;
  };
  return { name, decode, encode };
}

/** Unless it is streaming, Node's decoder may take Windows-1252 for ISO-8859-1. */
function codePage(name: string): Charset {
  return singleByte(name, (bytes) => new TextDecoder(name).decode(bytes, { stream: true }));
}

const UTF_8: Charset = {
  name: 'UTF-8',
  decode: (bytes) => (isUtf8(bytes) ? new TextDecoder().decode(bytes) : undefined),
  encode: (text) => Buffer.from(text),
};
const UTF_16LE = utf16('UTF-16LE', 'le');
const UTF_16BE = utf16('UTF-16BE', 'be');
const CHARSETS = [
  UTF_8,
  UTF_16LE,
  UTF_16BE,
  utf16('UTF-16', 'be', '\ufeff'),
  singleByte('ISO-8859-1', (bytes) => bytes.toString('latin1')),
  singleByte('US-ASCII', (bytes) => (isAscii(bytes) ? bytes.toString() : undefined)),
  codePage('ISO-8859-15'),
  codePage('windows-1252'),
];
const ALIASES = new Map([
  ['latin1', 'iso88591'],
  ['ascii', 'usascii'],
  ['cp1252', 'windows1252'],
]);

export function charsetNamed(name: string): Charset {
  const bare = (spelling: string): string => spelling.toLowerCase().replace(/[-_]/g, '');
  const found = CHARSETS.find((charset) => bare(charset.name) === (ALIASES.get(bare(name)) ?? bare(name)));
  if (found) return found;
  const known = CHARSETS.map((charset) => charset.name);
  throw new Error(`Unknown charset "${name}". ${suggest(name, known)}`);
}

function markedCharset(bytes: Buffer): Charset | undefined {
  const start = bytes.toString('hex', 0, 3);
  if (start === 'efbbbf') return UTF_8;
  if (start.startsWith('fffe')) return UTF_16LE;
  return start.startsWith('feff') ? UTF_16BE : undefined;
}

/** The bytes on disk behind a recoded body, so that a file that is only passed on arrives unchanged. */
const originals = new WeakMap<object, Buffer>();

/** A file as a body: UTF-8 with no BOM when a BOM or the declared charset says that it is text, else as it is. */
export function bodyOf(bytes: Buffer, declared: Charset | undefined, path: string): Buffer {
  const charset = markedCharset(bytes) ?? declared;
  const text = charset?.decode(bytes);
  if (text === undefined) {
    if (!charset || !declared) return bytes;
    const message = `The file ${path} is not valid ${charset.name}. Save it as that, or change "charset".`;
    throw new FileError(message, { blame: 'malformed' });
  }
  const body = Buffer.from(text);
  originals.set(body, bytes);
  return body;
}

/** A body as a file. Bytes that are not UTF-8 have no known text to recode, and are written as they are. */
export function contentOf(body: unknown, charset: Charset | undefined, path: string): Buffer {
  if (Buffer.isBuffer(body) && (!charset || !isUtf8(body))) return originals.get(body) ?? body;
  const bytes = charset ? charset.encode(toText(body)) : toBytes(body);
  if (bytes) return bytes;
  const message = `Cannot write ${path}: the body has a character that its charset lacks. Use UTF-8.`;
  throw new FileError(message, { blame: 'invalid' });
}

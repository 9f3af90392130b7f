import { isAscii, isUtf8 } from 'node:buffer';
import { decodeExactly, markedCharset } from '../../engine/decoding.js';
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
    decode: (bytes) => decodeExactly(bytes, `utf-16${order}`),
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

function codePage(name: string): Charset {
  return singleByte(name, (bytes) => decodeExactly(bytes, name));
}

const CHARSETS: Charset[] = [
  { name: 'UTF-8', decode: (bytes) => decodeExactly(bytes, 'UTF-8'), encode: (text) => Buffer.from(text) },
  utf16('UTF-16LE', 'le'),
  utf16('UTF-16BE', 'be'),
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

/** The bytes on disk behind a recoded body, so that a file that is only passed on arrives unchanged. */
const originals = new WeakMap<object, Buffer>();

/** A file as a body: UTF-8 with no BOM when a BOM or the declared charset says that it is text, else as it is. */
export function bodyOf(bytes: Buffer, declared: Charset | undefined, path: string): Buffer {
  const marked = markedCharset(bytes);
  const charset = marked ? charsetNamed(marked) : declared;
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

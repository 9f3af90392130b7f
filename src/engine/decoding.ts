// Bytes to text, for everything that reads a user's file or body.
import { isUtf8 } from 'node:buffer';

/** The charset that a byte order mark names. It outranks a declared one. */
export function markedCharset(bytes: Buffer): 'UTF-8' | 'UTF-16LE' | 'UTF-16BE' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'UTF-16LE';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'UTF-16BE';
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 'UTF-8' : undefined;
}

export function isKnownCharset(charset: string): boolean {
  return decodeExactly(Buffer.of(), charset) !== undefined;
}

/** The text without its mark, or undefined if the charset is unknown or the bytes do not fit it. Nothing is replaced. */
export function decodeExactly(bytes: Buffer, charset: string): string | undefined {
  if (charset === 'UTF-8') return isUtf8(bytes) ? bytes.toString('utf8', utf8Start(bytes)) : undefined;
  try {
    const decoder = new TextDecoder(charset, { fatal: true });
    // Unless it is streaming, Node's decoder may take Windows-1252 for ISO-8859-1.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    return undefined;
  }
}

/** For a file that declares no charset: UTF-16 by its mark, then UTF-8, then the older one, which takes any byte. */
export function decodeAsSaved(bytes: Buffer, older: 'windows-1252' | 'ISO-8859-1'): string {
  const marked = markedCharset(bytes);
  if (marked?.startsWith('UTF-16')) return new TextDecoder(marked).decode(bytes);
  const unmarked = bytes.subarray(utf8Start(bytes));
  if (isUtf8(unmarked)) return unmarked.toString();
  // TextDecoder, as browsers do, takes the name ISO-8859-1 for Windows-1252.
  return (
    (older === 'windows-1252' ? decodeExactly(unmarked, older) : undefined) ?? unmarked.toString('latin1')
  );
}

function utf8Start(bytes: Buffer): number {
  return markedCharset(bytes) === 'UTF-8' ? 3 : 0;
}

import { decodeExactly, isKnownCharset, markedCharset } from '../../engine/decoding.js';
import { RouteError } from '../../engine/errors.js';
import { toBytes, toText } from '../../engine/values.js';

const DECLARED = /;\s*charset\s*=\s*"?([^\s";]{1,40})/i;
// ASCII is read as UTF-8, which contains it. The web's own rule, windows-1252, would garble accents.
const UTF8 = /^(utf-?8|(us-)?ascii)$/;

function unreadable(message: string): RouteError {
  return new RouteError('java.io.IOException', message, { blame: 'malformed' });
}

/** The charset that a Content-Type declares, unless that is UTF-8. */
function foreignCharsetOf(contentType: unknown): string | undefined {
  const charset = DECLARED.exec(toText(contentType))?.[1]?.toLowerCase();
  return charset === undefined || UTF8.test(charset) ? undefined : charset;
}

/** A body as text, by its BOM or else its declared charset. No byte ever becomes a replacement character. */
export function decodeText(bytes: Buffer, contentType: unknown): string {
  const charset = markedCharset(bytes) ?? foreignCharsetOf(contentType) ?? 'UTF-8';
  const text = decodeExactly(bytes, charset);
  if (text !== undefined) return text;
  if (!isKnownCharset(charset)) throw unreadable(`The charset "${charset}" is not known. Send UTF-8.`);
  const remedy = charset === 'UTF-8' ? ' Send UTF-8, or name its charset in Content-Type.' : '';
  throw unreadable(`The body is not valid ${charset} text.${remedy}`);
}

function latin1Of(text: string, charset: string): Buffer | undefined {
  const isLatin1 = /^(iso-?8859-1|latin-?1|windows-1252)$/.test(charset);
  return isLatin1 && !/[\x80-\x9f\u0100-\uffff]/.test(text) ? Buffer.from(text, 'latin1') : undefined;
}

/** A body as bytes. Text that cannot go in the charset its headers declare goes as UTF-8, and they then say so. */
export function encodeBody(body: unknown, headers: Record<string, string | string[]>): Buffer {
  const charset = Buffer.isBuffer(body) ? undefined : foreignCharsetOf(headers['content-type']);
  if (charset === undefined) return toBytes(body);
  const latin1 = latin1Of(toText(body), charset);
  if (latin1) return latin1;
  headers['content-type'] = toText(headers['content-type']).replace(/charset\s*=[^;]*/i, 'charset=utf-8');
  return toBytes(body);
}

/** Bytes are read as UTF-8 further on, so those declared to be anything else become text here, if they can. */
export function bytesOrText(bytes: Buffer, contentType: unknown): Buffer | string {
  if (foreignCharsetOf(contentType) === undefined) return bytes;
  try {
    return decodeText(bytes, contentType);
  } catch {
    return bytes;
  }
}

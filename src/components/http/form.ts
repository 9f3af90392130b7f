import { decodeText } from './charsets.js';
import { FORM, mediaTypeOf } from './wire-headers.js';

export type Form = Record<string, string | string[]>;

/**
 * A form's fields, in its declared charset; a name that is given again holds a list. Undefined for any other
 * body, and for JSON under a form's type, which is what curl sends unless told otherwise.
 */
export function formOf(text: string, contentType: unknown): Form | undefined {
  if (mediaTypeOf(contentType) !== FORM || /^\s*[{[]/.test(text)) return undefined;
  // The space in front keeps the first bytes from being taken for a BOM.
  const unescape = (run: string): string =>
    decodeText(Buffer.from(`20${run.replaceAll('%', '')}`, 'hex'), contentType).slice(1);
  const decode = (part: string): string => part.replaceAll('+', ' ').replace(/(?:%[\da-f]{2})+/gi, unescape);

  const fields = new Map<string, string | string[]>();
  for (const pair of text.split('&')) {
    if (pair === '') continue;
    const at = pair.includes('=') ? pair.indexOf('=') : pair.length;
    const [name, value] = [decode(pair.slice(0, at)), decode(pair.slice(at + 1))];
    const earlier = fields.get(name);
    if (Array.isArray(earlier)) earlier.push(value);
    else fields.set(name, earlier === undefined ? value : [earlier, value]);
  }
  return Object.fromEntries(fields);
}

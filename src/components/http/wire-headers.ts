import type { Headers } from '../../engine/headers.js';
import { isList, setEntry, toText } from '../../engine/values.js';

/** Headers that are safe to write, under lower-case names. */
export type WireHeaders = Record<string, string | string[]>;

const CAMEL_NAME = /^(camel|org\.apache\.camel\.)/i;
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const PRINTABLE_ASCII = /^[ -~]*$/;
const UNWRITABLE = /[^\t\x20-\x7e\xa0-\xff]/gu;

/** Headers about one connection or one body's framing, which must not travel on to the next. */
const TRANSPORT = new Set([
  'connection',
  'content-length',
  'date',
  'expect',
  'host',
  'http2-settings',
  'keep-alive',
  'proxy-connection',
  'te',
  'trailer',
  'transfer-encoding',
  'upgrade',
]);

/** Camel also keeps these from passing through a route, in either direction. */
export const CACHE_HEADERS: ReadonlySet<string> = new Set(['cache-control', 'pragma', 'via', 'warning']);

/** Such headers steer components, so nothing from the network may set one. */
export function isCamelHeader(name: string): boolean {
  return CAMEL_NAME.test(name);
}

/** A name that is given again holds a list. */
export function appendHeader(headers: Headers, name: string, value: string | string[]): void {
  const earlier = headers.get(name);
  headers.set(name, earlier === null ? value : [earlier, value].flat());
}

export function percentEncoded(text: string): string {
  return Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&');
}

/** One line of Latin-1: a control character becomes a space, and one past Latin-1 is percent-encoded. */
function wireValue(value: unknown): string {
  const text = toText(value);
  if (PRINTABLE_ASCII.test(text)) return text;
  return text.replace(UNWRITABLE, (found) => (found < '\xa0' ? ' ' : percentEncoded(found)));
}

/** The message headers that may leave, less those that `isKeptBack` picks by lower-case name. */
export function wireHeaders(
  headers: Iterable<[string, unknown]>,
  isKeptBack?: (name: string) => boolean,
): WireHeaders {
  const wire: WireHeaders = {};
  for (const [written, value] of headers) {
    if (value === null || value === undefined || isCamelHeader(written) || !TOKEN.test(written)) continue;
    const name = written.toLowerCase();
    if (TRANSPORT.has(name) || isKeptBack?.(name)) continue;
    setEntry(wire, name, isList(value) ? value.map(wireValue) : wireValue(value));
  }
  return wire;
}

/** `application/json` of `Application/JSON; charset=utf-8`. */
export function mediaTypeOf(contentType: unknown): string {
  return toText(contentType).replace(/;.*/s, '').trim().toLowerCase();
}

export const FORM = 'application/x-www-form-urlencoded';

export const GZIP = /^(x-)?gzip$/i;

// Copies a value within a limit, as plain JSON data. It never loads a streamed body, and never calls a method of an
// object that a bean made.
import { types } from 'node:util';
import { documentIn } from '../../ledger/queries/send-content.js';
import { tryDecodeBytes } from '../../message/byte-text.js';
import { isError } from '../../message/errors.js';
import { ExactNumber } from '../../message/exact-number.js';
import { FileBody } from '../../message/file-body.js';
import { mapOf } from '../../message/key-order.js';
import { STREAMING_THRESHOLD, StreamedBody } from '../../message/streamed-body.js';
import { isList, isMap, MapEntry, showText } from '../../message/values.js';
import { XmlNodes } from '../../message/xml-text.js';
import { MAX_VALUE_LENGTH } from '../limits.js';
import type { TracedBody } from '../views.js';

export const CUT = '…';
export const MAX_DEPTH = 30;
/** A cut may fall inside a value that is to be masked. So this much more is kept, and dropped after the masking. */
export const CUT_MARGIN = 200;
/** What any item counts for, besides its text. */
const ITEM_LENGTH = 4;

/** The start of a long text, with the margin. */
export class CutText {
  constructor(readonly start: string) {}
}

export interface Excerpt {
  value: unknown;
  length: number;
  isCut: boolean;
}

export function textOfBytes(bytes: Buffer): string | undefined {
  return bytes.length <= STREAMING_THRESHOLD ? tryDecodeBytes(bytes) : undefined;
}

/** As `documentIn`, but a text that is too long to parse at every step stays text. */
export function smallDocumentIn(text: string): unknown {
  return text.length > STREAMING_THRESHOLD ? undefined : documentIn(text);
}

/** The entries of anything that is shown as a map. */
export function entriesOf(value: unknown): Iterable<[unknown, unknown]> | undefined {
  if (isMap(value)) return Object.entries(value);
  if (value instanceof MapEntry) return [[value.key, value.value]];
  return types.isMap(value) ? value : undefined;
}

class Copier {
  left = MAX_VALUE_LENGTH;
  isCut = false;

  copy(value: unknown, depth: number): unknown {
    this.left -= ITEM_LENGTH;
    if (value === null || value === undefined) return null;
    if (typeof value === 'string') return this.text(value);
    if (typeof value === 'boolean' || Number.isFinite(value)) return value;
    if (typeof value === 'number' || typeof value === 'bigint') return this.text(String(value));
    if (value instanceof ExactNumber) return this.exactNumber(value);
    if (Buffer.isBuffer(value)) return this.text(textOfBytes(value) ?? `[${value.length} bytes]`);
    if (types.isDate(value)) return value.toJSON();
    if (isError(value) || value instanceof XmlNodes) return this.text(showText(value));
    if (value instanceof StreamedBody) return '[a stream]';
    if (depth >= MAX_DEPTH) return this.cut();
    if (isList(value)) return this.list(value, depth + 1);
    const entries = entriesOf(value);
    return entries ? this.map(entries, depth + 1) : '[an object]';
  }

  private cut(): string {
    this.isCut = true;
    return CUT;
  }

  private text(text: string): string | CutText {
    const room = Math.max(this.left, 0);
    this.left -= Math.min(text.length, room + CUT_MARGIN);
    if (text.length <= room + CUT_MARGIN) return text;
    this.isCut = true;
    return new CutText(text.slice(0, room + CUT_MARGIN));
  }

  private exactNumber(number: ExactNumber): unknown {
    const digits = this.text(number.digits);
    return digits instanceof CutText ? digits : number;
  }

  private list(items: unknown[], depth: number): unknown[] {
    const copied: unknown[] = [];
    for (const item of items) {
      if (this.left <= 0) return [...copied, this.cut()];
      copied.push(this.copy(item, depth));
    }
    return copied;
  }

  private map(entries: Iterable<[unknown, unknown]>, depth: number): unknown {
    const copied: [string, unknown][] = [];
    for (const [key, item] of entries) {
      const name = String(key);
      this.left -= Math.min(name.length, MAX_VALUE_LENGTH);
      if (this.left <= 0) return mapOf([...copied, [CUT, this.cut()]]);
      copied.push([name, this.copy(item, depth)]);
    }
    return mapOf(copied);
  }
}

export function excerptOf(value: unknown): Excerpt {
  const copier = new Copier();
  const copy = copier.copy(value, 0);
  return { value: copy, length: MAX_VALUE_LENGTH - copier.left, isCut: copier.isCut };
}

/** What kind of body this is, and the value that stands for it. */
export function readBody(content: unknown): TracedBody {
  if (content === null || content === undefined) return { type: 'none', value: null };
  if (content instanceof XmlNodes) return readBody(content.toString());
  if (content instanceof FileBody) return { type: 'stream', value: null, size: content.size };
  if (content instanceof StreamedBody) return { type: 'stream', value: null };
  if (typeof content !== 'string' && !Buffer.isBuffer(content)) return { type: 'data', value: content };
  const size = content.length;
  const text = typeof content === 'string' ? content : textOfBytes(content);
  if (text === undefined) return { type: 'bytes', value: null, size };
  const document = smallDocumentIn(text);
  return document === undefined
    ? { type: 'text', value: text, size }
    : { type: 'json', value: document, size };
}

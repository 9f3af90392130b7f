import { splitX12 } from '../../ledger/queries/send-content.js';
import { isNumber } from '../../message/exact-number.js';
import { isList, toText } from '../../message/values.js';
import { XmlNodes } from '../../message/xml-text.js';
import { MAX_VALUE_LENGTH } from '../limits.js';
import { smallDocumentIn, entriesOf, MAX_DEPTH, textOfBytes } from '../recording/excerpt.js';
import { fieldsInText } from './fields-in-text.js';
import type { Secrecy } from './secrecy.js';

/** How many items of one value are looked at. It is far more than a trace shows of it. */
const MAX_VISITS = 50_000;
/** More than `SendMask` takes, so that it knows when some were left out. */
const MAX_VALUES = 2_000;
const SEARCHED_TEXT = 2 * MAX_VALUE_LENGTH;
/** A door records its sender's address. This one names nobody, and is part of many errors on a developer's machine. */
const LOOPBACK = '127.0.0.1';

export function isX12(text: string): boolean {
  return /^\s*ISA\W/.test(text);
}

/** Collects the values that one message had under masked names, since a step may copy them under plain ones. */
export class HiddenValues {
  readonly values = new Set<string>();
  private visitsLeft = 0;

  constructor(private readonly secrecy: Secrecy) {}

  findIn(value: unknown): void {
    this.visitsLeft = MAX_VISITS;
    this.visit(value, '', false, 0);
  }

  private add(value: string): void {
    if (this.values.size >= MAX_VALUES || value === LOOPBACK) return;
    this.values.add(value.trim());
    const credential = /^(?:Bearer|Basic|Token) +(\S+)$/i.exec(value)?.[1];
    if (credential !== undefined) this.values.add(credential);
  }

  private visit(value: unknown, name: string, isHidden: boolean, depth: number): void {
    this.visitsLeft--;
    if (depth > MAX_DEPTH + 2) return;
    if (value instanceof XmlNodes) return this.visitText(value.toString(), isHidden, depth);
    const text = Buffer.isBuffer(value) ? textOfBytes(value) : value;
    if (typeof text === 'string') return this.visitText(text, isHidden, depth);
    if (isNumber(value) && isHidden) return this.add(toText(value));
    for (const [key, item] of isList(value) ? value.entries() : (entriesOf(value) ?? [])) {
      if (this.visitsLeft <= 0) return;
      const field = isList(value) ? '' : String(key);
      const hides = isList(value)
        ? this.secrecy.hidesItem(value, Number(key))
        : this.secrecy.hides(field, name);
      this.visit(item, field, isHidden || hides, depth + 1);
    }
  }

  private visitText(text: string, isHidden: boolean, depth: number): void {
    const document = smallDocumentIn(text);
    if (document !== undefined) return this.visit(document, '', isHidden, depth + 1);
    const start = text.slice(0, SEARCHED_TEXT);
    if (isHidden) return this.add(start);
    if (isX12(start)) return this.visitX12(start);
    for (const [name, value] of fieldsInText(start)) if (this.secrecy.hides(name, '')) this.add(value);
  }

  private visitX12(file: string): void {
    for (const segment of splitX12(file).segments) {
      for (const [at, element] of segment.entries())
        if (this.secrecy.hidesItem(segment, at)) this.add(element);
    }
  }
}

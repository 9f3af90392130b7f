// Reads a kept send's body as fields, for showing it and for comparing it.
import { parseJson } from '../../message/json.js';
import { isList, isMap } from '../../message/values.js';
import type { KeptSend } from '../dispatch/kept-sends.js';

/** An ISA has a fixed length, and its last character ends every segment. */
const ISA_LENGTH = 106;

export interface X12Text {
  segments: string[][];
  write(segments: string[][]): string;
}

/** Only splits the file, so that one which is malformed or cut short can still be shown. */
export function splitX12(file: string): X12Text {
  const start = Math.max(file.indexOf('ISA'), 0);
  const [element, terminator] = [file[start + 3] ?? '*', file[start + ISA_LENGTH - 1] ?? '~'];
  return {
    segments: file.split(terminator).map((segment) => segment.split(element)),
    write: (segments) => segments.map((segment) => segment.join(element)).join(terminator),
  };
}

/** The map or list that a text holds as JSON, if it does. */
export function documentIn(text: string): unknown {
  if (!/^\s*[{[]/.test(text)) return undefined;
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

/** A statement is often given a whole document as one value. */
function withDocuments(values: unknown): unknown {
  if (isList(values)) return values.map(withDocuments);
  if (!isMap(values)) return values;
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      typeof value === 'string' ? (documentIn(value) ?? value) : value,
    ]),
  );
}

/** JSON is parsed, and anything else stays text. */
export function contentOf({ kind, body }: KeptSend): unknown {
  if (body === undefined) return null;
  const content = documentIn(body) ?? body;
  return kind === 'sql' ? withDocuments(content) : content;
}

// One segment as its written elements, and segments joined into a file.
import { entryOf, isList, isMap } from '../../message/values.js';
import { scalarText, type ElementWriter, type ValueRules } from './elements.js';
import { unwritable } from './errors.js';
import {
  BINARY_POSITIONS,
  elementName,
  SEGMENT_ID,
  withoutTrailingEmpties,
  type Delimiters,
} from './model.js';

export interface Layout extends Pick<ValueRules, 'verbatim'> {
  /** Puts each segment on a line of its own, for people. */
  lineBreaks?: boolean | undefined;
}

/** The id, and then each element. Only binary data is ever a Buffer, and it comes last. */
export type Written = [string, ...(string | Buffer)[]];

/** `position` counts from the ST, as a 997 does. */
export function writeSegment(segment: unknown, position: number, elements: ElementWriter): Written {
  const [id, ...values] = isList(segment) ? segment : [];
  if (typeof id !== 'string' || !SEGMENT_ID.test(id)) {
    throw unwritable(`segment ${position} must be a list that starts with its id, such as ["N1", "ST", …].`);
  }
  const write = (value: unknown, index: number): string => elements.write(value, elementName(id, index + 1));
  const dataPosition = BINARY_POSITIONS.get(id);
  if (dataPosition) {
    const name = elementName(id, dataPosition);
    if (values.length > dataPosition) throw unwritable(`segment ${position} has elements after ${name}.`);
    const data = binaryData(values[dataPosition - 1], name);
    const [given, length] = [values[dataPosition - 2], Buffer.byteLength(data)];
    const isRight = typeof given === 'string' && /^\d+$/.test(given) && Number(given) === length;
    return [id, ...values.slice(0, dataPosition - 2).map(write), isRight ? given : String(length), data];
  }
  const written = withoutTrailingEmpties(values.map(write));
  if (written.length === 0 && !elements.rules.verbatim)
    throw unwritable(`segment ${position}, ${id}, has no data. Leave it out.`);
  return [id, ...written];
}

function binaryData(value: unknown, name: string): string | Buffer {
  const base64 = isMap(value) ? entryOf(value, 'base64') : undefined;
  if (base64 === undefined) {
    return scalarText(isMap(value) ? (entryOf(value, 'id') ?? entryOf(value, 'text')) : value, name);
  }
  // Node's decoder skips what is not Base64, which shows when the bytes are written back.
  const bytes = Buffer.from(typeof base64 === 'string' ? base64 : '', 'base64');
  if (bytes.toString('base64') === base64) return bytes;
  throw unwritable(`the "base64" of ${name} is not padded Base64 on one line.`);
}

export function joined(segments: Written[], delimiters: Delimiters, { lineBreaks }: Layout): string | Buffer {
  const { element, segment } = delimiters;
  const end = lineBreaks && segment !== '\n' ? `${segment}\n` : segment;
  if (!segments.some((parts) => Buffer.isBuffer(parts.at(-1))))
    return segments.map((parts) => parts.join(element) + end).join('');
  const pieces = segments.flatMap(([id, ...parts]) => [id, ...parts.flatMap((part) => [element, part]), end]);
  return Buffer.concat(pieces.map((piece) => Buffer.from(piece)));
}

// Writes interchanges as ASCII. Counts and trailers are always computed, never taken from the data.
import { isList } from '../../engine/values.js';
import { ElementWriter, withoutTrailingEmpties } from './elements.js';
import { quoted, unwritable } from './errors.js';
import { DEFAULT_DELIMITERS, elementName, ENVELOPE_IDS, MAX_CONTROL, SEGMENT_ID } from './model.js';
import type { Delimiters, Group, Interchange, TransactionSet } from './model.js';

interface Layout {
  /** Puts each segment on a line of its own, for people. */
  lineBreaks?: boolean | undefined;
}

export function writeX12(interchange: Interchange<unknown>, layout: Layout = {}): string {
  const { delimiters } = interchange;
  checkDelimiters(delimiters);
  return joined(new EnvelopeWriter(interchange).segments(), delimiters, layout);
}

/** Segments with no envelope, for a route that only wants the text. */
export function writeSegments(segments: unknown[], layout: Layout = {}): string {
  const elements = new ElementWriter(DEFAULT_DELIMITERS);
  if (segments.some((segment) => isList(segment) && segment[0] === 'ISA')) {
    throw unwritable('an ISA cannot be given as a segment. Give interchanges, as x12 unmarshal does.');
  }
  const written = segments.map((segment, index) => writeSegment(segment, index + 1, elements));
  return joined(written, DEFAULT_DELIMITERS, layout);
}

function joined(segments: string[][], { element, segment }: Delimiters, { lineBreaks }: Layout): string {
  const end = lineBreaks && segment !== '\n' ? `${segment}\n` : segment;
  return segments.map((parts) => parts.join(element) + end).join('');
}

/** `position` counts from the ST, as a 997 does. */
function writeSegment(segment: unknown, position: number, elements: ElementWriter): [string, ...string[]] {
  const [id, ...values] = isList(segment) ? segment : [];
  if (typeof id !== 'string' || !SEGMENT_ID.test(id)) {
    throw unwritable(`segment ${position} must be a list that starts with its id, such as ["N1", "ST", …].`);
  }
  const written = withoutTrailingEmpties(
    values.map((value, index) => elements.write(value, elementName(id, index + 1))),
  );
  if (written.length === 0) throw unwritable(`segment ${position}, ${id}, has no data. Leave it out.`);
  return [id, ...written];
}

function checkDelimiters({ element, component, segment }: Delimiters): void {
  const all = [element, component, segment];
  // One byte each keeps the ISA at 106. Numbers need the minus sign and the point.
  const fits = (mark: string): boolean =>
    mark.length === 1 && mark < '\x7f' && !/[A-Za-z0-9 .\r-]/.test(mark);
  if (all.every(fits) && new Set(all).size === all.length && element !== '\n' && component !== '\n') return;
  throw unwritable(
    `the delimiters ${quoted(all.join(''))} must be three different ASCII characters, none a letter, ` +
      'digit, space, "." or "-". Only the segment terminator may be a line feed.',
  );
}

function controlText(control: number, name: string): string {
  if (Number.isInteger(control) && control >= 0 && control <= MAX_CONTROL) return String(control);
  throw unwritable(`${name} is ${control}, and takes a whole number of up to 9 digits.`);
}

class EnvelopeWriter {
  private readonly elements: ElementWriter;

  constructor(private readonly interchange: Interchange<unknown>) {
    const { delimiters, standard } = interchange;
    this.elements = new ElementWriter(delimiters, /^[A-Z]$/.test(standard) ? undefined : standard);
  }

  segments(): string[][] {
    const { sender, receiver, groups, delimiters, standard, ...header } = this.interchange;
    const control = controlText(header.control, 'ISA13').padStart(9, '0');
    const isa = [
      ...['ISA', '00', ' '.repeat(10), '00', ' '.repeat(10)],
      this.field(sender.qualifier, 'ISA05', 2),
      this.field(sender.id, 'ISA06', 1, 15).padEnd(15),
      this.field(receiver.qualifier, 'ISA07', 2),
      this.field(receiver.id, 'ISA08', 1, 15).padEnd(15),
      this.field(header.date, 'ISA09', 6),
      this.field(header.time, 'ISA10', 4),
      new ElementWriter(delimiters).identifier(standard, 'ISA11', [1, 1]),
      this.field(header.version, 'ISA12', 5),
      control,
      header.ackRequested ? '1' : '0',
      this.field(header.usage, 'ISA15', 1),
      delimiters.component,
    ];
    const acknowledgements = header.acknowledgements.map((segment, index) =>
      this.segment(segment, index + 2),
    );
    if (acknowledgements.some(([id]) => id !== 'TA1'))
      throw unwritable('only a TA1 may stand outside a group.');
    return [
      isa,
      ...acknowledgements,
      ...groups.flatMap((group) => this.group(group)),
      ['IEA', String(groups.length), control],
    ];
  }

  private group(group: Group<unknown>): string[][] {
    const control = controlText(group.control, 'GS06');
    const gs = [
      'GS',
      this.field(group.functionalId, 'GS01', 2),
      this.field(group.sender, 'GS02', 2, 15),
      this.field(group.receiver, 'GS03', 2, 15),
      this.field(group.date, 'GS04', 6, 8),
      this.field(group.time, 'GS05', 4, 8),
      control,
      'X',
      this.field(group.version, 'GS08', 1, 12),
    ];
    return [gs, ...group.sets.flatMap((set) => this.set(set)), ['GE', String(group.sets.length), control]];
  }

  private set(set: TransactionSet<unknown>): string[][] {
    const control = this.field(set.control, 'ST02', 4, 9);
    const st = ['ST', this.field(set.id, 'ST01', 3), control];
    if (set.convention) st.push(this.field(set.convention, 'ST03', 1, 35));
    const content = set.segments.map((segment, index) => this.segment(segment, index + 2));
    return [st, ...content, ['SE', String(content.length + 2), control]];
  }

  private segment(segment: unknown, position: number): string[] {
    const written = writeSegment(segment, position, this.elements);
    const [id] = written;
    if (!ENVELOPE_IDS.has(id)) return written;
    throw unwritable(`segment ${position} is ${id}, which belongs to the envelope. Give one set at a time.`);
  }

  private field(value: string, name: string, min: number, max = min): string {
    return this.elements.identifier(value, name, [min, max]);
  }
}

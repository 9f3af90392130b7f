// Cuts a file into segments. Each ISA declares the delimiters that hold until its IEA.
import { quoted, unreadable } from './errors.js';
import { SEGMENT_ID, type Delimiters, type Element, type Segment } from './model.js';

const ISA_ELEMENTS = 16;
/** An ISA is 106 characters; some senders pad it wrongly, but none by this much. */
const LONGEST_ISA = 200;
const LINE_BREAKS = /[\r\n]/g;
/** What editors, mainframes and `cat` leave around interchanges: blanks, BOMs, NULs and Ctrl-Z. */
const isFiller = (character: string): boolean => /\s/.test(character) || '\0\x1a'.includes(character);
const isLineBreak = (character: string): boolean => character === '\n' || character === '\r';
const canDelimit = (character: string): boolean => /^[^\p{L}\p{N} ]$/u.test(character);

export class Scanner {
  /** How many segments were read, so that the last one's place can be named. */
  count = 0;
  private position = 0;
  private readonly lineEnd = /[\r\n]/g;

  constructor(private readonly text: string) {}

  /** Whether anything but filler is left. */
  hasMore(): boolean {
    while (this.position < this.text.length && isFiller(this.text.charAt(this.position))) this.position++;
    return this.position < this.text.length;
  }

  /** The ISA is cut by counting separators, not by offsets, since senders get its padding wrong. */
  header(): { isa: Segment; delimiters: Delimiters } {
    const found = this.text.slice(this.position, this.position + 12);
    let isa = this.take() + this.take() + this.take();
    const element = this.take();
    if (isa !== 'ISA' || (element !== '' && !canDelimit(element))) {
      const where = this.count === 0 ? 'the file starts with' : `after segment ${this.count} (IEA) comes`;
      throw unreadable(`${where} ${quoted(found)}, where an interchange starts with ISA and a separator.`);
    }
    this.count++;
    isa += element;
    for (let separators = 1; separators < ISA_ELEMENTS;) {
      const character = this.take();
      if (character === '') throw unreadable('the file ends inside its ISA. It was cut short: get it again.');
      if (isa.length > LONGEST_ISA) throw unreadable(`the ISA at segment ${this.count} lacks elements.`);
      if (character === element) separators++;
      isa += character;
    }
    const delimiters = { element, component: this.take(), segment: this.terminator() };
    const declared = Object.values(delimiters);
    if (declared.includes(''))
      throw unreadable('the file ends inside its ISA. It was cut short: get it again.');
    if (!declared.every(canDelimit) || new Set(declared).size < declared.length) {
      throw unreadable(
        `the ISA at segment ${this.count} declares the delimiters ${quoted(declared.join(''))}. ` +
          'It needs 16 elements, and three different delimiters that are not letters, digits or spaces.',
      );
    }
    return {
      isa: (isa + delimiters.component).split(element).map((part) => part.trim()) as Segment,
      delimiters,
    };
  }

  /** The next segment, or undefined at the end of the file. */
  segment(delimiters: Delimiters): Segment | undefined {
    while (this.position < this.text.length) {
      const end = this.endOfSegment(delimiters.segment);
      const isCut = end < 0;
      const raw = this.text.slice(this.position, isCut ? undefined : end);
      this.position += raw.length + 1;
      // Unless they end segments, line breaks are only wrapping, and may fall anywhere.
      const written = raw.replace(LINE_BREAKS, '').trimStart();
      if (written === '') continue;
      // Only an IEA may go without its terminator: its own control number shows whether it is whole.
      if (isCut && !written.startsWith(`IEA${delimiters.element}`)) return undefined;
      this.count++;
      const mayBePadded = isCut || delimiters.segment === '\n';
      return this.split(mayBePadded ? withoutFiller(written) : written, delimiters);
    }
    return undefined;
  }

  private endOfSegment(terminator: string): number {
    if (terminator !== '\n') return this.text.indexOf(terminator, this.position);
    this.lineEnd.lastIndex = this.position;
    return this.lineEnd.exec(this.text)?.index ?? -1;
  }

  private split(written: string, { element, component }: Delimiters): Segment {
    const [id = '', ...parts] = written.split(element);
    if (!SEGMENT_ID.test(id)) {
      throw unreadable(
        `segment ${this.count} starts with ${quoted(id)}, which is not a segment id. ` +
          'The segment before it may hold a delimiter in its data.',
      );
    }
    while (parts.at(-1) === '') parts.pop();
    return [id, ...parts.map((part): Element => (part.includes(component) ? part.split(component) : part))];
  }

  /** The next character that is not a line break; empty at the end. */
  private take(): string {
    while (isLineBreak(this.text.charAt(this.position))) this.position++;
    return this.text.charAt(this.position++);
  }

  /** A line break after ISA16 is the terminator, unless it only wraps the line before the real one. */
  private terminator(): string {
    while (this.text.charAt(this.position) === ' ') this.position++;
    const start = this.position;
    const next = this.take();
    if (!isLineBreak(this.text.charAt(start)) || (canDelimit(next) && !isFiller(next))) return next;
    this.position = start;
    return '\n';
  }
}

function withoutFiller(text: string): string {
  let end = text.length;
  while (end > 0 && isFiller(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

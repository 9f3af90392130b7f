// What the 997s and TA1s of an interchange say, as one statement for each thing that they answer.
import { ELEMENT_FAULTS, GROUP_FAULTS, INTERCHANGE_FAULTS } from './acknowledgement-codes.js';
import { SEGMENT_FAULTS, SET_FAULTS, VERDICTS, type Meanings } from './acknowledgement-codes.js';
import { quoted, unreadable } from './errors.js';
import { elementName, fieldAt, type Segment, type TransactionSet } from './model.js';

export interface Acknowledgement {
  kind: '997' | 'TA1';
  /** The GS06 that a 997 answers, or the ISA13 that a TA1 does. */
  control: number;
  /** AK101. */
  functionalId?: string;
  /** AK201 and AK202, unless the group is answered as a whole. */
  set?: string;
  setControl?: string;
  code: string;
  /** Undefined when it leaves the matter to a 997. */
  accepted: boolean | undefined;
  /** The verdict and its causes, in words. */
  reason: string;
}

const DUPLICATE_INTERCHANGE = 25;
const MAX_CAUSES = 20;

function controlAt(segment: Segment, position: number): number {
  const digits = fieldAt(segment, position);
  if (/^\d{1,15}$/.test(digits)) return Number(digits);
  throw unreadable(
    `${elementName(segment[0], position)} is ${quoted(digits)}, which is not a control number.`,
  );
}

function verdictAt(segment: Segment, position: number): string {
  const code = fieldAt(segment, position).toUpperCase();
  if (VERDICTS.has(code)) return code;
  const known = [...VERDICTS.keys()].join(', ');
  throw unreadable(`${elementName(segment[0], position)} is ${quoted(code)}, which is none of ${known}.`);
}

function meaningAt(segment: Segment, position: number, meanings: Meanings, unknown: string): string {
  const code = fieldAt(segment, position);
  const meaning = meanings[Number(code)] ?? unknown;
  return code === '' ? meaning : `${meaning} (${elementName(segment[0], position)}=${code})`;
}

/** The codes that end an AK5 or an AK9. */
function notesFrom(segment: Segment, first: number, meanings: Meanings): string[] {
  return [0, 1, 2, 3, 4]
    .filter((offset) => fieldAt(segment, first + offset) !== '')
    .map((offset) => meaningAt(segment, first + offset, meanings, 'another fault'));
}

/** An AK4 speaks of the segment that the AK3 before it named. */
function faultsIn(loop: Segment[]): string[] {
  let faulty = 'element ';
  return loop.flatMap((segment) => {
    if (segment[0] === 'AK3') {
      faulty = fieldAt(segment, 1);
      const fault = meaningAt(segment, 4, SEGMENT_FAULTS, 'is faulty');
      return [`segment ${faulty} at position ${fieldAt(segment, 2)} ${fault}`];
    }
    if (segment[0] !== 'AK4') return [];
    const value = fieldAt(segment, 4) === '' ? '' : ` ${quoted(fieldAt(segment, 4))}`;
    const fault = meaningAt(segment, 3, ELEMENT_FAULTS, 'is faulty');
    return [`${elementName(faulty, fieldAt(segment, 1))}${value} ${fault}`];
  });
}

function reasonOf(kind: string, code: string, causes: string[]): string {
  const more = causes.length > MAX_CAUSES ? [`and ${causes.length - MAX_CAUSES} more`] : [];
  const verdict = `${kind} ${VERDICTS.get(code) ?? code}`;
  return causes.length === 0
    ? verdict
    : `${verdict}: ${[...causes.slice(0, MAX_CAUSES), ...more].join('; ')}`;
}

function required(segments: Segment[], id: string, where: string): Segment {
  const segment = segments.find(([found]) => found === id);
  if (segment) return segment;
  throw unreadable(`${where} has no ${id}.`);
}

function loopsOf(segments: Segment[]): [Segment, ...Segment[]][] {
  const loops: [Segment, ...Segment[]][] = [];
  for (const segment of segments) {
    if (segment[0] === 'AK2') loops.push([segment]);
    else loops.at(-1)?.push(segment);
  }
  return loops;
}

/** One statement for each AK2, whose AK5 outranks the AK9; with no AK2, one for the whole group. */
export function read997({ control, segments }: TransactionSet): Acknowledgement[] {
  const where = `the 997 numbered ${quoted(control)}`;
  const [ak1, ak9] = [required(segments, 'AK1', where), required(segments, 'AK9', where)];
  const group = { kind: '997', functionalId: fieldAt(ak1, 1), control: controlAt(ak1, 2) } as const;
  const groupCauses = notesFrom(ak9, 5, GROUP_FAULTS);
  const loops = loopsOf(segments);
  if (loops.length === 0) {
    const code = verdictAt(ak9, 1);
    // "Partly" with no word of which sets is an acceptance only if the counts leave none out.
    const isWhole = Number(fieldAt(ak9, 4)) >= Math.max(1, Number(fieldAt(ak9, 2)));
    const accepted = 'AE'.includes(code) || (code === 'P' && isWhole);
    return [{ ...group, code, accepted, reason: reasonOf('997', code, groupCauses) }];
  }
  return loops.map(([ak2, ...loop]) => {
    const ak5 = required(loop, 'AK5', `an AK2 of ${where}`);
    const code = verdictAt(ak5, 1);
    const reason = reasonOf('997', code, [
      ...faultsIn(loop),
      ...notesFrom(ak5, 2, SET_FAULTS),
      ...groupCauses,
    ]);
    const set = { set: fieldAt(ak2, 1), setControl: fieldAt(ak2, 2) };
    return { ...group, ...set, code, accepted: 'AE'.includes(code), reason };
  });
}

/** A TA1 judges only the envelope, so it can reject but not accept. A duplicate means that a copy got there. */
export function readTa1(ta1: Segment): Acknowledgement {
  const code = verdictAt(ta1, 4);
  const note = Number(fieldAt(ta1, 5));
  const causes = note === 0 ? [] : [meaningAt(ta1, 5, INTERCHANGE_FAULTS, 'another fault')];
  const accepted = 'AE'.includes(code) || note === DUPLICATE_INTERCHANGE ? undefined : false;
  return { kind: 'TA1', control: controlAt(ta1, 1), code, accepted, reason: reasonOf('TA1', code, causes) };
}

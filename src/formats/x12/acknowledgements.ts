// What the 997s, 999s and TA1s of an interchange say, as one statement for each thing that they answer.
import { ELEMENT_FAULTS, GROUP_FAULTS, INTERCHANGE_FAULTS } from './acknowledgement-codes.js';
import { SEGMENT_FAULTS, SET_FAULTS, ACCEPTANCE_CODES, type Meanings } from './acknowledgement-codes.js';
import { quoted, unreadable } from './errors.js';
import { elementName, fieldAt, type Segment, type TransactionSet } from './model.js';

/** A 999 says what a 997 does, in segments named IK3, IK4 and IK5 in place of AK3, AK4 and AK5. */
export type AcknowledgementSet = '997' | '999';

export function isAcknowledgement(set: string): set is AcknowledgementSet {
  return set === '997' || set === '999';
}

/** How the ids of the segments that judge a set begin. */
export function prefixOf(kind: AcknowledgementSet): string {
  return kind === '999' ? 'IK' : 'AK';
}

export interface Acknowledgement {
  kind: AcknowledgementSet | 'TA1';
  /** The GS06 that a 997 answers, or the ISA13 that a TA1 does. */
  control: number;
  /** AK101. */
  functionalId?: string | undefined;
  /** AK201 and AK202, unless the group is answered as a whole. */
  set?: string;
  setControl?: string;
  code: string;
  /** Undefined for a TA1 that does not reject, since only a 997 can accept. */
  accepted: boolean | undefined;
  /** The whole group is rejected, and with it any set that the 997 does not name. */
  isGroupRejected?: boolean;
  /** The acceptance or rejection and its causes, in words. */
  reason: string;
}

export const DUPLICATE_INTERCHANGE = 25;
const MAX_CAUSES = 20;

function controlAt(segment: Segment, position: number): number {
  const digits = fieldAt(segment, position);
  if (/^\d{1,15}$/.test(digits)) return Number(digits);
  throw unreadable(
    `${elementName(segment[0], position)} is ${quoted(digits)}, which is not a control number.`,
  );
}

function acceptanceCodeAt(segment: Segment, position: number): string {
  const code = fieldAt(segment, position).toUpperCase();
  if (ACCEPTANCE_CODES.has(code)) return code;
  const known = [...ACCEPTANCE_CODES.keys()].join(', ');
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
function faultsIn(loop: Segment[], prefix: string): string[] {
  let faulty = 'element ';
  return loop.flatMap((segment) => {
    if (segment[0] === `${prefix}3`) {
      faulty = fieldAt(segment, 1);
      const fault = meaningAt(segment, 4, SEGMENT_FAULTS, 'is faulty');
      return [`segment ${faulty} at position ${fieldAt(segment, 2)} ${fault}`];
    }
    if (segment[0] !== `${prefix}4`) return [];
    const value = fieldAt(segment, 4) === '' ? '' : ` ${quoted(fieldAt(segment, 4))}`;
    const fault = meaningAt(segment, 3, ELEMENT_FAULTS, 'is faulty');
    return [`${elementName(faulty, fieldAt(segment, 1))}${value} ${fault}`];
  });
}

function reasonOf(kind: string, code: string, causes: string[]): string {
  const more = causes.length > MAX_CAUSES ? [`and ${causes.length - MAX_CAUSES} more`] : [];
  const summary = `${kind} ${ACCEPTANCE_CODES.get(code) ?? code}`;
  return causes.length === 0
    ? summary
    : `${summary}: ${[...causes.slice(0, MAX_CAUSES), ...more].join('; ')}`;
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

function only(segments: Segment[], id: string, where: string): Segment {
  if (segments.filter(([found]) => found === id).length > 1)
    throw unreadable(`${where} has more than one ${id}.`);
  return required(segments, id, where);
}

function accepts(code: string): boolean {
  return code === 'A' || code === 'E';
}

/** Undefined when the partner left the count out. */
function countAt(ak9: Segment, position: number): number | undefined {
  const digits = fieldAt(ak9, position);
  return /^\d+$/.test(digits) ? Number(digits) : undefined;
}

/**
 * If AK904 counts fewer accepted sets than the 997 claims, there is no telling which was left out, so none counts as
 * accepted.
 */
function shortfallIn(ak9: Segment, claimed: number): string[] {
  const counted = countAt(ak9, 4) ?? claimed;
  return counted < claimed
    ? [`it counts only ${counted} of ${claimed} sets as accepted (AK904=${counted})`]
    : [];
}

/** With no AK2, "partly" is an acceptance only if the counts leave no set out. */
function judgeGroup(
  kind: string,
  ak9: Segment,
  code: string,
  sent = 1,
): Pick<Acknowledgement, 'accepted' | 'reason'> {
  const causes = notesFrom(ak9, 5, GROUP_FAULTS);
  const sets = Math.max(sent, countAt(ak9, 2) ?? 0, countAt(ak9, 3) ?? 0);
  if (!accepts(code)) {
    return {
      accepted: code === 'P' && (countAt(ak9, 4) ?? 0) >= sets,
      reason: reasonOf(kind, code, causes),
    };
  }
  const shortfall = shortfallIn(ak9, sets);
  const accepted = shortfall.length === 0;
  return { accepted, reason: reasonOf(kind, accepted ? code : 'R', [...shortfall, ...causes]) };
}

/**
 * One statement for each AK2; with no AK2, one for the whole group. A set is accepted only if its AK5 accepts it,
 * its group is not rejected, and the group's count of accepted sets has room for it.
 */
export function read997({ id, control, segments }: TransactionSet): Acknowledgement[] {
  const kind = id === '999' ? id : '997';
  const prefix = prefixOf(kind);
  const where = `the ${kind} numbered ${quoted(control)}`;
  const [ak1, ak9] = [only(segments, 'AK1', where), only(segments, 'AK9', where)];
  const subject = { kind, functionalId: fieldAt(ak1, 1), control: controlAt(ak1, 2) } as const;
  const groupCode = acceptanceCodeAt(ak9, 1);
  const isGroupRejected = !accepts(groupCode) && groupCode !== 'P';
  const group = { ...subject, isGroupRejected };
  const loops = loopsOf(segments);
  if (loops.length === 0) return [{ ...group, code: groupCode, ...judgeGroup(kind, ak9, groupCode) }];

  const sets = loops.map(([ak2, ...loop]) => {
    const ak5 = required(loop, `${prefix}5`, `an AK2 of ${where}`);
    const causes = [
      ...faultsIn(loop, prefix),
      ...notesFrom(ak5, 2, SET_FAULTS),
      ...notesFrom(ak9, 5, GROUP_FAULTS),
    ];
    return { set: fieldAt(ak2, 1), setControl: fieldAt(ak2, 2), code: acceptanceCodeAt(ak5, 1), causes };
  });
  const objections = isGroupRejected
    ? [`the whole group is rejected (AK901=${groupCode})`]
    : shortfallIn(ak9, sets.filter(({ code }) => accepts(code)).length);
  return sets.map(({ code, causes, ...set }) => {
    if (!accepts(code) || objections.length === 0) {
      return { ...group, ...set, code, accepted: accepts(code), reason: reasonOf(kind, code, causes) };
    }
    const overruling = isGroupRejected ? groupCode : 'R';
    const reason = reasonOf(kind, overruling, [...objections, ...causes]);
    return { ...group, ...set, code: overruling, accepted: false, reason };
  });
}

/**
 * What a 997 says of the `count` sets of its group that it does not name. `named` is what `read997` gave for it. A
 * partner may list only the sets that it rejects, so the others are accepted if AK904 has room for all of them.
 */
export function readUnnamed(
  { segments }: TransactionSet,
  named: Acknowledgement[],
  count: number,
): Acknowledgement {
  const [{ kind, control, functionalId, isGroupRejected, setControl }] = named as [Acknowledgement];
  const ak9 = required(segments, 'AK9', kind);
  const code = acceptanceCodeAt(ak9, 1);
  const subject = { kind, control, functionalId, isGroupRejected };
  if (isGroupRejected || setControl === undefined)
    return { ...subject, code, ...judgeGroup(kind, ak9, code, count) };
  const claimed = named.filter(({ accepted }) => accepted).length + count;
  const shortfall = shortfallIn(ak9, claimed);
  const accepted = shortfall.length === 0 && (accepts(code) || countAt(ak9, 4) !== undefined);
  if (accepted) return { ...subject, code: 'A', accepted, reason: reasonOf(kind, 'A', []) };
  return {
    ...subject,
    code: 'R',
    accepted,
    reason: reasonOf(kind, 'R', ['it does not name this set', ...shortfall]),
  };
}

/**
 * A TA1 judges only the envelope, so it can reject but not accept. A rejection as a duplicate is ignored, since an
 * earlier copy arrived.
 */
export function readTa1(ta1: Segment): Acknowledgement {
  const code = acceptanceCodeAt(ta1, 4);
  const note = Number(fieldAt(ta1, 5));
  const causes = note === 0 ? [] : [meaningAt(ta1, 5, INTERCHANGE_FAULTS, 'another fault')];
  const accepted = accepts(code) || note === DUPLICATE_INTERCHANGE ? undefined : false;
  return { kind: 'TA1', control: controlAt(ta1, 1), code, accepted, reason: reasonOf('TA1', code, causes) };
}

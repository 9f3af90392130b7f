// Compares what the senders were told with what the destinations did. Each finding is one line.
import type { Effect } from './effects.js';
import { keyOf, MOMENTS, type Destination } from './plan.js';
import type { Told } from './senders.js';

export interface Evidence {
  destinations: Map<string, Destination[]>;
  told: Told[];
  effects: Effect[];
  /** The conflicts on record, for a person to decide. */
  cases: Pick<Told, 'orden' | 'momento' | 'mark'>[];
}

export type Findings = Record<'lost' | 'duplicated' | 'outOfOrder' | 'conflictsMissed', string[]>;

function byKey<T extends { orden: string; momento: string }>(items: T[]) {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

const marksOf = (items: { mark: string | undefined }[]) => [...new Set(items.map(({ mark }) => mark))];
const accepted = (answers: Told[]) => answers.filter(({ status }) => status === 202);

/** Accepted, and missing at a destination that it was owed to, or there with content that was not accepted. */
function lost({ destinations, told, effects }: Evidence) {
  const done = byKey(effects);
  return [...byKey(accepted(told))].flatMap(([key, answers]) => {
    const marks = marksOf(answers);
    const isAt = (where: Destination) =>
      done.get(key)?.some(({ destination, mark }) => destination === where && marks.includes(mark));
    const owed = destinations.get(answers[0]!.orden)!;
    return owed.filter((where) => !isAt(where)).map((where) => `${key} never reached ${where}`);
  });
}

/** Every effect beyond those owed. */
function duplicated({ destinations, effects }: Evidence) {
  const seen = new Set<string>();
  return effects.flatMap((effect) => {
    const name = `${keyOf(effect)} at ${effect.destination}`;
    if (!destinations.get(effect.orden)?.includes(effect.destination)) return [`${name} was not owed`];
    const identities = [name, ...(effect.unique ?? [])];
    const repeated = identities.find((identity) => seen.has(identity));
    for (const identity of identities) seen.add(identity);
    return repeated ? [`${repeated} came again`] : [];
  });
}

/** An effect that came before an earlier moment's, or after a later one's. */
function outOfOrder({ effects }: Evidence) {
  const had = new Map<string, Set<number>>();
  return effects.flatMap((effect) => {
    const pair = `${effect.destination} ${effect.orden}`;
    const ranks = had.get(pair) ?? new Set();
    const rank = MOMENTS.indexOf(effect.momento);
    had.set(pair, ranks.add(rank));
    const isInTurn = MOMENTS.every((_, other) => ranks.has(other) === other <= rank);
    return isInTurn ? [] : [`${keyOf(effect)} reached ${effect.destination} out of turn`];
  });
}

/** Of two contents for one key, either may win. The other must be refused, on record, and delivered nowhere. */
function conflictsMissed({ told, effects, cases }: Evidence) {
  const [done, recorded] = [byKey(effects), byKey(cases)];
  return [...byKey(told)].flatMap(([key, answers]) => {
    if (marksOf(answers).length < 2) return [];
    const winners = marksOf(accepted(answers));
    if (winners.length !== 1) return [`${key} had ${winners.length} contents accepted`];
    const losers = answers.filter(({ mark }) => mark !== winners[0]);
    if (losers.some(({ status }) => status !== 409)) return [`${key} was contradicted without a 409`];
    const leak = done.get(key)?.find(({ mark }) => marksOf(losers).includes(mark));
    if (leak) return [`${key} reached ${leak.destination} with the refused content`];
    const onRecord = marksOf(recorded.get(key) ?? []);
    return losers.every(({ mark }) => onRecord.includes(mark)) ? [] : [`${key} has no case on record`];
  });
}

export function audit(evidence: Evidence): Findings {
  return {
    lost: lost(evidence),
    duplicated: duplicated(evidence),
    outOfOrder: outOfOrder(evidence),
    conflictsMissed: conflictsMissed(evidence),
  };
}

/** Without this, a router that refused every notice would lose none. */
export function wrongAnswers({ told, cases }: Evidence) {
  const recorded = byKey(cases);
  return [...byKey(told)].flatMap(([key, answers]) => {
    const winners = marksOf(accepted(answers));
    const expected = (mark: string) => (winners.length === 0 || winners.includes(mark) ? 202 : 409);
    const wrong = answers.find(({ status, mark }) => status !== expected(mark));
    if (wrong) return [`${key} was answered ${wrong.status}`];
    if (answers.filter(({ resultado }) => resultado === 'recibida').length > 1)
      return [`${key} was new twice`];
    const opened = recorded.get(key)?.length ?? 0;
    return opened >= marksOf(answers).length ? [`${key} has ${opened} cases on record`] : [];
  });
}

/**
 * Milliseconds from a fault's end until every destination had all that could have been delivered by then:
 * each moment that had been sent, if those before it had too.
 */
export function timesToRecover({ told, effects }: Evidence, faultEnds: number[]) {
  const answers = byKey(told);
  const sentAt = (orden: string, momento: string) =>
    Math.min(...(answers.get(keyOf({ orden, momento })) ?? []).map(({ firstSentAt }) => firstSentAt));
  const waits = effects.map(({ orden, momento, at }) => {
    const needed = MOMENTS.slice(0, MOMENTS.indexOf(momento) + 1);
    return { from: Math.max(...needed.map((earlier) => sentAt(orden, earlier))), to: at };
  });
  return faultEnds.map((end) =>
    waits.reduce((longest, { from, to }) => (from <= end ? Math.max(longest, to - end) : longest), 0),
  );
}

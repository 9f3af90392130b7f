// A fault's code and its words in both languages, and how an error carries them to whatever shows it.
import type { Code } from './codes.js';
import { illegalArgument, isError, messageOf, type RouteError } from './errors.js';
import { joined, verbatim, words, type Language, type Words } from './words.js';

export interface Coded extends Words {
  readonly code: Code;
}

export function coded(code: Code, english: string, spanish: string, ...after: (Words | undefined)[]): Coded {
  return { code, ...words(english, spanish, ...after) };
}

// They are kept beside the error, so that its class, its fields and its English message stay what routes, workflows
// and the log know them to be.
const explanations = new WeakMap<Error, readonly Coded[]>();

/** Gives an error of any class its code and its Spanish. One that stands for several faults gets one for each. */
export function explained<Thrown extends Error>(error: Thrown, faults: readonly Coded[]): Thrown {
  explanations.set(error, faults);
  return error;
}

export function errorOf(fault: Coded, options?: ErrorOptions): Error {
  return explained(new Error(fault.en, options), [fault]);
}

/** In place of `new Error`, for what a person reads at a load, in a command or from the admin API. */
export function mistake(
  code: Code,
  english: string,
  spanish: string,
  ...after: (Words | undefined)[]
): Error {
  return errorOf(coded(code, english, spanish, ...after));
}

/** For data that a route or the admin API was given, and that is not acceptable. `impersonal` is the error's own. */
export function invalidArgument(fault: Coded, impersonal?: string): RouteError {
  return explained(illegalArgument(fault.en, { blame: 'invalid', impersonal }), [fault]);
}

/** Undefined for an error that nobody has explained, such as a library's or a plugin's. */
export function explanationOf(thrown: unknown): readonly Coded[] | undefined {
  return isError(thrown) ? explanations.get(thrown) : undefined;
}

/** The faults that an error stands for. One with no explanation is a single fault with this code. */
export function explanationOr(code: Code, thrown: unknown): readonly Coded[] {
  return explanationOf(thrown) ?? [{ code, ...wordsOf(thrown) }];
}

/** An error with no explanation has only its own message to give. */
export function wordsOf(thrown: unknown): Words {
  return joined(explanationOf(thrown) ?? [verbatim(messageOf(thrown))]);
}

/** As a terminal shows it. The code comes last, so that what matches the start of a line still does. */
export function showCoded(fault: Words & { code: string }, language: Language): string {
  return `${fault[language]} [${fault.code}]`;
}

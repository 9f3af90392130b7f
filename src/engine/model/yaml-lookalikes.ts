// Finds where pasted text has put a lookalike in YAML. To YAML a no-break space is ordinary text, so one in the
// indentation gives either an error about something else, or a document of another shape.
import { parseAllDocuments, visit, type Document, type Scalar } from 'yaml';
import { coded, type Coded } from '../../message/coded.js';
import {
  DASHES,
  INVISIBLE,
  INVISIBLES,
  isInCurlyQuotes,
  LOOKALIKE,
  nameOf,
} from '../../message/lookalikes.js';
import { ODD_SPACES, remedyFor, keyboardEquivalentOf } from '../../message/lookalikes.js';

export interface LookalikeFault {
  offset: number;
  message: Coded;
}

const SPACE_OR_INVISIBLE = `[${ODD_SPACES}${INVISIBLES}]`;
const EVERY_LOOKALIKE = new RegExp(LOOKALIKE, 'g');
/** Each trial reads the whole text again. */
const MAX_TRIED_CHARACTERS = 512 * 1024;
const MAX_WARNINGS = 20;

// Each of these patterns matches the lookalike itself, so that its place is known.
const AS_LAYOUT = new RegExp(`^${SPACE_OR_INVISIBLE}|(?<=^-)${SPACE_OR_INVISIBLE}|^[${DASHES}](?=\\s)`);
const AFTER_A_KEY = new RegExp(`${SPACE_OR_INVISIBLE}(?<=^[\\w.$-]{1,100}:.)`);
const AT_AN_EDGE = new RegExp(`^${SPACE_OR_INVISIBLE}|${SPACE_OR_INVISIBLE}(?=#|$)`);

/** Whether a key with no quotes would be reported as a lookalike, so that a writer can quote it. */
export function looksLikeLayout(text: string): boolean {
  return AS_LAYOUT.test(text);
}

function notLayout(character: string, offset: number): LookalikeFault {
  return {
    offset,
    message: coded(
      'lookalike-character',
      `This is ${nameOf(character).en}, which YAML reads as text. ${remedyFor(character).en}.`,
      `Esto es ${nameOf(character).es}, que YAML lee como texto. ${remedyFor(character).es}.`,
    ),
  };
}

function firstErrorIn(text: string): number {
  const documents = parseAllDocuments(text, { schema: 'failsafe', prettyErrors: false, uniqueKeys: false });
  return documents.flatMap(({ errors }) => errors)[0]?.pos[0] ?? Infinity;
}

/**
 * The lookalike that causes the error at `offset`, if one does. Most are harmless, in comments and in text, so the
 * cause is found by bisection: it is the first one such that replacing it, and all before it, makes the error move or
 * vanish.
 */
export function lookalikeBehindError(text: string, offset: number): LookalikeFault | undefined {
  const lookalikes = [...text.matchAll(EVERY_LOOKALIKE)];
  if (lookalikes.length === 0) return undefined;
  let budget = MAX_TRIED_CHARACTERS * 4;
  const movesError = (count: number): boolean => {
    budget -= text.length;
    const limit = lookalikes[count]?.index ?? text.length;
    const head = text.slice(0, limit).replace(EVERY_LOOKALIKE, keyboardEquivalentOf);
    // Deleting invisible characters before the error lowers its offset, although it is still the same error.
    const shift = lookalikes
      .slice(0, count)
      .filter((one) => one.index < offset && keyboardEquivalentOf(one[0]) === '').length;
    return firstErrorIn(head + text.slice(limit)) !== offset - shift;
  };
  if (text.length > MAX_TRIED_CHARACTERS || firstErrorIn(text) !== offset || !movesError(lookalikes.length))
    return undefined;
  let [low, high] = [0, lookalikes.length];
  while (high - low > 1) {
    if (budget < 0) return undefined;
    const middle = Math.floor((low + high) / 2);
    if (movesError(middle)) high = middle;
    else low = middle;
  }
  const cause = lookalikes[high - 1];
  return cause && notLayout(cause[0], cause.index);
}

function firstFault(
  document: Document,
  patternFor: (scalar: Scalar, isKey: boolean) => RegExp[],
): LookalikeFault | undefined {
  let fault: LookalikeFault | undefined;
  visit(document, {
    Scalar(role, scalar) {
      const patterns = scalar.type === 'PLAIN' ? patternFor(scalar, role === 'key') : [];
      const [found] = patterns.flatMap((pattern) => [pattern.exec(scalar.source ?? '')]).filter(Boolean);
      if (found) fault = notLayout(found[0], (scalar.range?.[0] ?? 0) + found.index);
      return fault && visit.BREAK;
    },
  });
  return fault;
}

/** Finds a key that starts with a lookalike of indentation or of a list's dash, which puts it at the wrong level. */
export function lookalikeInKeys(document: Document): LookalikeFault | undefined {
  return firstFault(document, (_, isKey) => (isKey ? [AS_LAYOUT] : []));
}

/**
 * Finds a `name: value` or `- item` that was read as one text because its space or dash is a lookalike. A value after a
 * key is not checked.
 */
export function lookalikeInPunctuation(document: Document, text: string): LookalikeFault | undefined {
  if (!LOOKALIKE.test(text)) return undefined;
  return firstFault(document, ({ range }, isKey) => {
    const start = range?.[0] ?? 0;
    const before = text.slice(Math.max(0, start - 200), start);
    if (isKey) return [AFTER_A_KEY];
    if (/(^|\n) *$/.test(before)) return [AS_LAYOUT, AFTER_A_KEY];
    return /(^|\n)[ -]*$|[[,] *$/.test(before) ? [AFTER_A_KEY] : [];
  });
}

function warningAbout({ source = '', type }: Scalar, written: string): Coded | undefined {
  const isPlain = type === 'PLAIN';
  if (isPlain && isInCurlyQuotes(source)) {
    return coded(
      'lookalike-character',
      `This starts with ${nameOf(source).en}, and such quotes stay in the text. Type straight ones in their place, or around them.`,
      `Esto empieza con ${nameOf(source).es}, y esas comillas quedan en el texto. Escribe comillas rectas en su lugar, o alrededor de ellas.`,
    );
  }
  const [found] = (isPlain ? AT_AN_EDGE.exec(source) : null) ?? INVISIBLE.exec(written) ?? [];
  if (found === undefined) return undefined;
  return coded(
    'lookalike-character',
    `This holds ${nameOf(found).en}, which stays in the text. Delete it, or write it as an escape in double quotes.`,
    `Esto contiene ${nameOf(found).es}, que queda en el texto. Bórralo, o escríbelo como secuencia de escape entre comillas dobles.`,
  );
}

/**
 * Warns of valid values that hold a lookalike, which is seldom intended. One written as an escape is taken as intended.
 */
export function lookalikeWarningsIn(document: Document, text: string): LookalikeFault[] {
  const warnings: LookalikeFault[] = [];
  if (!LOOKALIKE.test(text)) return warnings;
  visit(document, {
    Scalar(_, scalar) {
      const [offset, end] = scalar.range ?? [0, 0];
      const message = warningAbout(scalar, text.slice(offset, end));
      if (message) warnings.push({ offset, message });
      return warnings.length < MAX_WARNINGS ? undefined : visit.BREAK;
    },
  });
  return warnings;
}

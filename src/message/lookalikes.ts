// Characters that web pages, chats and word processors put in text, where nobody can tell them from what was typed.
import { coded, type Coded } from './coded.js';
import { joined, verbatim, words, type Words } from './words.js';

/** Each is the inside of a character class. The joiners are left out, since emoji and some scripts need them. */
export const ODD_SPACES = '\\u00a0\\u2000-\\u200a\\u202f\\u205f\\u3000';
export const INVISIBLES = '\\u00ad\\u200b\\u200e\\u200f\\u2060\\ufeff';
const CURLY_QUOTES = '\\u2018-\\u201e';
export const DASHES = '\\u2010-\\u2014\\u2212';

const KINDS: [pattern: RegExp, name: Words, typed: string][] = [
  [/[\u00a0\u202f]/, words('a no-break space', 'un espacio de no separación'), ' '],
  [new RegExp(`[${ODD_SPACES}]`), words('a typographic space', 'un espacio tipográfico'), ' '],
  [/[\u200b\u2060\ufeff]/, words('a zero-width space', 'un espacio de ancho cero'), ''],
  [new RegExp(`[${INVISIBLES}]`), words('an invisible character', 'un carácter invisible'), ''],
  [/[\u2018-\u201b]/, words('a curly quote', 'una comilla tipográfica'), "'"],
  [/[\u201c-\u201e]/, words('a curly quote', 'una comilla tipográfica'), '"'],
  [new RegExp(`[${DASHES}]`), words('a typographic dash', 'un guion tipográfico'), '-'],
];

export const LOOKALIKE = new RegExp(`[${ODD_SPACES}${INVISIBLES}${CURLY_QUOTES}${DASHES}]`);

/** What a keyboard would have given in its place. */
export function keyboardEquivalentOf(character: string): string {
  return KINDS.find(([pattern]) => pattern.test(character))?.[2] ?? character;
}

/** Such as `a no-break space (U+00A0)`. */
export function nameOf(character: string): Words {
  const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  const name = KINDS.find(([pattern]) => pattern.test(character))?.[1] ?? words('a character', 'un carácter');
  return joined([name, verbatim(`(U+${code})`)]);
}

/** Says how to fix the character. There is no full stop, so that the caller can continue the sentence. */
export function remedyFor(character: string): Words {
  const typed = keyboardEquivalentOf(character);
  if (typed === '') return words('Delete it', 'Bórralo');
  return words(
    `Type ${typed === ' ' ? 'a plain space' : typed} in its place`,
    `Escribe ${typed === ' ' ? 'un espacio normal' : typed} en su lugar`,
  );
}

/** A sentence for a message about a name that was not recognised. There is none if the name has no lookalike. */
export function lookalikeNote(name: string): Words | undefined {
  const [found] = LOOKALIKE.exec(name) ?? [];
  return found ? words(`It holds ${nameOf(found).en}.`, `Contiene ${nameOf(found).es}.`) : undefined;
}

const CURLY_QUOTED = new RegExp(`^[${CURLY_QUOTES}].*[${CURLY_QUOTES}]$`, 's');
export const INVISIBLE = new RegExp(`[${INVISIBLES}]`);

export function isInCurlyQuotes(text: string): boolean {
  return CURLY_QUOTED.test(text);
}

/**
 * Checks a `name=value` line. Odd spaces are allowed, since its parsers trim them. The warning never shows the value,
 * which may be a secret.
 */
export function warningAboutSetting(written: string): Coded | undefined {
  const line = written.trim();
  if (/^[#!]/.test(line)) return undefined;
  const [invisible] = INVISIBLE.exec(line) ?? [];
  if (invisible)
    return coded(
      'lookalike-character',
      `This line holds ${nameOf(invisible).en}, which changes its name or value. Delete it.`,
      `Esta línea contiene ${nameOf(invisible).es}, que cambia su nombre o su valor. Bórralo.`,
    );
  const value = line.slice(line.search(/[=:]/) + 1).trim();
  return isInCurlyQuotes(value)
    ? coded(
        'lookalike-character',
        `This value starts with ${nameOf(value).en}, and such quotes stay in it. Delete them unless they are meant.`,
        `Este valor empieza con ${nameOf(value).es}, y esas comillas quedan dentro de él. Bórralas, salvo que las quieras.`,
      )
    : undefined;
}

// Any one of a door's keys opens it, so reading the option must never yield a key that its writer did not mean.
import { z } from 'zod';
import { splitList, text } from '../../../environment/options.js';
import { phrase } from '../../../environment/schema-words.js';
import { mistake } from '../../../message/coded.js';
import type { Words } from '../../../message/words.js';

export const WHSEC = 'whsec_';
/** Anyone who sees a signed request can try keys offline, and a shorter key can be found that way. */
const SAFE_SECRET_BYTES = 16;
const MIN_PIECE_LENGTH = 8;
/** The version that some senders, such as Supabase, write before a key: `v1,whsec_…`. */
const VERSION = /^v\d{1,2}[a-z]?$/i;
const VERSION_BEFORE_KEY = /^\s*v\d{1,2}[a-z]?\s*,\s*(?=wh(sec|pk|sk)_)/i;
/** Those senders join several keys with a bar or a space. */
const BEFORE_NEXT_VERSION = /[|\s]+(?=v\d{1,2}[a-z]?,whsec_)/gi;
const UNFILLED = /^\$\{.*\}$|^\$[A-Z_]+$/s;

export interface Secrets {
  keys: string[];
  /** Whether a piece between commas was too short to be taken for a key. */
  hasFragment: boolean;
}

/** What is left of a secret without the prefix that everyone knows. */
const ownPartOf = (secret: string): string => secret.trim().replace(/^whsec_/, '');
const isTiny = (piece: string): boolean => ownPartOf(piece).length < MIN_PIECE_LENGTH;

function fromList(items: string[]): Secrets {
  // YAML reads [v1,whsec_…] as two items.
  const keys = items.filter((item) => items.length === 1 || !VERSION.test(item.trim()));
  return { keys: keys.map((key) => key.replace(VERSION_BEFORE_KEY, '')), hasFragment: false };
}

/**
 * A comma may separate two secrets or be part of one, and the text does not say which. If only some pieces are very
 * short, each of those would be an easily guessed key. So they are dropped, and the whole text is accepted as a key
 * instead.
 */
function fromText(written: string): Secrets {
  const whole = written.trim();
  if (!whole.includes(',')) return { keys: [whole], hasFragment: false };
  const pieces = splitList(whole.replace(BEFORE_NEXT_VERSION, ',')).filter((piece) => !VERSION.test(piece));
  const longEnough = pieces.filter((piece) => !isTiny(piece));
  const isAllWeak = longEnough.length === 0 && whole.length < SAFE_SECRET_BYTES;
  if (pieces.length < 2 || longEnough.length === pieces.length || isAllWeak) {
    return { keys: pieces, hasFragment: false };
  }
  // A key with the prefix never holds a comma.
  return { keys: whole.includes(WHSEC) ? longEnough : [whole, ...longEnough], hasFragment: true };
}

export function secretsOption(): z.ZodType<Secrets> {
  return z
    .union([text(), z.array(text())], {
      error: phrase('must be text, or a list of secrets', 'debe ser texto, o una lista de secretos'),
    })
    .transform((written) => (typeof written === 'string' ? fromText(written) : fromList(written)))
    .refine(
      ({ keys }) => keys.length > 0 && keys.every((key) => ownPartOf(key) !== ''),
      phrase(
        `is empty, or only a prefix such as "v1," or ${WHSEC} with no base64 after it, so anyone could sign. ` +
          'Give the secret that the sender has, or leave it unset',
        `está vacío, o es solo un prefijo como "v1," o ${WHSEC} sin base64 después, así que cualquiera podría firmar. Indica el secreto que tiene el remitente, o no lo indiques`,
      ),
    );
}

/** The keys in a text that may come from a file, where each line is read as the option's text would be. */
export function readSecrets(written: string, source: Words): Secrets & { keys: [string, ...string[]] } {
  const lines = written
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== '')
    .map(fromText);
  const [first, ...others] = lines.flatMap(({ keys }) => keys);
  // A short line beside a key, such as the tail of wrapped base64, would be an easily guessed key.
  if (lines.length > 1 && lines.some(({ keys }) => keys.some(isShort)))
    throw mistake(
      'weak-secret',
      `${source.en} has several lines, so each must be a whole secret of ${SAFE_SECRET_BYTES} bytes or more.`,
      `${source.es} tiene varias líneas, así que cada una debe ser un secreto completo de ${SAFE_SECRET_BYTES} bytes o más.`,
    );
  if (first === undefined || [first, ...others].some((key) => ownPartOf(key) === ''))
    throw mistake(
      'weak-secret',
      `${source.en} holds no secret, or only a prefix such as ${WHSEC}.`,
      `${source.es} no contiene ningún secreto, o solo un prefijo como ${WHSEC}.`,
    );
  return { keys: [first, ...others], hasFragment: lines.some(({ hasFragment }) => hasFragment) };
}

/** HMAC pads a key with zero bytes, so those at its end add nothing. */
export function isShort(key: string | Buffer): boolean {
  const bytes = typeof key === 'string' ? Buffer.from(ownPartOf(key)) : key;
  return bytes.findLastIndex((byte) => byte !== 0) + 1 < SAFE_SECRET_BYTES;
}

export function tooShort(what: string): string {
  return (
    `${what} is too short to be safe: it has under ${SAFE_SECRET_BYTES} bytes. ` +
    'Use a long random one, as from "openssl rand -hex 32".'
  );
}

/** What its owner should know about a door's secrets. No warning holds any part of one. */
export function warningsAbout(
  { keys, hasFragment }: Secrets,
  door: string,
  keyOf: (secret: string) => string | Buffer,
): string[] {
  const warnings: string[] = [];
  if (hasFragment) {
    warnings.push(
      `The secret of ${door} has a piece between commas that is too short to be safe, and that piece opens nothing. ` +
        'Write a YAML list to say exactly what each secret is.',
    );
  }
  if (keys.map(keyOf).some(isShort)) warnings.push(tooShort(`A secret of ${door}`));
  if (keys.some((key) => UNFILLED.test(key))) {
    warnings.push(
      `A secret of ${door} looks like a variable's name, which is then the key. Write {{env:NAME}}.`,
    );
  }
  return warnings;
}

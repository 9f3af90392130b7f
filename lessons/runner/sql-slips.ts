// Slips in the text of one query. PostgreSQL reports them in words that mean little to a learner, or not at all.
import type { Text } from '../../src/practice/course/language.js';
import { spotAt, type Spot } from './learner-files.js';
import type { WrittenQuery } from './written-queries.js';

/** Something in the learner's file that is almost surely a mistake. */
export interface Slip extends Spot {
  cause: Text;
}

export const GAP_LEFT: Text = {
  en: "That line still has a … from the lesson's text. Put your own part in its place.",
  es: 'Esa línea todavía tiene un … del texto de la lección. Pon en su lugar lo que te toca escribir.',
};

const PIECES = /'[^']*'|"[^"]*"|--.*|[:#?]*(?:in:)?\$\{[^}]*\}|[()…]|\.\.\./g;

function aboutPiece(piece: string): Text | undefined {
  if (piece === '…' || piece === '...') return GAP_LEFT;
  const [written, value] = /[:#?]*(?:in:)?(\$\{[^}]*\})|:#\w+/.exec(piece) ?? [];
  if (written === undefined || piece.startsWith('--')) return undefined;
  const parameter = value === undefined ? written : `:#${value}`;
  if (/^['"]/.test(piece)) {
    return {
      en: `${written} is inside quotes, so PostgreSQL gets those very characters and not the value. Write ${parameter} with no quotes, and join it to other text with ||.`,
      es: `${written} está entre comillas, así que a PostgreSQL le llegan esos caracteres y no el valor. Escribe ${parameter} sin comillas, y únelo a otro texto con ||.`,
    };
  }
  if (/^:[#?]/.test(piece)) return undefined;
  return {
    en: `In SQL a value needs :# before it, to be sent as a parameter. Write ${parameter} where it says ${written}.`,
    es: `En SQL un valor lleva :# delante, para que viaje como parámetro. Escribe ${parameter} donde dice ${written}.`,
  };
}

const NEVER_CLOSED: Text = {
  en: 'The query has one ( more than it has ). A parenthesis that opens on that line is never closed.',
  es: 'La consulta tiene más ( que ). Un paréntesis que se abre en esa línea nunca se cierra.',
};
const NEVER_OPENED: Text = {
  en: 'That line closes a parenthesis that was never opened.',
  es: 'Esa línea cierra un paréntesis que nunca se abrió.',
};

export function slipsOfQuery({ file, offset, text }: WrittenQuery): Slip[] {
  const slips: Slip[] = [];
  const note = (index: number, cause: Text): void =>
    void slips.push({ ...spotAt(file, offset + index), cause });
  const open: number[] = [];
  for (const { 0: piece, index } of text.matchAll(PIECES)) {
    if (piece === '(') open.push(index);
    else if (piece === ')' && open.pop() === undefined) note(index, NEVER_OPENED);
    const cause = aboutPiece(piece);
    if (cause) note(index, cause);
  }
  for (const index of open) note(index, NEVER_CLOSED);
  return slips;
}

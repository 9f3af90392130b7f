// Mistakes that load and run with no error of their own. They only ever explain a red check, and never make one.
import { distance } from 'fastest-levenshtein';
import { suggest } from '../../src/message/suggest.js';
import { VOCABULARIES } from '../../src/message/vocabulary.js';
import { joined, words, type Words } from '../../src/message/words.js';
import { translate, type Text } from '../../src/practice/course/language.js';
import { spotAt, type LearnerFiles, type SourceFile } from './learner-files.js';
import { GAP_LEFT, slipsOfQuery, type Slip } from './sql-slips.js';
import { queriesIn, type WrittenQuery } from './written-queries.js';

const LEDGER_VARIABLES = Object.values(VOCABULARIES.es.names);
const MOST_WRONG_LETTERS = 2;
// After a letter it is punctuation, as in a log line that says "Enviando…".
const GAP = /(?<![\p{L}\d}])…/gu;
const UNFILLED = /\bconstant: *['"]?(?:[^\n}]*?)(\$\{[^}\n]*\})/g;
const VARIABLE = /\$\{variable\.(\w+)(?:\[['"]?(\w+)['"]?\]|(?=[}.]))/g;

function gapsIn(file: SourceFile): Slip[] {
  return [...file.code.matchAll(GAP)].map(({ index }) => ({ ...spotAt(file, index), cause: GAP_LEFT }));
}

function unfilledIn(file: SourceFile): Slip[] {
  return [...file.code.matchAll(UNFILLED)].map(({ 1: expression = '', index }) => ({
    ...spotAt(file, index),
    cause: words(
      `constant: leaves ${expression} as it is. Only simple: fills it in.`,
      `constant: deja ${expression} tal cual. Solo simple: lo llena.`,
    ),
  }));
}

/** Undefined when the columns cannot be told from the text, as with `SELECT *`. */
function columnsOf(queries: WrittenQuery[]): string[] | undefined {
  const text = queries.map((query) => query.text).join('\n');
  if (queries.length === 0 || /(select|returning|,|\.)\s*\*/i.test(text)) return undefined;
  return [...text.matchAll(/\bAS\s+"?(\w+)"?(?!\s*\)|\w)/gi)].map(([, name = '']) => name.toLowerCase());
}

function variablesSetIn(files: SourceFile[]): string[] {
  const setting = /(?:setVariable:\s*\{?\s*name|variableReceive): *['"]?(\w+)/g;
  return files.flatMap(({ code }) => [...code.matchAll(setting)].map(([, name = '']) => name));
}

/** Undefined for a name that is like no other, since a component may set it. */
function aboutUnset(name: string, set: string[], setInSolution: string[]): Text | undefined {
  const unset = words(
    `No step sets a variable named ${name}, so it reads as nothing. A setVariable or a variableReceive must come first.`,
    `Ningún paso pone una variable llamada ${name}, así que se lee como vacía. Antes debe ir un setVariable o un variableReceive.`,
  );
  // A name that the solution has is spelt right, and only its step is missing.
  if (setInSolution.includes(name)) return unset;
  const near = [...set, ...LEDGER_VARIABLES].filter((known) => distance(known, name) <= MOST_WRONG_LETTERS);
  return near.length > 0 ? joined([unset, suggest(name, near)]) : undefined;
}

function howToMendColumn(
  name: string,
  column: string,
  columns: string[],
  solution: SourceFile[],
): Words | undefined {
  // A column that the solution reads is spelt right, so it is the query that must change.
  if (solution.some(({ code }) => code.includes(`${name}[${column}]`))) {
    return words(
      `That line is right. In the query, name the column with AS ${column}.`,
      `Esa línea está bien. En la consulta, nombra la columna con AS ${column}.`,
    );
  }
  return columns.length > 0 ? suggest(column, columns) : undefined;
}

function wrongNamesIn(file: SourceFile, all: SourceFile[], solution: SourceFile[]): Slip[] {
  const routes = all.flatMap(({ name, code }) => (/\.ya?ml$/.test(name) ? code : [])).join('\n');
  const queries = all.flatMap(queriesIn);
  return [...file.code.matchAll(VARIABLE)].flatMap(({ 1: name = '', 2: column, index }) => {
    // There are many ways to set a variable, so any mention of its name that is not a read counts as one.
    const isSet = LEDGER_VARIABLES.includes(name) || new RegExp(`(?<![\\w.])${name}\\b`).test(routes);
    if (!isSet) {
      const cause = aboutUnset(name, variablesSetIn(all), variablesSetIn(solution));
      return cause ? { ...spotAt(file, index), cause } : [];
    }
    const sources = queries.filter(({ variable }) => variable === name);
    const columns = columnsOf(sources);
    if (column === undefined || /^\d/.test(column) || !columns) return [];
    if (sources.some(({ text }) => new RegExp(`\\b${column}\\b`, 'i').test(text))) return [];
    const cause = words(
      `The query that fills ${name} has no column named ${column}, so ${name}[${column}] is always null.`,
      `La consulta que llena ${name} no tiene ninguna columna ${column}, así que ${name}[${column}] siempre es null.`,
      howToMendColumn(name, column, columns, solution),
    );
    return { ...spotAt(file, index), cause };
  });
}

function slipsAmong(own: SourceFile[], files: LearnerFiles): Slip[] {
  return own.flatMap((file) => [
    ...gapsIn(file),
    ...queriesIn(file).flatMap(slipsOfQuery),
    ...unfilledIn(file),
    ...wrongNamesIn(file, [...own, ...files.given], files.asIn('solucion')),
  ]);
}

/** What the lesson's own files also do is no slip, such as reading a variable that a component sets. */
export function slipsIn(files: LearnerFiles): Slip[] {
  // The first sentence says what is wrong, and the rest may vary with the other files.
  const gist = ({ cause }: Slip): string | undefined => translate(cause, 'en').split('. ')[0];
  const lessons = [files.asIn('inicio'), files.asIn('solucion')].flatMap((own) => slipsAmong(own, files));
  const allowed = new Set(lessons.map(gist));
  return slipsAmong(files.own, files).filter((slip) => !allowed.has(gist(slip)));
}

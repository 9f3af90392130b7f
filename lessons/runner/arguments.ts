import { parseArgs } from 'node:util';
import { suggest } from '../../src/message/suggest.js';
import { words } from '../../src/message/words.js';
import { Mistake, type Text } from '../../src/practice/course/language.js';
import type { Modes } from './check-folder.js';

export const USAGE: Text = {
  en: `./verifica              checks mio/
./verifica FOLDER       checks another folder, such as inicio or solucion
./verifica --watch      checks again each time you save
./verifica --keep       checks, then leaves the system and its console up until Ctrl-C
./verifica --trace      also shows what each of your steps did, under the first red check
./verifica --seed N     repeats the random values of the run that printed this number
./verifica --hint       gives the next hint for the first red check of the last run
./verifica --diff       shows how mio/ differs from the solution, or from a folder that you name
./verifica --reset      starts mio/ afresh, and keeps your work in another folder
./verifica sql "QUERY"  queries the last run's database
--lang en|es            the language, which otherwise follows ARRIERO_LANG or the locale`,
  es: `./verifica                 comprueba mio/
./verifica CARPETA         comprueba otra carpeta, como inicio o solucion
./verifica --watch         comprueba de nuevo cada vez que guardas
./verifica --keep          comprueba y deja el sistema y su consola en marcha hasta Ctrl-C
./verifica --trace         muestra además qué hizo cada paso tuyo, bajo la primera en rojo
./verifica --seed N        repite los valores al azar de la corrida que imprimió ese número
./verifica --hint          da la siguiente pista para la primera en rojo de la última corrida
./verifica --diff          muestra en qué difiere mio/ de la solución, o de la carpeta que indiques
./verifica --reset         empieza mio/ de nuevo, y guarda tu trabajo en otra carpeta
./verifica sql "CONSULTA"  consulta la base de datos de la última corrida
--lang en|es               el idioma, que si no se toma de ARRIERO_LANG o del sistema`,
};

const OPTIONS = {
  lang: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  watch: { type: 'boolean' },
  keep: { type: 'boolean' },
  trace: { type: 'boolean' },
  seed: { type: 'string' },
  hint: { type: 'boolean' },
  diff: { type: 'boolean' },
  reset: { type: 'boolean' },
} as const;

/** Each of these does something other than check, so it goes with no other flag. */
const ALONE = ['hint', 'diff', 'reset'] as const;

export type Command =
  | { kind: 'help' | 'hint' | 'reset' }
  | { kind: 'diff'; other: string }
  | { kind: 'sql'; query: string }
  | { kind: 'check'; folder: string; modes: Modes };

function mistake(english: string, spanish: string): Mistake {
  return new Mistake(words(english, spanish));
}

function refuseWrongFlags(args: string[]): void {
  const { tokens } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
  const known = new Map(Object.entries(OPTIONS));
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    // A word with one dash is read as several letters, so the name is taken as it was typed.
    const [typed = ''] = (args[token.index] ?? '').split('=');
    const type = known.get(token.name)?.type;
    if (type === undefined) {
      const flags = [...known.keys()].map((name) => `--${name}`);
      throw new Mistake(
        words(`There is no flag ${typed}.`, `No existe la opción ${typed}.`, suggest(typed, flags)),
      );
    }
    // The caller has taken out each --lang that names a language.
    if (token.name === 'lang') throw mistake('--lang takes en or es.', '--lang lleva en o es.');
    if (token.name === 'seed') readSeed(token.value ?? '', '--seed');
    if (type === 'boolean' && token.value !== undefined)
      throw mistake(`${typed} takes no value.`, `${typed} no lleva valor.`);
  }
}

function readSeed(text: string, source: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw mistake(
    `${source} takes the whole number that a red run printed.`,
    `${source} lleva el número entero que imprimió una corrida en rojo.`,
  );
}

/** Throws a `Mistake` that names what is wrong with the arguments. */
export function readCommand(args: string[], environment: NodeJS.ProcessEnv): Command {
  refuseWrongFlags(args);
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (values.help) return { kind: 'help' };

  const [first, query] = positionals;
  const flags = Object.keys(values).map((name) => `--${name}`);
  const kind = first === 'sql' ? 'sql' : (ALONE.find((name) => values[name]) ?? 'check');
  const own = kind === 'sql' ? kind : `--${kind}`;
  const other = kind === 'check' ? undefined : flags.find((flag) => flag !== own);
  if (other) throw mistake(`${own} does not go with ${other}.`, `${own} no va junto con ${other}.`);

  if (kind === 'sql') {
    if (query !== undefined && positionals.length === 2) return { kind, query };
    throw mistake(
      'sql takes one query, in double quotes.',
      'sql lleva una sola consulta, entre comillas dobles.',
    );
  }
  const spare = positionals[kind === 'check' || kind === 'diff' ? 1 : 0];
  if (spare !== undefined) throw mistake(`"${spare}" is one word too many.`, `Sobra la palabra «${spare}».`);
  if (kind === 'diff') return { kind, other: first ?? 'solucion' };
  if (kind !== 'check') return { kind };

  const seed = values.seed ?? environment.ARRIERO_SEED;
  const modes = { ...values, seed: seed ? readSeed(seed, 'ARRIERO_SEED') : undefined };
  return { kind, folder: first ?? 'mio', modes };
}

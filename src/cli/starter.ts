// What `arriero init` writes: the files of starter/, and those that a package cannot carry as they are.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { shellWord } from '../environment/shell-word.js';
import { coded, errorOf } from '../message/coded.js';
import { codeOf, messageOf } from '../message/errors.js';
import { projectPath } from '../practice/project-path.js';
import { say } from './language.js';

interface StarterFile {
  name: string;
  text: string;
  /** Given the user's existing file of this name, lists the lines that it should gain. */
  missingFrom?: (own: string) => string[];
}

const SCHEMA = 'dist/routes.schema.json';
const INSTALLED = 'node_modules/arriero';
/** The data folder and `.env` hold secrets. */
const IGNORED = ['node_modules/', '.arriero/', '.env', 'outbox/'];

const withSlashes = (path: string): string => path.replaceAll(sep, '/');
const asJson = (value: unknown): string => `${JSON.stringify(value, undefined, 2)}\n`;

function copiedFiles(): StarterFile[] {
  const starter = projectPath('starter');
  return readdirSync(starter, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(starter, name)).isFile())
    .sort()
    .map((name) => ({ name: withSlashes(name), text: readFileSync(join(starter, name), 'utf8') }));
}

/** npm leaves a `.gitignore` out of a package. */
function gitignore(): StarterFile {
  const bare = (line: string): string => line.trim().replace(/^\/|\/$/g, '');
  return {
    name: '.gitignore',
    text: `${IGNORED.join('\n')}\n`,
    missingFrom: (own) => IGNORED.filter((line) => !own.split('\n').map(bare).includes(bare(line))),
  };
}

function editorSettings(folder: string): StarterFile {
  const home = existsSync(join(folder, INSTALLED)) ? INSTALLED : relative(folder, projectPath());
  const path = withSlashes(join(home, SCHEMA));
  const schemas = { [path.startsWith('../') ? path : `./${path}`]: ['*.camel.yaml'] };
  return {
    name: '.vscode/settings.json',
    text: asJson({ 'yaml.schemas': schemas }),
    missingFrom: (own) => (own.includes(SCHEMA) ? [] : [`"yaml.schemas": ${JSON.stringify(schemas)}`]),
  };
}

/** Writes the file unless it exists, and gives its lines of the report. */
function write(folder: string, { name, text, missingFrom }: StarterFile): string[] {
  const path = join(folder, name);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: 'wx' });
    return [say(`  wrote ${name}`, `  se escribió ${name}`)];
  } catch (error) {
    if (codeOf(error) !== 'EEXIST' || !existsSync(path)) {
      const fault = coded(
        'command-failed',
        `Cannot write ${path} (${messageOf(error)}). Name another folder: arriero init FOLDER`,
        `No se puede escribir ${path} (${messageOf(error)}). Indica otra carpeta: arriero init CARPETA`,
      );
      throw errorOf(fault, { cause: error });
    }
    const missing = missingFrom?.(readFileSync(path, 'utf8')) ?? [];
    const kept = say(`  kept  ${name}`, `  se conservó ${name}`);
    if (missing.length === 0) return [kept];
    return [`${kept}; ${say('add to it', 'agrégale')}:`, ...missing.map((line) => `          ${line}`)];
  }
}

/** Writes the files that are not there yet. Gives the report, which ends with what to do next. */
export function writeStarter(given: string): string[] {
  const folder = resolve(given);
  const relativeFolder = relative('.', folder);
  const files = [...copiedFiles(), gitignore(), editorSettings(folder)];
  return [
    ...files.flatMap((file) => write(folder, file)),
    '',
    say('Next, test the routes and serve them:', 'Ahora prueba las rutas y ponlas en marcha:'),
    ...(relativeFolder === '' ? [] : [`  cd ${shellWord(relativeFolder)}`]),
    '  npx arriero test',
    '  npx arriero run --dev',
    say(
      'From another terminal, send an order twice, and look in outbox/:',
      'Desde otra terminal, envía una orden dos veces y revisa outbox/:',
    ),
    `  npx arriero send /orders '{"id": "A-1", "total": 25}'`,
  ];
}

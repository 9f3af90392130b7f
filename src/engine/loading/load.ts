import { dirname } from 'node:path';
import { unknownName, type Catalog } from '../catalog.js';
import type { Log } from '../ports.js';
import { isList } from '../values.js';
import { beanDeclaredBy } from './configured.js';
import type { SourceFile, Sources } from './discover.js';
import type { StandIns } from './endpoints.js';
import { resolveTree } from './placeholders.js';
import { Program } from './program.js';
import { parseProperties, Properties, type Environment } from './properties.js';
import { compileRoute } from './routes.js';
import { Scope, soleEntry } from './scope.js';
import type { SourceFiles } from './source-files.js';
import { parseYaml, placeOf } from './source.js';

interface LoadOptions {
  files: SourceFiles;
  /** As given with `--property`. */
  properties: ReadonlyMap<string, string>;
  environment: Environment;
  /** What a placeholder with no value is. */
  missingPlaceholder: 'error' | 'warning';
  standIns?: (program: Program) => StandIns;
}

interface Entry {
  name: string;
  node: unknown;
  scope: Scope;
}

const BUILT_IN_ENTRIES = ['route', 'from', 'beans'];

async function readEntries(source: SourceFile, program: Program, options: LoadOptions): Promise<Entry[]> {
  const fileScope = new Scope(program, source, { file: source.file, line: 1, column: 1 });
  const entries: Entry[] = [];
  await fileScope.attempt(undefined, async () => {
    const tree = parseYaml(await program.files.text(source.file), source.file);
    if (!isList(tree)) throw new Error('A route file is a list: start each route with "- route:".');
    resolveTree(tree, program.properties, (place = fileScope.place, message, isMissing) => {
      program.faults.push({ place, message, severity: isMissing ? options.missingPlaceholder : 'error' });
    });
    for (const [index, item] of tree.entries()) {
      await fileScope.at(placeOf(tree, index)).attempt(undefined, (scope) => {
        const [name, node] = soleEntry(item, 'a route', '"- route:"');
        const known = [...BUILT_IN_ENTRIES, ...program.catalog.all('entry').map((entry) => entry.name)];
        if (!known.includes(name)) throw unknownName('entry', name, known);
        entries.push(name === 'from' ? { name: 'route', node: item, scope } : { name, node, scope });
      });
    }
  });
  return entries;
}

async function declareBeans({ node, scope }: Entry, program: Program): Promise<void> {
  await scope.attempt(undefined, async () => {
    if (!isList(node)) throw new Error('"beans" is a list: start each with "- name:".');
    for (const bean of node) await scope.attempt(bean, (inner) => program.beans.declare(bean, inner));
  });
}

/** A fault in such a bean is shown at the line that declares it. */
async function declareConfiguredBeans(
  files: { file: string; text: string }[],
  program: Program,
): Promise<void> {
  const lines = files.flatMap(({ file, text }) =>
    text
      .split(/\r\n|\r|\n/)
      .map((line, index) => ({ key: /[^\s=:]+/.exec(line)?.[0], file, line: index + 1 })),
  );
  for (const name of program.properties.names()) {
    const { file = '--property', line = 1 } = lines.findLast(({ key }) => key === name) ?? {};
    const scope = new Scope(program, { file, root: dirname(file) }, { file, line, column: 1 });
    await scope.attempt(undefined, () => {
      const bean = beanDeclaredBy(program.properties, name);
      if (bean) program.beans.declare(bean, scope);
    });
  }
}

async function loadDocuments({ documents }: Sources, program: Program): Promise<void> {
  for (const { kind, file, root } of documents) {
    await new Scope(program, { file, root }, { file, line: 1, column: 1 }).attempt(
      undefined,
      async (scope) => {
        program.workers.add(await kind.load(await program.files.text(file), scope));
      },
    );
  }
}

/** Reads and compiles route files, starting nothing. What is wrong with them is in the program's `faults`. */
export async function load(catalog: Catalog, log: Log, options: LoadOptions): Promise<Program> {
  const sources = await options.files.sources();
  const files = await Promise.all(
    sources.properties.map(async (file) => ({ file, text: await options.files.text(file) })),
  );
  const fromFiles = new Map(files.flatMap(({ text }) => [...parseProperties(text)]));
  const program = new Program(
    catalog,
    new Properties(options.properties, options.environment, fromFiles),
    log,
    options.files,
  );
  program.standIns = options.standIns?.(program);

  const entries: Entry[] = [];
  for (const source of sources.routes) entries.push(...(await readEntries(source, program, options)));
  for (const entry of entries.filter(({ name }) => name === 'beans')) await declareBeans(entry, program);
  await declareConfiguredBeans(files, program);
  await program.beans.all(Object);
  for (const phase of ['settings', 'routes']) {
    if (phase === 'routes') await loadDocuments(sources, program);
    for (const { name, node, scope } of entries.filter((entry) => entry.name !== 'beans')) {
      const definition = name === 'route' ? undefined : catalog.get('entry', name);
      if ((definition?.phase ?? 'routes') !== phase) continue;
      await scope.attempt(node, (inner) =>
        definition
          ? definition.create(inner.read(definition.options, node, `"${name}"`), inner)
          : compileRoute(node, inner, program),
      );
    }
  }
  // After an error, what these find missing may only be in the part that did not load.
  if (program.faults.every(({ severity }) => severity === 'warning')) {
    for (const check of program.checks) await check();
  }

  program.faults.sort((a, b) => a.place.file.localeCompare(b.place.file) || a.place.line - b.place.line);
  return program;
}

// The parts of the manual that come from the definitions and from the conformance cases.
import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import type { Catalog } from '../src/engine/catalog.js';
import type { ComponentDefinition, Definition, Kind } from '../src/engine/definitions.js';
import { CODES } from '../src/message/codes.js';
import { optionTable } from './option-tables.js';

const KINDS: { kind: Kind; title: string; page: string }[] = [
  { kind: 'entry', title: 'Top-level entries', page: 'entries' },
  { kind: 'step', title: 'Steps', page: 'steps' },
  { kind: 'component', title: 'Components', page: 'components' },
  { kind: 'language', title: 'Languages', page: 'languages' },
  { kind: 'format', title: 'Formats', page: 'formats' },
  { kind: 'bean', title: 'Bean types', page: 'beans' },
];

function sorted(catalog: Catalog, kind: Kind): Definition[] {
  return catalog.all(kind).sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

/** A bean type goes by its class, without the package. */
function shortName({ kind, name }: Definition): string {
  return kind === 'bean' ? name.replace(/^.*\.(?=\w+$)/, '') : name;
}

function usage({ consumer, producer, receiver }: ComponentDefinition): string {
  const sides = [consumer && '`from`', producer && '`to`', receiver && '`poll`'].filter(Boolean);
  return sides.length > 0
    ? ` Use it in ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(sides as string[])}.`
    : '';
}

function section(definition: Definition): string[] {
  const { name, description, example, options } = definition;
  const component = definition.kind === 'component' ? definition : undefined;
  return [
    `## ${name}`,
    description + (component ? usage(component) : ''),
    ...(component?.guarantee ? [`**Delivery.** ${component.guarantee}`] : []),
    ...(example ? [['```yaml', example.trim(), '```'].join('\n')] : []),
    ...optionTable(options),
  ];
}

/** One page of the reference: a line of links to its sections, and then the sections. */
function reference(definitions: Definition[]): string[] {
  const links = definitions.map(
    (each) => `[${shortName(each)}](#${each.name.toLowerCase().replaceAll('.', '')})`,
  );
  return [links.join(' · '), ...definitions.flatMap(section)];
}

function surface(catalog: Catalog): string[] {
  const rows = KINDS.map(({ kind, title, page }) => {
    const names = sorted(catalog, kind).map(shortName);
    const all = new Set(kind === 'entry' ? ['route', 'from', 'beans', ...names] : names);
    return `| [${title}](reference/${page}.md) | ${[...all].map((name) => `\`${name}\``).join(', ')} |`;
  });
  return [['| Kind | Names |', '|---|---|', ...rows].join('\n')];
}

function* reasonsIn(node: unknown): Generator<string> {
  if (typeof node !== 'object' || node === null) return;
  const { differs } = node as { differs?: { reason?: string } };
  if (differs?.reason) yield differs.reason.trim().replace(/\s+/g, ' ');
  for (const child of Object.values(node)) yield* reasonsIn(child);
}

function topics(): { name: string; recorded: number; reasons: string[] }[] {
  return readdirSync('test/conformance/cases').map((file) => {
    const name = file.replace('.yaml', '');
    const cases = parse(readFileSync(`test/conformance/cases/${file}`, 'utf8'), {
      merge: true,
      maxAliasCount: -1,
    });
    const recorded = Object.keys(
      JSON.parse(readFileSync(`test/conformance/recorded/${name}.json`, 'utf8')),
    ).length;
    return { name, recorded, reasons: [...reasonsIn(cases)] };
  });
}

function differences(): string[] {
  const all = topics();
  const recorded = all.reduce((sum, topic) => sum + topic.recorded, 0);
  const differing = all.flatMap(({ reasons }) => reasons).length;
  const rows = all.flatMap(({ name, reasons }) =>
    [...new Set(reasons)].map(
      (reason) => `| [${name}](../test/conformance/cases/${name}.yaml) | ${reason.replaceAll('|', '\\|')} |`,
    ),
  );
  return [
    `Of ${recorded} cases recorded on Camel, ${recorded - differing} give the same result here, and ${differing} differ on purpose:`,
    ['| Cases | Difference |', '|---|---|', ...rows].join('\n'),
  ];
}

function codeTable(meanings: Record<string, string>): string[] {
  const rows = Object.entries(meanings).map(([code, meaning]) => `| \`${code}\` | ${meaning} |`);
  return [['| Code | Means |', '|---|---|', ...rows].join('\n')];
}

/** Each page as it should be: its text, with what lies between `<!-- NAME -->` and `<!-- /NAME -->` made anew. */
export function generatedPages(catalog: Catalog): Record<string, string> {
  const parts: Record<string, string[]> = {
    ...Object.fromEntries(KINDS.map(({ kind, page }) => [page, reference(sorted(catalog, kind))])),
    surface: surface(catalog),
    differences: differences(),
    load: codeTable(CODES.load),
    api: codeTable(CODES.api),
    command: codeTable(CODES.command),
  };
  return Object.fromEntries(
    [...KINDS.map(({ page }) => `docs/reference/${page}.md`), 'docs/camel.md', 'docs/errors.md'].map(
      (file) => [
        file,
        readFileSync(file, 'utf8').replace(/<!-- (\w+) -->[^]*?<!-- \/\1 -->/g, (_all, name) =>
          [`<!-- ${name} -->`, ...parts[name], `<!-- /${name} -->`].join('\n\n'),
        ),
      ],
    ),
  );
}

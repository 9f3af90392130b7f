// What all the sheets of a workbook share: their names, the date system, the texts and the number formats.
import { RouteError } from '../../message/errors.js';
import { withoutPrefix } from '../../xml/markup.js';
import { builtInFormat, parseFormat, type NumberFormat } from './number-formats.js';
import { notReadable, relationshipsOf, unescaped, type Parts } from './parts.js';

/** Excel allows about 65,000 styles, and a few hundred number formats. Sheets share the smaller limit. */
const [MAX_STYLES, MAX_NAMED] = [100_000, 5_000];

interface Sheet {
  name: string;
  isHidden: boolean;
  /** Undefined for a sheet that has no cells, such as a chart. */
  path: string | undefined;
}

export interface Workbook {
  sheets: Sheet[];
  is1904: boolean;
  sharedStrings: string[];
  /** By a cell's style. */
  formats: NumberFormat[];
}

export function tooManyCells(maxCells: number): RouteError {
  const message = `The workbook has over ${maxCells} cells, and a sheet is read into memory. Raise "maxCells", or have it sent as CSV`;
  return new RouteError('java.io.IOException', message, { blame: 'invalid' });
}

function checkCount(count: number, limit: number, what: string): void {
  if (count > limit) throw notReadable(`The workbook defines over ${limit} ${what}`);
}

/** A text may be in several runs, each with its own font. `rPh` holds a hint at its pronunciation, and is no part of it. */
export function isCellText(element: string | undefined, parent: string | undefined): boolean {
  return element === 't' && parent !== 'rPh';
}

async function readSharedStrings(parts: Parts, path: string, maxCells: number): Promise<string[]> {
  const strings: string[] = [];
  let current = '';
  await parts.read(path, {
    text(text, element, parent) {
      if (isCellText(element, parent)) current += text;
    },
    close(name) {
      if (name !== 'si') return;
      if (strings.push(unescaped(current)) > maxCells) throw tooManyCells(maxCells);
      current = '';
    },
  });
  return strings;
}

async function readFormats(parts: Parts, path: string): Promise<NumberFormat[]> {
  const custom = new Map<number, NumberFormat>();
  const ids: number[] = [];
  await parts.read(path, {
    open(_name, { numFmtId = '0', formatCode = '' }, parent) {
      if (parent === 'numFmts') custom.set(Number(numFmtId), parseFormat(formatCode));
      if (parent === 'cellXfs') ids.push(Number(numFmtId));
      checkCount(custom.size, MAX_NAMED, 'number formats');
      checkCount(ids.length, MAX_STYLES, 'styles');
    },
  });
  return ids.map((id) => custom.get(id) ?? builtInFormat(id));
}

function notAWorkbook(parts: Parts): RouteError {
  if (parts.has('content.xml'))
    return notReadable('The body is an OpenDocument file (.ods). Save it as .xlsx');
  if (parts.has('xl/workbook.bin'))
    return notReadable('The body is a binary workbook (.xlsb). Save it as .xlsx');
  return notReadable(
    'The body is a zip, but no Excel workbook. If one is inside it, unmarshal "zipFile" first',
  );
}

export async function readWorkbook(parts: Parts, maxCells: number): Promise<Workbook> {
  const main = [...(await relationshipsOf(parts, '')).values()].find(({ type }) => type === 'officeDocument');
  if (!main || main.path.endsWith('.bin')) throw notAWorkbook(parts);
  const related = await relationshipsOf(parts, main.path);
  const workbook: Workbook = { sheets: [], is1904: false, sharedStrings: [], formats: [] };
  await parts.read(main.path, {
    open(element, attributes, parent) {
      if (element === 'workbookPr' && parent === 'workbook')
        workbook.is1904 = ['1', 'true'].includes(attributes.date1904 ?? '');
      if (parent !== 'sheets') return;
      const { name = '', state = 'visible' } = attributes;
      const id = Object.entries(attributes).find(([key]) => withoutPrefix(key) === 'id')?.[1];
      const target = related.get(id ?? '');
      const path = target?.type === 'worksheet' ? target.path : undefined;
      checkCount(
        workbook.sheets.push({ name: unescaped(name), isHidden: state !== 'visible', path }),
        MAX_NAMED,
        'sheets',
      );
    },
  });
  if (workbook.sheets.length === 0) throw notAWorkbook(parts);
  const [styles, strings] = ['styles', 'sharedStrings'].map((wanted) =>
    [...related.values()].find(({ type }) => type === wanted),
  );
  if (styles) workbook.formats = await readFormats(parts, styles.path);
  if (strings) workbook.sharedStrings = await readSharedStrings(parts, strings.path, maxCells);
  return workbook;
}

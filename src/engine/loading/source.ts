// Reads YAML into plain lists, mappings and text, and remembers where each was written.
import { readFile, stat } from 'node:fs/promises';
import { isAlias, isMap as isYamlMap, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import type { Alias, Document, Node } from 'yaml';
import { writtenForms } from '../options.js';
import { isList, isMap, setEntry, type ValueMap } from '../values.js';
import { LoadError, type Place } from './faults.js';

export const MAX_FILE_BYTES = 1024 * 1024;
export const MAX_NODES = 200_000;
export const MAX_DEPTH = 200;

const places = new WeakMap<object, { own: Place; entries: Map<string, Place> }>();

/** Where a list or mapping, or one of its entries, was written. */
export function placeOf(node: unknown, key?: PropertyKey): Place | undefined {
  if (typeof node !== 'object' || node === null) return undefined;
  const found = places.get(writtenForms.get(node) ?? node);
  return key === undefined ? found?.own : found?.entries.get(String(key));
}

/** A file's text as editors save it: UTF-8 or UTF-16 with or without a BOM, or else Windows-1252. */
export async function readText(file: string): Promise<string> {
  if ((await stat(file)).size > MAX_FILE_BYTES) {
    throw LoadError.at({ file, line: 1, column: 1 }, 'The file is over the limit of 1 MiB. Split it.');
  }
  const bytes = await readFile(file);
  const mark = bytes.subarray(0, 2).toString('hex');
  if (mark === 'fffe' || mark === 'feff') {
    return new TextDecoder(mark === 'fffe' ? 'utf-16le' : 'utf-16be').decode(bytes);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** Every scalar comes back as text, as in Camel's loader; an empty file gives an empty list. */
export function parseYaml(text: string, file: string): unknown {
  const lineCounter = new LineCounter();
  const at = (offset = 0): Place => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line: Math.max(line, 1), column: col };
  };
  const document = parseDocument(text, { schema: 'failsafe', lineCounter, prettyErrors: false });
  const [error] = document.errors;
  if (error) throw LoadError.at(at(error.pos[0]), `Not valid YAML: ${error.message}`);
  if (document.contents === null) return [];
  return new TreeBuilder(anchorsOf(document), at).build(document.contents, 0);
}

function anchorsOf(document: Document): Map<Alias, Node | undefined> {
  const latest = new Map<string, Node>();
  const targets = new Map<Alias, Node | undefined>();
  visit(document, {
    Node(_key, node) {
      if (isAlias(node)) targets.set(node, latest.get(node.source));
      else if (node.anchor) latest.set(node.anchor, node);
    },
  });
  return targets;
}

class TreeBuilder {
  private nodes = 0;

  constructor(
    private readonly anchors: Map<Alias, Node | undefined>,
    private readonly at: (offset?: number) => Place,
  ) {}

  build(node: unknown, depth: number): unknown {
    if (++this.nodes > MAX_NODES || depth > MAX_DEPTH) {
      const limit = depth > MAX_DEPTH ? `nests deeper than ${MAX_DEPTH}` : `has over ${MAX_NODES} values`;
      throw LoadError.at(this.placeOf(node), `With its aliases expanded, the file ${limit}. Simplify it.`);
    }
    if (isAlias(node)) {
      const target = this.anchors.get(node);
      if (target) return this.build(target, depth + 1);
      throw LoadError.at(this.placeOf(node), `No anchor &${node.source} comes before this alias.`);
    }
    const entries = new Map<string, Place>();
    let built: unknown[] | ValueMap;
    if (isSeq(node)) {
      node.items.forEach((item, index) => entries.set(String(index), this.placeOf(item)));
      built = node.items.map((item) => this.build(item, depth + 1));
    } else if (isYamlMap(node)) {
      built = {};
      for (const pair of node.items) this.addEntry(built, entries, pair, depth);
    } else {
      return isScalar(node) ? (node.source ?? '') : '';
    }
    places.set(built, { own: this.placeOf(node), entries });
    return built;
  }

  private addEntry(
    map: ValueMap,
    entries: Map<string, Place>,
    pair: { key: unknown; value: unknown },
    depth: number,
  ): void {
    const place = this.placeOf(pair.key);
    const key = this.build(pair.key, depth + 1);
    if (typeof key !== 'string') {
      throw LoadError.at(place, 'A value that starts with "{" needs quotes, as in "{{name}}".');
    }
    const value = this.build(pair.value, depth + 1);
    const merged = key === '<<' ? (isList(value) ? value : [value]).filter(isMap) : undefined;
    for (const [name, entry] of merged?.flatMap((source) => Object.entries(source)) ?? [[key, value]]) {
      if (merged && Object.hasOwn(map, name)) continue;
      setEntry(map, name, entry);
      entries.set(name, place);
    }
  }

  private placeOf(node: unknown): Place {
    return this.at((node as Node | null)?.range?.[0]);
  }
}

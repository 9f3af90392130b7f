// Reads YAML into plain lists, mappings and text, and remembers where each was written.
import { readFile, stat } from 'node:fs/promises';
import { isAlias, isMap as isYamlMap, isScalar, isSeq, LineCounter, parseAllDocuments, visit } from 'yaml';
import type { Alias, Document, Node, Scalar } from 'yaml';
import { decodeAsSaved } from '../decoding.js';
import { writtenForms } from '../options.js';
import { isMap, setEntry, type ValueMap } from '../values.js';
import { LoadError, startOf, type Place } from './faults.js';

const MAX_FILE_BYTES = 1024 * 1024;
const MAX_NODES = 200_000;
const MAX_DEPTH = 200;
const MAX_TEXT = 16 * 1024 * 1024;

const TOO_DEEP = `nests deeper than ${MAX_DEPTH}`;

const places = new WeakMap<object, { own: Place; entries: Map<string, Place> }>();

/** Where a list or mapping, or one of its entries, was written. */
export function placeOf(node: unknown, key?: PropertyKey): Place | undefined {
  if (typeof node !== 'object' || node === null) return undefined;
  const found = places.get(writtenForms.get(node) ?? node);
  return key === undefined ? found?.own : found?.entries.get(String(key));
}

export function checkFileSize(bytes: number, file: string): void {
  if (bytes > MAX_FILE_BYTES)
    throw LoadError.at(startOf(file), 'The file is over the limit of 1 MiB. Split it.');
}

/** A file's text as editors save it: UTF-8 or UTF-16 with or without a BOM, or else Windows-1252. */
export async function readText(file: string): Promise<string> {
  checkFileSize((await stat(file)).size, file);
  return decodeAsSaved(await readFile(file), 'windows-1252');
}

export type ScalarReader = (scalar: Scalar, place: Place) => unknown;

/** Without `readScalar`, every scalar is text, as in Camel's loader. An empty file gives an empty list. */
export function parseYaml(text: string, file: string, readScalar?: ScalarReader): unknown {
  const lineCounter = new LineCounter();
  const at = (offset = 0): Place => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line: Math.max(line, 1), column: col };
  };
  // The library's own search for repeated keys takes quadratic time, so the tree builder does it.
  const options = { schema: 'failsafe', lineCounter, prettyErrors: false, uniqueKeys: false };
  const documents = parseAllDocuments(text.replace(/\r(?!\n)/g, '\n'), options);
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error?.code === 'RESOURCE_EXHAUSTION') throw overLimit(at(error.pos[0]), TOO_DEEP);
  if (error) throw LoadError.at(at(error.pos[0]), `Not valid YAML: ${error.message}`);
  const [document, second] = documents.filter(
    ({ contents }) => !isScalar(contents) || contents.source !== '',
  );
  if (second) throw LoadError.at(at(second.range[0]), 'A file is one YAML document. Remove the "---" here.');
  if (!document?.contents) return [];
  return new TreeBuilder(anchorsOf(document), at, readScalar).build(document.contents, 0);
}

function overLimit(place: Place, limit: string): LoadError {
  return LoadError.at(place, `With its aliases expanded, the file ${limit}. Simplify it.`);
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
  private textLength = 0;

  constructor(
    private readonly anchors: Map<Alias, Node | undefined>,
    private readonly at: (offset?: number) => Place,
    private readonly readScalar?: ScalarReader,
  ) {}

  build(node: unknown, depth: number, isKey = false): unknown {
    if (isScalar(node)) this.textLength += node.source?.length ?? 0;
    if (depth > MAX_DEPTH) throw overLimit(this.placeOf(node), TOO_DEEP);
    if (++this.nodes > MAX_NODES) throw overLimit(this.placeOf(node), `has over ${MAX_NODES} values`);
    if (this.textLength > MAX_TEXT) throw overLimit(this.placeOf(node), 'has over 16 MiB of text');
    if (isAlias(node)) {
      const target = this.anchors.get(node);
      if (target) return this.build(target, depth + 1, isKey);
      throw LoadError.at(this.placeOf(node), `No anchor &${node.source} comes before this alias.`);
    }
    const entries = new Map<string, Place>();
    let built: unknown[] | ValueMap;
    if (isSeq(node)) {
      node.items.forEach((item, index) => entries.set(String(index), this.placeOf(item)));
      built = node.items.map((item) => this.build(item, depth + 1));
    } else if (isYamlMap(node)) {
      built = {};
      const keys = new Set<string>();
      for (const pair of node.items) {
        const key = this.addEntry(built, entries, pair, depth);
        if (keys.has(key)) throw LoadError.at(this.placeOf(pair.key), `"${key}" is given twice. Keep one.`);
        keys.add(key);
      }
    } else if (isScalar(node) && this.readScalar && !isKey) {
      return this.readScalar(node, this.placeOf(node));
    } else {
      return isScalar(node) ? (node.source ?? '') : '';
    }
    places.set(built, { own: this.placeOf(node), entries });
    return built;
  }

  /** Gives the entry's key. */
  private addEntry(
    map: ValueMap,
    entries: Map<string, Place>,
    pair: { key: unknown; value: unknown },
    depth: number,
  ): string {
    const place = this.placeOf(pair.key);
    const key = this.build(pair.key, depth + 1, true);
    if (typeof key !== 'string') {
      throw LoadError.at(place, 'A value that starts with "{" needs quotes, as in "{{name}}".');
    }
    const value = this.build(pair.value, depth + 1);
    const merged = key === '<<' ? [value].flat() : undefined;
    if (merged && !merged.every(isMap)) throw LoadError.at(place, '"<<" takes a mapping, or a list of them.');
    for (const [name, entry] of merged?.flatMap((source) => Object.entries(source)) ?? [[key, value]]) {
      if (merged && Object.hasOwn(map, name)) continue;
      setEntry(map, name, entry);
      entries.set(name, place);
    }
    return key;
  }

  private placeOf(node: unknown): Place {
    return this.at((node as Node | null)?.range?.[0]);
  }
}

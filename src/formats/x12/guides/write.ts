// Named JSON as segments, in the guide's order. What comes out is then checked as a partner would check it.
import { entryOf, isList, isMap, type ValueMap } from '../../../message/values.js';
import { quoted, unwritable } from '../errors.js';
import {
  BINARY_POSITIONS,
  SEGMENT_ID,
  withoutTrailingEmpties,
  type Element,
  type Segment,
} from '../model.js';
import { MAX_LEVELS } from './hierarchy.js';
import { isEmpty, isLevel, OTHER, pathTo, type Entry, type Loop, type Slot } from './structure.js';
import { unknownName, type ValueWriter } from './write-values.js';

export interface Written {
  segment: Segment;
  path: string;
  /** How many loops it is inside. Undefined for one of `other`, which may be inside loops that have no name. */
  depth?: number;
}

interface Item {
  entry: Entry;
  data: ValueMap;
  path: string;
  /** As `after` names it. */
  key: string;
}

interface Level {
  written: Written[];
  hl: Segment;
  parent: Level | undefined;
}

function namesIn(slots: Slot[]): string[] {
  return slots.flatMap(({ entries }) => entries.flatMap(({ name }) => name ?? []));
}

function itemsOf({ entries }: Slot, parent: ValueMap, parentPath: string): Item[] {
  return entries.flatMap((entry) => {
    const { name } = entry;
    if (name === undefined) return [];
    const given = entryOf(parent, name);
    return (isList(given) ? given : [given]).flatMap((data, index) => {
      if (data === null || data === undefined) return [];
      const path = pathTo(parentPath, isList(given) ? `${name}[${index}]` : name);
      if (isMap(data)) return [{ entry, data, path, key: `${name}[${index}]` }];
      const [example = `${entry.id}01`] = entry.elements.flatMap((element) => element?.name ?? []);
      throw unwritable(`${path} (${entry.id}) must be an object, such as {"${example}": …}.`);
    });
  });
}

export function segmentIn(value: unknown, place: string): [string, ...unknown[]] {
  const [id, ...values] = isList(value) ? value : [];
  if (typeof id === 'string' && SEGMENT_ID.test(id)) return [id, ...values];
  throw unwritable(`${place} must be a list that starts with its id, such as ["N1", "ST", …].`);
}

export function withData(id: string, elements: Element[], place: string): Segment {
  if (elements.length > 0) return [id, ...elements];
  throw unwritable(`${place} (${id}) has no data of its own. Give it some, or leave it out.`);
}

export class SetWriter {
  constructor(private readonly values: ValueWriter) {}

  set(data: ValueMap, root: Loop): Written[] {
    const known = ['set', OTHER, ...namesIn(root.slots)];
    const unknown = Object.keys(data).find((key) => !known.includes(key));
    if (unknown !== undefined) throw unknownName(unknown, '', known);
    return this.loop(data, root, '', 0);
  }

  /** The segments of `other`, by what they come after. */
  private others(data: ValueMap, names: string[], parentPath: string): Map<string, Written[]> {
    const others = new Map<string, Written[]>();
    [entryOf(data, OTHER) ?? []].flat().forEach((item: unknown, index) => {
      if (item === null) return;
      const path = `${pathTo(parentPath, OTHER)}[${index}]`;
      const after = (isMap(item) ? entryOf(item, 'after') : undefined) ?? '';
      if (
        !isMap(item) ||
        typeof after !== 'string' ||
        Object.keys(item).some((key) => key !== 'after' && key !== 'segment')
      )
        throw unwritable(`${path} must be {"after": "a name", "segment": […]}.`);
      if (after !== '' && !names.includes(after.replace(/\[\d+\]$/, '')))
        throw unknownName(after, parentPath, names);
      const [id, ...values] = segmentIn(entryOf(item, 'segment'), `${path}.segment`);
      // Binary data is counted and checked by whoever joins the segments.
      const elements = BINARY_POSITIONS.has(id)
        ? (values as Element[])
        : this.values.all(values, id, [], path);
      const list = others.get(after) ?? [];
      list.push({ segment: withData(id, elements, path), path });
      others.set(after, list);
    });
    return others;
  }

  private loop(
    data: ValueMap,
    loop: Loop,
    path: string,
    depth: number,
    levelNames: string[] = [],
  ): Written[] {
    const others = this.others(data, [...namesIn(loop.slots), ...levelNames], path);
    const take = (isDue: (after: string) => boolean): Written[] =>
      [...others].flatMap(([after, written]) => (isDue(after) && others.delete(after) ? written : []));
    const first = take((after) => after === '');
    const slots = loop.slots.flatMap((slot) => {
      const items = itemsOf(slot, data, path);
      const written = isLevel(slot.entries[0])
        ? this.hierarchy(items, slot, depth)
        : items.flatMap((item) => {
            const following = others.get(item.key) ?? [];
            others.delete(item.key);
            return [...this.item(item, depth), ...following];
          });
      if (others.size === 0) return written;
      const names = namesIn([slot]);
      return [...written, ...take((after) => names.includes(after.replace(/\[\d+\]$/, '')))];
    });
    return [...first, ...slots, ...take(() => true)];
  }

  /** Nothing, for an object that holds no value, since that is what a mapping makes of absent fields. */
  private item({ entry, data, path }: Item, depth: number, levelNames?: string[]): Written[] {
    const { id, elements, loop, where } = entry;
    const keys = loop ? [OTHER, ...namesIn(loop.slots), ...(levelNames ?? [])] : [];
    const given = this.values.all(this.values.byPosition(data, id, elements, path, keys), id, elements, path);
    const inside = loop ? this.loop(data, loop, path, depth + 1, levelNames) : [];
    const isWanted =
      levelNames !== undefined || (entry.usage === 'required' && elements.some((one) => one?.default));
    if (given.length + inside.length === 0 && !isWanted) return [];
    for (const { position, codes } of where) {
      const value = isEmpty(given[position - 1]) && codes.length === 1 ? codes[0] : given[position - 1];
      if (typeof value !== 'string' || !codes.includes(value)) {
        const place = `${path}.${elements[position - 1]?.name ?? position}`;
        throw unwritable(
          `${place} is ${quoted(typeof value === 'string' ? value : '')}, and takes only ${codes.join(', ')} here.`,
        );
      }
      given[position - 1] = value;
    }
    return [
      { segment: withData(id, this.values.withDefaults(given, elements), path), path, depth },
      ...inside,
    ];
  }

  /** Each level comes before those under it. One that has no number takes the next that is free. */
  private hierarchy(items: Item[], slot: Slot, depth: number): Written[] {
    const levels: Level[] = [];
    const visit = (item: Item, parent: Level | undefined, height: number): void => {
      if (height > MAX_LEVELS) throw unwritable(`the HL levels nest deeper than ${MAX_LEVELS}.`);
      const written = this.item(item, depth, namesIn([slot]));
      const level = { written, hl: written[0]?.segment ?? ['HL'], parent };
      const children = itemsOf(slot, item.data, item.path);
      if (parent && !isEmpty(level.hl[2]))
        throw unwritable(`${item.path} is inside its parent, so it cannot also give HL02.`);
      if (item.entry.elements[3]?.usage === 'required' && isEmpty(level.hl[4]))
        level.hl[4] = children.length > 0 ? '1' : '0';
      levels.push(level);
      for (const child of children) visit(child, level, height + 1);
    };
    for (const item of items) visit(item, undefined, 1);

    // Levels of different kinds are under different keys, so only their numbers remember the order of a set that was read.
    const numberOf = (level: Level | undefined): number =>
      level ? (isEmpty(level.hl[1]) ? NaN : Number(level.hl[1])) : -1;
    if (levels.every((level) => numberOf(level) > numberOf(level.parent)))
      levels.sort((a, b) => numberOf(a) - numberOf(b));
    const taken = new Set(levels.map(({ hl }) => hl[1]));
    let last = 0;
    for (const { hl, parent } of levels) {
      while (isEmpty(hl[1])) if (!taken.has(String(++last))) hl[1] = String(last);
      hl[2] = parent?.hl[1] ?? hl[2] ?? '';
      hl.splice(
        0,
        hl.length,
        ...withoutTrailingEmpties(Array.from(hl, (element: Element | undefined) => element ?? '')),
      );
    }
    return levels.flatMap(({ written }) => written);
  }
}

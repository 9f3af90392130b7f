// Merges what a guide's files say of a segment's elements.
import type { Place } from '../../../engine/model/faults.js';
import { suggest } from '../../../message/suggest.js';
import { elementName } from '../model.js';
import { isVouchedFor, latest, upTo, wrong, type ElementPatch } from './layer.js';
import type { ElementDefinition, Elements } from './structure.js';
import { problemOf } from './value-faults.js';

/** `prefix` is a segment's id, or a composite's with a hyphen. */
export function idAt(prefix: string, position: number): string {
  return prefix.endsWith('-') ? `${prefix}${position}` : elementName(prefix, position);
}

/** The position that a key such as `N104` states, if it is of that form. */
export function statedPosition(prefix: string, key: string): number | undefined {
  const position = Number(key.slice(prefix.length));
  const isStated = Number.isInteger(position) && position >= 1 && position <= 99;
  return isStated && idAt(prefix, position) === key ? position : undefined;
}

export function positionOf(prefix: string, names: (string | undefined)[], key: string, place: Place): number {
  const position = statedPosition(prefix, key) ?? names.indexOf(key) + 1;
  if (position > 0) return position;
  const known = names.flatMap((name, index) => (name === undefined ? [] : [name, idAt(prefix, index + 1)]));
  throw wrong(
    place,
    'unknown-option',
    `"${key}" is neither a position, such as ${idAt(prefix, 1)}, nor the name of an element here.`,
    `"${key}" no es una posición, como ${idAt(prefix, 1)}, ni el nombre de un elemento de aquí.`,
    suggest(key, known),
  );
}

export function maxOf(repeat: string): number {
  return repeat === 'many' ? Infinity : Number(repeat);
}

/** Whether any file lets it repeat in any version. */
export function everRepeats(
  patches: { repeat?: string | undefined; changes: { repeat?: string | undefined }[] }[],
): boolean {
  return patches.flatMap((patch) => [patch, ...patch.changes]).some(({ repeat = '1' }) => repeat !== '1');
}

function lengthsOf(patches: ElementPatch[], version: string): Pick<ElementDefinition, 'min' | 'max' | 'cut'> {
  const stating = patches.findLast(({ length }) => length !== undefined);
  if (!stating?.length) return { min: 1, max: Infinity, cut: Infinity };
  const [min = 1, max = min] = stating.length.split('-').map(Number);
  if (min > max) {
    throw wrong(
      stating.place,
      'invalid-option',
      `The length ${stating.length} must give the least first.`,
      `La longitud ${stating.length} debe empezar por el mínimo.`,
    );
  }
  return isVouchedFor(stating, version) ? { min, max, cut: max } : { min: 1, max: Infinity, cut: max };
}

function compileElement(id: string, written: ElementPatch[], version: string): ElementDefinition {
  const patches = written.flatMap((patch) => upTo(patch, version));
  const type = latest(patches, 'type') ?? 'identifier';
  const isImplied = (given: string): given is `N${number}` => given.startsWith('N');
  const components = patches.flatMap((patch) => patch.components);
  const codes = patches.map((patch) => patch.constant ?? patch.codes).findLast(Boolean);
  const reference = latest(patches, 'reference');
  const isVouched = patches.some((patch) => patch.known && isVouchedFor(patch, version));
  const isUnsure = !isVouched && patches.some((patch) => patch.known);
  const element: ElementDefinition = {
    id,
    name: latest(patches, 'name') ?? id,
    type: isImplied(type) ? 'implied' : type,
    decimals: isImplied(type) ? Number(type.slice(1)) : 0,
    usage: latest(patches, 'usage') ?? 'optional',
    ...lengthsOf(patches, version),
    maxRepeats: maxOf(latest(patches, 'repeat') ?? (isUnsure ? 'many' : '1')),
    isList: everRepeats(written),
    reference: reference === undefined ? undefined : Number(reference),
    codes: codes === undefined ? undefined : new Set([codes].flat()),
    default: patches.map((patch) => patch.constant ?? patch.default).findLast(Boolean),
    components: components.length > 0 ? compileElements(`${id}-`, components, version) : undefined,
  };
  checkOwnValues(element, patches);
  return element;
}

/** A code that its own element refuses is a slip, such as `codes: ST BT` without a list's brackets. */
function checkOwnValues(element: ElementDefinition, patches: ElementPatch[]): void {
  const stating = patches.findLast((patch) => patch.codes ?? patch.constant ?? patch.default);
  if (!stating) return;
  for (const value of [...(element.codes ?? []), element.default ?? []].flat()) {
    const { en, es } = problemOf(value, element)?.words ?? {};
    if (en)
      throw wrong(stating.place, 'invalid-option', `${element.id} ${en}.`, `${element.id} ${es ?? en}.`);
  }
}

export function compileElements(prefix: string, patches: ElementPatch[], version: string): Elements {
  const byPosition: (ElementPatch[] | undefined)[] = [];
  const names: (string | undefined)[] = [];
  for (const patch of patches) {
    const index = positionOf(prefix, names, patch.key, patch.place) - 1;
    (byPosition[index] ??= []).push(patch);
    names[index] = patch.name ?? names[index];
  }
  return Array.from(byPosition, (own, index) => {
    const name = names[index];
    if (own && name !== undefined && names.indexOf(name) !== names.lastIndexOf(name)) {
      const { place } = patches.findLast((patch) => patch.name === name) ?? { place: own[0]?.place };
      if (place) throw takenName(place, name);
    }
    return own && compileElement(idAt(prefix, index + 1), own, version);
  });
}

export function takenName(place: Place, name: string): Error {
  return wrong(
    place,
    'duplicate-name',
    `The name "${name}" is already taken here. Choose another.`,
    `El nombre "${name}" ya está ocupado aquí. Elige otro.`,
  );
}

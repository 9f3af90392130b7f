// Reads a guide's file, and the files that it extends.
import { readdir, realpath } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LoadError, startOf, type Place } from '../../../engine/model/faults.js';
import { parseYaml, readText } from '../../../engine/model/source.js';
import { messageOf } from '../../../message/errors.js';
import { suggest } from '../../../message/suggest.js';
import type { Guide } from './guide.js';
import { readLayer, wrong, type Layer } from './layer.js';
import { LayeredGuide } from './layered-guide.js';

// This file is four folders below the project, in src/ as in dist/.
const SHIPPED = fileURLToPath(new URL('../../../../guides', import.meta.url));
const SET_ID = /^\d{3}$/;

let shippedSets: Promise<string[]> | undefined;
let dictionary: Promise<Layer> | undefined;
const shipped = new Map<string, Promise<LayeredGuide>>();

function shippedIds(): Promise<string[]> {
  shippedSets ??= readdir(SHIPPED).then((names) =>
    names.flatMap((name) => /^(\d{3})\.guide\.yaml$/.exec(name)?.[1] ?? []),
  );
  return shippedSets;
}

async function textOf(file: string, place: Place): Promise<{ text: string; real: string }> {
  try {
    return { text: await readText(file), real: await realpath(file) };
  } catch (error) {
    if (error instanceof LoadError) throw error;
    if ((error as NodeJS.ErrnoException).code === 'ENOENT')
      throw wrong(place, 'missing-file', `There is no guide at ${file}.`, `No hay ninguna guía en ${file}.`);
    const cause = messageOf(error);
    throw wrong(
      place,
      'unusable-file',
      `The guide ${file} cannot be read: ${cause}`,
      `No se puede leer la guía ${file}: ${cause}`,
    );
  }
}

/** The segment definitions that every guide starts from. */
function sharedLayer(): Promise<Layer> {
  const file = join(SHIPPED, 'segments.yaml');
  dictionary ??= readText(file).then((text) => readLayer(parseYaml(text, file), file));
  return dictionary;
}

/** `extenders` has the real paths of the files that led here. */
async function guideAt(reference: string, place: Place, extenders: string[]): Promise<LayeredGuide> {
  if (SET_ID.test(reference)) {
    const guide = await shippedLayers(reference);
    if (guide) return guide;
    const hint = suggest('', await shippedIds());
    throw wrong(
      place,
      'missing-file',
      `No guide is shipped for the ${reference}.`,
      `No se incluye una guía para el ${reference}.`,
      hint,
    );
  }
  const { text, real } = await textOf(reference, place);
  if (extenders.includes(real)) {
    throw wrong(
      place,
      'circular-reference',
      `The guides extend each other in a circle, through ${reference}.`,
      `Las guías se extienden en círculo, a través de ${reference}.`,
    );
  }
  return guideFrom(text, reference, [...extenders, real]);
}

async function guideFrom(text: string, file: string, extenders: string[]): Promise<LayeredGuide> {
  const layer = readLayer(parseYaml(text, file), file);
  const { extends: parent, place } = layer;
  const reference = parent === undefined || SET_ID.test(parent) ? parent : resolve(dirname(file), parent);
  const base = reference === undefined ? undefined : await guideAt(reference, place, extenders);
  const set = layer.set ?? base?.set;
  if (set === undefined)
    throw wrong(
      place,
      'missing-option',
      'A guide needs "set" or "extends".',
      'Una guía necesita "set" o "extends".',
    );
  if (base && base.set !== set) {
    throw wrong(
      place,
      'conflicting-options',
      `This guide is for the ${set}, but extends one for the ${base.set}.`,
      `Esta guía es para el ${set}, pero extiende una para el ${base.set}.`,
    );
  }
  return new LayeredGuide(set, [...(base?.layers ?? [await sharedLayer()]), layer]);
}

async function shippedLayers(set: string): Promise<LayeredGuide | undefined> {
  if (!(await shippedIds()).includes(set)) return undefined;
  const file = join(SHIPPED, `${set}.guide.yaml`);
  const guide = shipped.get(set) ?? guideAt(file, startOf(file), []);
  shipped.set(set, guide);
  return guide;
}

export function shippedGuide(set: string): Promise<Guide | undefined> {
  return shippedLayers(set);
}

/** `reference` is an absolute path, or the id of a shipped guide. A file is read afresh each time. */
export async function loadGuide(reference: string): Promise<Guide> {
  return (await guideAt(reference, startOf(reference), [])).verified();
}

/** A guide that is not saved. `file` names it in faults, and is where `extends` starts from. */
export async function parseGuide(text: string, file: string): Promise<Guide> {
  return (await guideFrom(text, file, [])).verified();
}

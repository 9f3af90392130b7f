// `arriero edi explain`. Each part is printed as it is read, so a file that breaks off shows all that came before.
import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { oneLine } from '../environment/line-log.js';
import {
  isAcknowledgement,
  read997,
  readTa1,
  type Acknowledgement,
} from '../formats/x12/acknowledgements.js';
import { explainSet, type ExplainedSegment } from '../formats/x12/guides/explain.js';
import type { Guide } from '../formats/x12/guides/guide.js';
import { loadGuide, parseGuide, shippedGuide } from '../formats/x12/guides/load.js';
import type { TransactionSet } from '../formats/x12/model.js';
import type { Part } from '../formats/x12/parts.js';
import { mistake } from '../message/coded.js';
import { codeOf, messageOf } from '../message/errors.js';
import { partsOfFile } from './edi-file.js';
import { linesOf, type Explained, type ShownFault } from './edi-lines.js';
import { say, shown } from './language.js';

export interface ExplainFlags {
  guide?: string[];
  json?: boolean;
}

const ENVELOPE_CODES = { interchange: 'TA105', group: 'AK905', set: 'AK502' };

function faultsOf({ faults }: ExplainedSegment): ShownFault[] {
  return faults.flatMap(({ code, reason, elements }) =>
    elements.length === 0
      ? [{ code: `AK304=${code}`, reason: shown(reason) }]
      : elements.map((element) => ({ code: `AK403=${element.code}`, reason: shown(element.reason) })),
  );
}

function answersIn(set: TransactionSet): Acknowledgement[] {
  return isAcknowledgement(set.id) ? read997(set) : [];
}

/** An acknowledgement that cannot be understood is a fault of the file. */
function withAnswers(part: Explained, read: () => Acknowledgement[]): Explained {
  try {
    const says = read().map(({ functionalId, control, set, setControl, reason }) => ({
      functionalId,
      control,
      set,
      setControl,
      reason,
    }));
    return says.length > 0 ? { ...part, says } : part;
  } catch (error) {
    return { ...part, faults: [...part.faults, { reason: messageOf(error) }] };
  }
}

async function guidesIn(references: string[]): Promise<Map<string, Guide>> {
  const guides = new Map<string, Guide>();
  for (const reference of references) {
    const guide = await loadGuide(/^\d{3}$/.test(reference) ? reference : resolve(reference));
    if (guides.has(guide.set)) {
      throw mistake(
        'invalid-argument',
        `Two of the guides are for the ${guide.set}. Give one.`,
        `Dos de las guías son para el ${guide.set}. Indica una.`,
      );
    }
    guides.set(guide.set, guide);
  }
  return guides;
}

class Explainer {
  /** The guides that were given, and that no set has needed yet. */
  readonly unused: Set<string>;
  private readonly bare = new Map<string, Guide>();
  private version = '';

  constructor(private readonly given: Map<string, Guide>) {
    this.unused = new Set(given.keys());
  }

  async explain(part: Part): Promise<Explained> {
    const { kind } = part;
    const faults = part.faults.map(({ level, code, reason }) => ({
      code: `${ENVELOPE_CODES[level]}=${code}`,
      reason,
    }));
    switch (part.kind) {
      case 'interchange': {
        const { groups, acknowledgements, ...interchange } = part.interchange;
        return { kind, interchange, faults };
      }
      case 'group': {
        const { sets, ...group } = part.group;
        this.version = group.version;
        return { kind, group, faults };
      }
      case 'set':
        return withAnswers({ kind, ...(await this.set(part.set)), faults }, () => answersIn(part.set));
      case 'acknowledgement':
        return withAnswers({ kind, segment: part.segment, faults }, () => [readTa1(part.segment)]);
      default:
        return { kind, segment: 'segment' in part ? part.segment : undefined, faults };
    }
  }

  private async set({
    id,
    control,
    segments,
    version = this.version,
  }: TransactionSet): Promise<Pick<Explained, 'set' | 'segments'>> {
    this.unused.delete(id);
    const guide = this.given.get(id) ?? (await shippedGuide(id));
    // A guide that places nothing finds no fault, and still names the elements of common segments.
    if (!guide && /^\d{3}$/.test(id) && !this.bare.has(id))
      this.bare.set(id, await parseGuide(`set: ${id}`, id));
    const rows = explainSet(guide ?? this.bare.get(id), segments, version);
    return {
      set: { id, control, guide: this.given.has(id) ? 'given' : guide ? 'shipped' : 'none' },
      segments: rows.map((row) => ({ ...row, faults: faultsOf(row) })),
    };
  }
}

/** A file that breaks off ends the JSON properly before its error is thrown. */
async function* outputOf(file: string, explainer: Explainer, isJson: boolean): AsyncGenerator<string[]> {
  let [parts, faults] = [0, 0];
  if (isJson) yield ['{"parts": ['];
  try {
    for await (const read of partsOfFile(file)) {
      const part = await explainer.explain(read);
      faults += [part, ...(part.segments ?? [])].flatMap((one) => one.faults).length;
      if (faults > 0) process.exitCode = 1;
      yield isJson ? [(parts++ > 0 ? ',' : '') + JSON.stringify(part)] : linesOf(part);
    }
  } catch (error) {
    if (isJson) yield [`], "faults": ${faults + 1}, "error": ${JSON.stringify(messageOf(error))}}`];
    throw error;
  }
  if (isJson) yield [`], "faults": ${faults}}`];
  else
    yield [faults === 0 ? say('No faults.', 'Sin fallas.') : say(`Faults: ${faults}.`, `Fallas: ${faults}.`)];
}

async function* printable(output: AsyncIterable<string[]>): AsyncGenerator<string> {
  for await (const lines of output) yield lines.map((line) => `${oneLine(line)}\n`).join('');
}

export async function explain(file: string, { guide = [], json = false }: ExplainFlags): Promise<void> {
  const explainer = new Explainer(await guidesIn(guide));
  try {
    await pipeline(printable(outputOf(file, explainer, json)), process.stdout, { end: false });
  } catch (error) {
    // A pager or `head` has seen enough.
    if (codeOf(error) === 'EPIPE') return;
    throw error;
  }
  for (const set of explainer.unused)
    console.error(
      say(
        `warning: the file has no ${set}, so that guide was not used.`,
        `advertencia: el archivo no trae ningún ${set}, así que esa guía no se usó.`,
      ),
    );
}

import { z } from 'zod';
import { defineBean } from '../engine/definitions.js';
import { illegalArgument } from '../engine/errors.js';
import { duration, splitList, text, textList } from '../engine/options.js';
import { suggest } from '../engine/suggest.js';

const MAX_NAME_LENGTH = 200;
const KIND = /^[^\s/,]+$/;

export function keyOf(orden: string, momento: string): string {
  return `orden-${orden}-${momento}`;
}

/** `escaneo` for `escaneo/17`. */
export function kindOf(momento: string): string {
  return momento.split('/', 1)[0] ?? '';
}

const options = z.strictObject({
  moments: z
    .union(
      [textList(), z.record(text(), textList())],
      'must be a list of kinds, or a map of each to its prerequisites',
    )
    .optional()
    .describe(
      'A sequence of kinds, or a map from each kind to those it must follow. Unset: no prerequisites.',
    ),
  ignore: textList()
    .default([])
    .describe('Dotted paths that are not content, such as `enviado` or `meta.trace`.'),
  orderPattern: text().optional().describe('A regular expression that the whole of `orden` must match.'),
  retention: duration(1)
    .optional()
    .describe(
      'The age, such as `90d`, at which finished orders lose their bodies and attempts. Unset: never.',
    ),
});

/** Each kind with everything that it must follow, directly or not. */
function allPrerequisites(moments: string[] | Record<string, string[]>): Map<string, string[]> {
  const direct = new Map(
    Array.isArray(moments)
      ? moments.map((kind, index) => [kind, moments.slice(0, index)] as const)
      : Object.entries(moments),
  );
  const all = new Map<string, string[]>();
  const visit = (kind: string, path: string[]): string[] => {
    if (!KIND.test(kind)) throw new Error(`The kind "${kind}" may hold no space, comma or slash.`);
    if (path.includes(kind)) throw new Error(`Moments wait for each other: ${[...path, kind].join(' → ')}.`);
    // A kind named only as a prerequisite follows nothing.
    const found =
      all.get(kind) ?? (direct.get(kind) ?? []).flatMap((first) => [first, ...visit(first, [...path, kind])]);
    all.set(kind, [...new Set(found)]);
    return found;
  };
  for (const kind of direct.keys()) visit(kind, []);
  return all;
}

/** What a ledger's bean says: which moments exist, what each follows, and what is not content. */
export class Rules {
  /** Undefined when any kind is allowed. */
  readonly prerequisites: ReadonlyMap<string, string[]> | undefined;
  /** The ignored paths, as the SQL functions take them. */
  readonly ignored: string;
  readonly retentionMs: number | undefined;
  /** The kind that ends an order, when the moments are a sequence. */
  readonly lastKind: string | undefined;
  private readonly orderPattern: { written: string; whole: RegExp } | undefined;

  constructor({ moments, ignore, orderPattern, retention }: z.output<typeof options> = { ignore: [] }) {
    this.prerequisites = moments && allPrerequisites(moments);
    this.ignored = JSON.stringify(ignore.map((path) => path.replace(/^\$\./, '').split('.')));
    this.retentionMs = retention;
    this.lastKind = Array.isArray(moments) ? moments.at(-1) : undefined;
    if (orderPattern)
      this.orderPattern = { written: orderPattern, whole: new RegExp(`^(?:${orderPattern})$`) };
  }

  checkKind(kind: string): void {
    if (!this.prerequisites || this.prerequisites.has(kind)) return;
    const advice = suggest(kind, this.prerequisites.keys());
    throw illegalArgument(`Unknown moment "${kind}": the ledger's bean does not list it. ${advice}`, {
      blame: 'invalid',
    });
  }

  checkKey(orden: string, momento: string): void {
    checkName('orden', orden);
    checkName('momento', momento);
    if (this.orderPattern?.whole.test(orden) === false) {
      throw illegalArgument(`"orden" must match ${this.orderPattern.written}`, { blame: 'invalid' });
    }
    this.checkKind(kindOf(momento));
  }
}

function checkName(field: string, value: string): void {
  if (value !== '' && value.length <= MAX_NAME_LENGTH && !/[\p{Cc}\p{Cs}]/u.test(value)) return;
  const problem = value === '' ? 'is empty' : `must be at most ${MAX_NAME_LENGTH} printable characters`;
  throw illegalArgument(`"${field}" ${problem}, so the message has no key`, { blame: 'invalid' });
}

export const CHANNEL_NAME = /^[\w.-]{1,60}$/;

/** Channel names, from a list or from text with commas, as the `orden` table holds them. Null for none. */
export function channelList(names: string): string | null {
  const unique = [...new Set(splitList(names))];
  const bad = unique.find((name) => !CHANNEL_NAME.test(name));
  if (bad === undefined) return unique.join() || null;
  throw illegalArgument(`"canales" must be names of letters, digits, ".", "_" and "-", with commas between`);
}

export const ledgerBean = defineBean({
  name: 'arriero.Ledger',
  description: 'The moments of an order, their sequence, and what counts as the same content.',
  options,
  create: (properties) => new Rules(properties),
});

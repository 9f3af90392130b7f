import { z } from 'zod';
import { testPattern } from '../budget/patterns.js';
import { defineBean } from '../engine/definitions.js';
import { duration, oneOf, splitList, text, textList } from '../environment/options.js';
import { phrase } from '../environment/schema-words.js';
import { coded, invalidArgument, mistake } from '../message/coded.js';
import { illegalArgument } from '../message/errors.js';
import { suggest } from '../message/suggest.js';
import {
  LEDGER_LANGUAGES,
  VOCABULARIES,
  type LedgerLanguage,
  type Vocabulary,
} from '../message/vocabulary.js';

const MAX_NAME_LENGTH = 200;
/** The entity of the default ledger, whose tables the migrations make. Other ledgers have copies of them. */
export const DEFAULT_ENTITY = 'orden';
// No word of an entity may begin with a digit, because a prefix such as `orden_12-` is reserved for disambiguated keys.
const ENTITY = /^(?=.{1,30}$)[a-z][a-z\d]*([-_][a-z][a-z\d]*)*$/;
const KIND = /^[^\s/,]+$/;

/**
 * A moment's key in its usual spelling. Since ids may hold hyphens, two moments can spell the same key, and the later
 * one then gets another. Stored keys therefore come from the SQL function `llave_de`, which knows of those clashes.
 */
export function plainKey(entity: string, orden: string, momento: string, revision = 1): string {
  return `${entity}-${orden}-${momento}${revision > 1 ? `-r${revision}` : ''}`;
}

export function wholeMatch(pattern: string): RegExp {
  return new RegExp(`^(?:${pattern})$`);
}

/** `escaneo` for `escaneo/17`. */
export function kindOf(momento: string): string {
  return momento.split('/', 1)[0] ?? '';
}

const sequence = z
  .union(
    [textList(), z.record(text(), textList())],
    phrase(
      'must be a list of kinds, or a map of each to its prerequisites',
      'debe ser una lista de tipos, o un mapa de cada uno a sus requisitos',
    ),
  )
  .optional();

const options = z.strictObject({
  entity: text()
    .regex(
      ENTITY,
      phrase(
        'must be up to 30 small letters and digits, in words that begin with a letter, such as invoice or purchase-order',
        'debe tener hasta 30 letras minúsculas y dígitos, en palabras que empiecen con letra, como factura u orden-de-compra',
      ),
    )
    .default(DEFAULT_ENTITY)
    .describe(
      "What the ledger's messages are about, such as `invoice`. It is the first word of their keys. Each entity has its own tables, so changing it starts an empty ledger.",
    ),
  language: oneOf(...LEDGER_LANGUAGES)
    .default('es')
    .describe(
      "The language of the ledger's variable names and values, such as `visto: nuevo` or `verdict: new`. `en` also creates English views over its tables.",
    ),
  moments: sequence.describe(
    'The kinds of moment (event) to accept: a list in delivery order, or a map from each kind to those that must be delivered before it. If unset, any kind is accepted and none waits for another.',
  ),
  events: sequence.describe('Another name for `moments`.'),
  ignore: textList()
    .default([])
    .describe(
      'Fields to ignore when deciding whether a message is a repeat or a conflict, as dotted paths such as `meta.trace`.',
    ),
  search: textList()
    .refine(
      (paths) => paths.every((path) => /^(\$\.)?[^.[\]*$]+(\.[^.[\]*]+)*$/.test(path)),
      phrase(
        'must be dotted paths, such as cliente.correo. A path goes through lists with no [*]',
        'debe ser nombres con puntos, como cliente.correo. Atraviesan las listas sin [*]',
      ),
    )
    .default([])
    .describe(
      'Fields of the body by which an order can be searched for, as dotted paths such as `customer.email`. A path may pass through lists.',
    ),
  orderPattern: text()
    .optional()
    .describe('A regular expression that the whole order id (the variable `orden`) must match.'),
  retention: duration(1)
    .optional()
    .describe(
      'How long a finished order keeps its bodies and attempts, such as `90d`. If unset, they are kept for ever.',
    ),
});

export function momentsIn<Kinds>({
  moments,
  events,
}: {
  moments?: Kinds;
  events?: Kinds;
}): Kinds | undefined {
  if (moments && events)
    throw mistake(
      'conflicting-options',
      '"moments" and "events" are one option. Keep one of them.',
      '"moments" y "events" son la misma opción. Deja una de las dos.',
    );
  return moments ?? events;
}

/** Each kind with everything that it must follow, directly or not. */
function allPrerequisites(moments: string[] | Record<string, string[]>): Map<string, string[]> {
  const direct = new Map(
    Array.isArray(moments)
      ? moments.map((kind, index) => [kind, moments.slice(0, index)] as const)
      : Object.entries(moments),
  );
  const all = new Map<string, string[]>();
  const visit = (kind: string, path: string[]): string[] => {
    if (!KIND.test(kind))
      throw mistake(
        'invalid-option',
        `The kind "${kind}" may hold no space, comma or slash.`,
        `El tipo "${kind}" no puede llevar espacios, comas ni diagonales.`,
      );
    if (path.includes(kind))
      throw mistake(
        'circular-reference',
        `Moments wait for each other: ${[...path, kind].join(' → ')}.`,
        `Los momentos se esperan unos a otros: ${[...path, kind].join(' → ')}.`,
      );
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
  readonly entity: string;
  readonly language: LedgerLanguage;
  /** Undefined when any kind is allowed. */
  readonly prerequisites: ReadonlyMap<string, string[]> | undefined;
  /** The ignored paths, as the SQL functions take them. */
  readonly ignored: string;
  readonly searchFields: string[];
  readonly retentionMs: number | undefined;
  /** The kind that ends an order, when the moments are a sequence. */
  readonly lastKind: string | undefined;
  readonly orderPattern: string | undefined;
  private readonly orderIds: RegExp | undefined;

  constructor(given: z.output<typeof options> = options.parse({})) {
    const { ignore, orderPattern, retention } = given;
    const moments = momentsIn(given);
    this.entity = given.entity;
    this.language = given.language;
    this.prerequisites = moments && allPrerequisites(moments);
    this.ignored = JSON.stringify(ignore.map((path) => path.replace(/^\$\./, '').split('.')));
    this.searchFields = given.search.map((path) => path.replace(/^\$\./, ''));
    this.retentionMs = retention;
    this.lastKind = Array.isArray(moments) ? moments.at(-1) : undefined;
    if (!orderPattern) return;
    this.orderPattern = orderPattern;
    this.orderIds = wholeMatch(orderPattern);
  }

  get isDefault(): boolean {
    return this.entity === DEFAULT_ENTITY;
  }

  get vocabulary(): Vocabulary {
    return VOCABULARIES[this.language];
  }

  /** Qualifies the name of a queue or a lease with this ledger's entity. The default ledger keeps the plain name. */
  qualified(name: string): string {
    return this.isDefault ? name : `${this.entity}/${name}`;
  }

  listsKind(kind: string): boolean {
    return this.prerequisites?.has(kind) ?? true;
  }

  checkKind(kind: string): void {
    if (!this.prerequisites || this.prerequisites.has(kind)) return;
    throw invalidArgument(
      coded(
        'unprocessable',
        `Unknown ${this.language === 'en' ? 'event' : 'moment'} "${kind}": the ledger's bean does not list it.`,
        `No existe el ${this.language === 'en' ? 'evento' : 'momento'} "${kind}": el bean del libro no lo incluye.`,
        suggest(kind, this.prerequisites.keys()),
      ),
      "The ledger's bean does not list this kind of message",
    );
  }

  private allowsOrder(orden: string): boolean {
    return !this.orderIds || testPattern(this.orderIds, orden);
  }

  allowsKey(orden: string, momento: string): boolean {
    return this.allowsOrder(orden) && this.listsKind(kindOf(momento));
  }

  checkKey(orden: string, momento: string): void {
    if (!this.allowsOrder(orden)) {
      const message = `"${this.vocabulary.names.orden}" must match ${this.orderPattern ?? ''}`;
      throw illegalArgument(message, { blame: 'invalid', impersonal: message });
    }
    this.checkKind(kindOf(momento));
  }
}

export function checkName(field: string, value: string): void {
  if (value !== '' && value.length <= MAX_NAME_LENGTH && !/[\p{Cc}\p{Cs}]/u.test(value)) return;
  const problem = value === '' ? 'is empty' : `must be at most ${MAX_NAME_LENGTH} printable characters`;
  const message = `"${field}" ${problem}, so the message has no key`;
  throw illegalArgument(message, { blame: 'invalid', impersonal: message });
}

export const CHANNEL_NAME = /^[\w.-]{1,60}$/;

/** Channel names, from a list or from text with commas, as the `orden` table holds them. Null for none. */
export function channelList(field: string, names: string): string | null {
  const unique = [...new Set(splitList(names))];
  const bad = unique.find((name) => !CHANNEL_NAME.test(name));
  if (bad === undefined) return unique.join() || null;
  throw illegalArgument(`"${field}" must be names of letters, digits, ".", "_" and "-", with commas between`);
}

export const ledgerOption = text()
  .optional()
  .describe('The name of the `arriero.Ledger` bean. It is needed only when there are several.');

export const ledgerBean = defineBean({
  name: 'arriero.Ledger',
  description:
    'Configures a ledger: which moments (events) an order can have, the sequence in which they are delivered, and how repeats are recognised.',
  options,
  create: (properties) => new Rules(properties),
});

import { z } from 'zod';
import { valueOf } from '../../budget/bounded.js';
import { oneOf, splitList, text } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import { RouteError } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import { Headers } from '../../message/headers.js';
import { toText } from '../../message/values.js';
import { strategyFor, strategyShape } from '../beans/strategy.js';
import { defineStep } from '../definitions.js';
import { merge } from './enrich.js';
import { matcher } from './support/name-pattern.js';

const PROPERTY = 'CamelClaimCheckRepository';
const MAX_CLAIMS = 10_000;

/**
 * What one message has put aside. As in Camel, the copies made after that share it. The fields are private at run
 * time too, so that a log or a trace of the properties shows none of the messages.
 */
class Claims {
  readonly #byKey = new Map<string, Exchange>();
  readonly #stack: Exchange[] = [];

  static of({ properties }: Exchange): Claims {
    const found = properties.get(PROPERTY);
    const claims = found instanceof Claims ? found : new Claims();
    properties.set(PROPERTY, claims);
    return claims;
  }

  keep(exchange: Exchange, key: string | undefined): void {
    if (this.#byKey.size + this.#stack.length >= MAX_CLAIMS && !(key !== undefined && this.#byKey.has(key))) {
      const message = `The message already has ${MAX_CLAIMS} claim checks. Take each back with Pop or GetAndRemove.`;
      throw new RouteError('java.lang.IllegalStateException', message, { blame: 'invalid' });
    }
    if (key === undefined) this.#stack.push(exchange.copy());
    else this.#byKey.set(key, exchange.copy());
  }

  take(key: string | undefined, removes: boolean): Exchange | undefined {
    if (key === undefined) return this.#stack.pop();
    const kept = this.#byKey.get(key);
    if (removes) this.#byKey.delete(key);
    return kept;
  }

  toString(): string {
    return `${this.#byKey.size + this.#stack.length} claim checks`;
  }
}

interface Rule {
  sign: string;
  /** Undefined for the body. */
  takesHeader: ((name: string) => boolean) | undefined;
}

function ruleOf(written: string): Rule {
  const [whole, sign = '', body, pattern = '*'] =
    /^(?:\+|(--?))?(?:(body)|headers|header:(.+))$/.exec(written) ?? [];
  if (whole === undefined)
    throw mistake(
      'invalid-option',
      `"${written}" is no rule of a "filter". Write body, headers or header:PATTERN, with - or -- before it if needed.`,
      `"${written}" no es una regla de "filter". Escribe body, headers o header:PATRÓN, con - o -- delante si hace falta.`,
    );
  return { sign, takesHeader: body ? undefined : matcher(pattern) };
}

/** With any rule that includes, only what those name comes back. Otherwise all does, but for what is excluded. */
function restorer(filter: string): (exchange: Exchange, kept: Exchange) => void {
  const rules = filter === '*' ? [] : splitList(filter).map(ruleOf);
  const has = (sign: string, header?: string): boolean =>
    rules.some(
      ({ sign: own, takesHeader }) =>
        own === sign && (header === undefined ? !takesHeader : (takesHeader?.(header) ?? false)),
    );
  const contradicts = (isOfHeaders: boolean): boolean =>
    ['', '-'].every((sign) => rules.some((rule) => rule.sign === sign && !!rule.takesHeader === isOfHeaders));
  if (contradicts(true) || contradicts(false))
    throw mistake(
      'conflicting-options',
      'This "filter" both includes and excludes the body, or headers. Keep one kind of rule for each.',
      'Este "filter" incluye y también excluye el cuerpo, o encabezados. Deja un solo tipo de regla para cada uno.',
    );
  const takesAll = !rules.some(({ sign }) => sign === '');
  const takesOtherHeaders = takesAll || /(^|,)\s*-header:/.test(filter);

  return (exchange, kept) => {
    if (has('') || (takesAll && !has('-'))) exchange.content = kept.content;
    if (has('--')) exchange.body = null;
    const taken = [...kept.headers].filter(
      ([name]) => has('', name) || (takesOtherHeaders && !has('-', name)),
    );
    exchange.headers = new Headers([...exchange.headers, ...taken].filter(([name]) => !has('--', name)));
  };
}

export const claimCheck = defineStep({
  name: 'claimCheck',
  description: `Puts the body and the headers aside, or brings them back later in the same message. They stay in memory, up to ${MAX_CLAIMS} for a message.`,
  options: z.strictObject({
    operation: oneOf('Set', 'Get', 'GetAndRemove', 'Push', 'Pop').describe(
      '`Set`, `Get` and `GetAndRemove` go by a key, and `Push` and `Pop` use a stack. Asking for what is not there changes nothing.',
    ),
    key: text().default('').describe('The key, in Simple.'),
    filter: text()
      .optional()
      .describe(
        'Which parts of the stored message to restore, such as `body,header:order*`. A rule that starts with `-` excludes that part, and one with `--` removes it from the current message.',
      ),
    ...strategyShape,
  }),
  async create(options, context) {
    const { operation, filter } = options;
    const strategy = await strategyFor(options, context);
    if (strategy && filter !== undefined)
      throw mistake(
        'conflicting-options',
        '"claimCheck" takes "filter" or "aggregationStrategy", not both.',
        '"claimCheck" lleva "filter" o "aggregationStrategy", no ambos.',
      );
    const restore = restorer(filter ?? '');
    const keyOf = ['Push', 'Pop'].includes(operation) ? undefined : await context.simple(options.key);

    return async (exchange) => {
      const key = keyOf && toText(await valueOf(keyOf, exchange));
      const claims = Claims.of(exchange);
      if (operation === 'Set' || operation === 'Push') return claims.keep(exchange, key);
      const kept = claims.take(key, operation === 'GetAndRemove');
      if (kept) await (strategy ? merge(exchange, kept.copy(), strategy) : restore(exchange, kept));
    };
  },
});

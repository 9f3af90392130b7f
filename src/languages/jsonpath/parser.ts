// Jayway's dialect of JSONPath, which the libraries for Node either lack or run through `eval`.
//   path      = ( "$" | "@" ) { "." name | ".*" | ".." selector | "[" brackets "]" } [ "." function "(" terms ")" ]
//   brackets  = "*" | quoted names | indexes | slice | "?(" either ")"
//   either    = both { "||" both }        both = test { "&&" test }
//   test      = "!" test | "(" either ")" | term [ operator term | "=~" regex ]
// Camel pastes the result of a `${…}` into the source. Here it stands for one name or value, and is never parsed.
import { messageOf } from '../../engine/errors.js';
import { isNumber, readNumber } from '../../engine/exact-number.js';
import type { Expression } from '../../engine/exchange.js';
import { JSON_KEYWORDS, JSON_NUMBER } from '../../engine/json.js';
import { suggest } from '../../engine/suggest.js';
import { toText } from '../../engine/values.js';
import type { Fragment } from '../fragment.js';
import { javaRegex } from '../java-regex.js';
import { COMPARISONS } from './comparisons.js';
import { PATH_FUNCTIONS } from './functions.js';
import * as select from './path.js';
import type { Path, Reading, Selector, Term, Test } from './path.js';

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?/;
const OPERATOR = new RegExp(`^(${[...COMPARISONS.keys()].join('|')})`, 'i');
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

export interface PathSettings {
  /** Compiles text that holds `${…}`. Without it, such text is only text. */
  embed?: ((source: Fragment) => Expression) | undefined;
  missingLeafIsNull?: boolean;
}

class PathParser {
  private at = 0;

  constructor(
    private readonly source: Fragment,
    private readonly settings: PathSettings,
  ) {}

  whole(): Path {
    const path = this.path(this.take(/^[$@](?!\{)/) ? [] : [this.dotted()], false);
    if (this.rest.trim() !== '')
      throw this.fault('The path should end here. A condition goes in a filter, as in $[?(@.n > 1)].');
    return path;
  }

  private path(selectors: Selector[], isRelative: boolean): Path {
    let scans = false;
    for (;;) {
      if (scans && this.take(/^\.(length|size)\(\)/))
        return select.countInside(select.pathOf(selectors, isRelative));
      if (this.take(/^\.\./)) {
        scans = true;
        const isFilter = /^\[\s*\?/.test(this.rest);
        selectors.push(select.descendants(this.take(/^\[/) ? this.brackets() : this.dotted(), isFilter));
      } else if (this.take(/^\.?\[/)) selectors.push(this.brackets());
      else if (this.take(/^\./)) selectors.push(this.dotted());
      else break;
    }
    return select.pathOf(selectors, isRelative);
  }

  private dotted(): Selector {
    if (this.take(/^\*/)) return select.wildcard;
    if (/^\w+\(/.test(this.rest)) return this.call();
    const embedded = this.embedded();
    if (embedded) return this.property(({ exchange }) => toText(embedded(exchange)));
    const name = this.expect(/^[^\s.[\](),=!<>&|]+/, 'a name');
    return this.property(() => name);
  }

  private property(name: (reading: Reading) => string): Selector {
    return select.property(name, this.settings.missingLeafIsNull && this.rest === '' ? null : undefined);
  }

  private call(): Selector {
    const name = this.rest.slice(0, this.rest.indexOf('('));
    const compute = PATH_FUNCTIONS.get(name);
    if (!compute)
      throw this.fault(`JSONPath has no function "${name}". ${suggest(name, PATH_FUNCTIONS.keys())}`);
    this.at += name.length + 1;
    if (/^(length|size)$/.test(name) && this.take(/^\$(?!\{)/)) {
      const { read } = select.countInside(this.path([], false));
      this.expect(/^\s*\)/, '")"');
      return { isDefinite: true, select: (value, reading) => [read(value, reading) ?? null] };
    }
    const terms = this.listOf(() => this.term(), /^\s*\)/, '")"');
    return {
      isDefinite: true,
      select: (value, reading) => [
        compute(
          value,
          terms.map((term) => term(value, reading) ?? null),
        ),
      ],
    };
  }

  private brackets(): Selector {
    if (this.take(/^\s*\*\s*\]/)) return select.wildcard;
    if (this.take(/^\s*\?\s*\(/)) {
      const test = this.either();
      this.expect(/^\s*\)\s*\]/, 'an operator, or ")]"');
      return select.filter(test);
    }
    const range = this.take(/^\s*(-?\d+)?\s*:\s*(-?\d+)?\s*\]/);
    if (range) {
      const [from, to] = range
        .slice(0, -1)
        .split(':')
        .map((bound) => (bound.trim() ? Number(bound) : undefined));
      return select.slice(from, to);
    }
    if (!/^\s*(['"]|-?\d|\$\{)/.test(this.rest)) throw this.fault("Expected an index, a 'name', * or ?(…).");
    const isNamed = /^\s*['"]/.test(this.rest);
    const terms = this.listOf(() => this.term(), /^\s*\]/, '"]"');
    if (!isNamed) return select.positions(terms.map((term) => (reading) => indexOf(term(null, reading))));
    const names = terms.map((term) => (reading: Reading) => toText(term(null, reading)));
    return names[0] && names.length === 1
      ? this.property(names[0])
      : select.properties(names, !/^[.[]/.test(this.rest));
  }

  private either(): Test {
    const tests = [this.both()];
    while (this.take(/^\s*\|\|/)) tests.push(this.both());
    return (current, reading) => tests.some((test) => test(current, reading));
  }

  private both(): Test {
    const tests = [this.test()];
    while (this.take(/^\s*&&/)) tests.push(this.test());
    return (current, reading) => tests.every((test) => test(current, reading));
  }

  private test(): Test {
    if (this.take(/^\s*!/)) {
      const negated = this.test();
      return (current, reading) => !negated(current, reading);
    }
    if (this.take(/^\s*\(/)) {
      const inner = this.either();
      this.expect(/^\s*\)/, '")"');
      return inner;
    }
    const left = this.term();
    this.take(/^\s+/);
    if (this.take(/^=~\s*/)) return this.matching(left);
    const compare = COMPARISONS.get(this.take(OPERATOR)?.toLowerCase() ?? '');
    if (!compare) return (current, reading) => left(current, reading) !== undefined;
    const right = this.term();
    return (current, reading) => compare(left(current, reading), right(current, reading));
  }

  private matching(left: Term): Test {
    const written = this.expect(/^\/(\\.|[^/\\])*\/[imsu]*/, 'a pattern such as /abc/i');
    const end = written.lastIndexOf('/');
    const flags = written.slice(end + 1);
    let pattern: RegExp;
    try {
      pattern = javaRegex((flags && `(?${flags})`) + written.slice(1, end), 'whole');
    } catch (error) {
      throw this.source.fault(messageOf(error), this.at - written.length);
    }
    return (current, reading) => {
      const value = left(current, reading);
      return (typeof value === 'string' || isNumber(value)) && pattern.test(toText(value));
    };
  }

  private term(): Term {
    this.take(/^\s+/);
    const embedded = this.embedded();
    if (embedded) return (_, { exchange }) => unquotedValue(embedded(exchange));
    const anchor = this.take(/^[$@]/);
    if (anchor) return this.path([], anchor === '@').read;
    if (this.take(/^\[/)) {
      const items = this.listOf(() => this.term(), /^\s*\]/, '"]"');
      return (current, reading) => items.map((item) => item(current, reading));
    }
    if (/^['"]/.test(this.rest)) return this.quotation();
    const word = this.take(/^(true|false|null)\b/);
    const value = word
      ? JSON_KEYWORDS.get(word)
      : readNumber(this.expect(NUMBER, "a path, a number or 'text'"));
    return () => value;
  }

  private quotation(): Term {
    const start = this.at;
    const written = this.expect(/^('(\\.|[^'\\])*'|"(\\.|[^"\\])*")/s, 'this quotation to be closed');
    const inside = this.source.slice(start + 1, start + written.length - 1);
    const embedded = inside.hasFunction ? this.settings.embed?.(inside) : undefined;
    if (embedded) return (_, { exchange }) => toText(embedded(exchange));
    const text = inside.text.replace(/\\(u[\da-fA-F]{4}|.)/gs, (_, key: string) =>
      key.length > 1 ? String.fromCharCode(parseInt(key.slice(1), 16)) : (ESCAPES[key] ?? key),
    );
    return () => text;
  }

  private embedded(): Expression | undefined {
    if (!this.settings.embed || !this.source.startsFunction(this.at)) return undefined;
    const start = this.at;
    this.at = this.source.endOfFunction(start);
    return this.settings.embed(this.source.slice(start, this.at));
  }

  private listOf<T>(item: () => T, closer: RegExp, closerName: string): T[] {
    if (this.take(closer)) return [];
    const items = [item()];
    while (this.take(/^\s*,/)) items.push(item());
    this.expect(closer, `"," or ${closerName}`);
    return items;
  }

  private get rest(): string {
    return this.source.text.slice(this.at);
  }

  private take(pattern: RegExp): string | undefined {
    const found = pattern.exec(this.rest)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private expect(pattern: RegExp, what: string): string {
    const found = this.take(pattern);
    if (found === undefined) throw this.fault(`Expected ${what}.`);
    return found;
  }

  private fault(problem: string): Error {
    return this.source.fault(problem, this.at);
  }
}

/** Outside quotes, text that spells a number is that number, as it would be once pasted in. */
function unquotedValue(value: unknown): unknown {
  return typeof value === 'string' && JSON_NUMBER.test(value) ? readNumber(value) : value;
}

function indexOf(value: unknown): number {
  if (typeof value === 'number' && Number.isInteger(value)) return value;
  throw select.pathFailure('An index must be a whole number', 'InvalidPathException');
}

export function parsePath(source: Fragment, settings: PathSettings): Path {
  return new PathParser(source, settings).whole();
}

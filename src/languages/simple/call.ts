import type { BuildContext } from '../../engine/definitions.js';
import type { Exchange, Expression, Predicate } from '../../message/exchange.js';
import { verbatim, words } from '../../message/words.js';
import type { Fragment } from '../fragment.js';
import type { Operand } from './conditions.js';

/** The parser, as the functions see it. */
export interface Grammar {
  readonly context: BuildContext;
  template(source: Fragment): Operand;
  predicate(source: Fragment): Predicate;
  /** A number, a keyword or a quotation; undefined for anything else. */
  literal(word: Fragment): Operand | undefined;
}

/** One use of a function, at load. `rest` is all that follows its name. */
export class Call {
  constructor(
    readonly name: string,
    readonly rest: Fragment,
    readonly grammar: Grammar,
  ) {}

  /** The arguments in parentheses, and what follows them. With none required, the parentheses are optional. */
  argumentsAndTail(min: number, max: number): [Fragment[], Fragment] {
    const end = this.rest.text.startsWith('(') ? this.rest.endOfUnit(0) : 0;
    if (end === 1) throw this.rest.fault(words('This "(" is never closed.', 'Este "(" nunca se cierra.'));
    const found = end === 0 ? [] : this.rest.slice(1, end - 1).split(/,/y);
    if (found.length >= min && found.length <= max) return [found, this.rest.slice(end)];
    const range =
      max === Infinity
        ? words(`${min} or more`, `${min} o más`)
        : words(`${min} to ${max}`, `de ${min} a ${max}`);
    const count = min === max ? verbatim(`${min}`) : range;
    throw this.rest.fault(
      words(
        `${this.name}() takes ${count.en} argument${max === 1 ? '' : 's'}, not ${found.length}.`,
        `${this.name}() lleva ${count.es} argumento${max === 1 ? '' : 's'}, no ${found.length}.`,
      ),
    );
  }

  arguments(min: number, max: number): Fragment[] {
    const [found, tail] = this.argumentsAndTail(min, max);
    if (!tail.isEmpty)
      throw tail.fault(
        words(`Nothing may follow ${this.name} here.`, `Aquí no puede ir nada después de ${this.name}.`),
      );
    return found;
  }

  /** An argument's value. One that was left out, or is a chain's `$param`, stands for the body. */
  value(argument: Fragment | undefined): Operand {
    const isBody = argument === undefined || argument.text === '$param';
    return isBody ? (exchange) => exchange.body : this.grammar.template(argument.unquoted());
  }

  /** An argument that is needed at load, such as a class name. */
  word(argument: Fragment | undefined, fallback = ''): string {
    if (argument?.hasFunction)
      throw argument.fault(
        words(
          `${this.name} needs plain text here, not a function.`,
          `Aquí ${this.name} necesita texto simple, no una función.`,
        ),
      );
    return argument?.unquoted().text ?? fallback;
  }

  /** What follows the colon in `name:…`. */
  afterColon(example: string): Fragment {
    if (/^:./s.test(this.rest.text)) return this.rest.slice(1);
    throw this.rest.fault(words(`Write this as in \${${example}}.`, `Escríbelo como en \${${example}}.`));
  }
}

/** Compiles one call. What it throws is a fault at the call's position. */
export type SimpleFunction = (call: Call) => Expression;
export type FunctionTable = Record<string, SimpleFunction>;

/** A function of the exchange alone. */
export function nullary(read: (exchange: Exchange) => unknown): SimpleFunction {
  return (call) => {
    call.arguments(0, 0);
    return read;
  };
}

/** A function of its arguments' values. */
export function ofValues(min: number, max: number, compute: (values: unknown[]) => unknown): SimpleFunction {
  return (call) => {
    const values = call.arguments(min, max).map((argument) => call.value(argument));
    return (exchange) => compute(values.map((value) => value(exchange)));
  };
}

/** A function of one value, which is the body unless an argument gives it. */
export function unary(compute: (value: unknown) => unknown): SimpleFunction {
  return (call) => {
    const value = call.value(call.arguments(0, 1)[0]);
    return (exchange) => compute(value(exchange));
  };
}

/**
 * Defines a function whose first operand defaults to the body. With `explicitFrom` arguments or more, the first
 * argument is that operand.
 */
export function ofSubject(
  min: number,
  max: number,
  compute: (...values: unknown[]) => unknown,
  explicitFrom = 2,
): SimpleFunction {
  return (call) => {
    const written = call.arguments(min, max);
    const all = written.length < explicitFrom ? [undefined, ...written] : written;
    const values = all.map((argument) => call.value(argument));
    return (exchange) => compute(...values.map((value) => value(exchange)));
  };
}

/**
 * The arguments of `jq()` and `xpath()`: a source such as `header:x`, the program, and a Java class. All within the
 * parentheses is the program, commas too, but for the source before it and the class after it.
 */
export const PROGRAM_ARGUMENTS =
  /^\((?:((?:header|property|exchangeProperty|variable):[^,]+),)?(.+?)(?:,\s*((?:java\.\w+\.)?[A-Z]\w+|int|long|boolean))?\)$/s;

// The predicate grammar. Its words are separated by white space:
//   condition  = comparison { ("&&" | "||") comparison }     equal in rank, folded from the left
//   comparison = operand [ operator operand ]                 either may start a chain with "~>"
import { messageOf } from '../../engine/errors.js';
import type { Expression, Predicate } from '../../engine/exchange.js';
import { suggest } from '../../engine/suggest.js';
import { isTruthy } from '../../engine/truth.js';
import type { Fragment } from '../fragment.js';
import { chained } from './chain.js';
import { OPERATORS, SPELLED_OUT, type Operator } from './operators.js';

/** `fixed` when it needs no exchange, so that its value is known at load. */
export type Operand = Expression & { fixed?: { value: unknown } };

export function fixed(value: unknown): Operand {
  return Object.assign(() => value, { fixed: { value } });
}

class ConditionParser {
  private readonly words: Fragment[];

  constructor(
    private readonly source: Fragment,
    private readonly operandOf: (word: Fragment) => Operand,
  ) {
    this.words = source.split(/\s/y);
  }

  condition(): Predicate {
    let condition = this.comparison();
    for (let joint = this.words.shift(); joint; joint = this.words.shift()) {
      if (!isJoint(joint)) throw joint.fault(`Expected && or || before "${joint.text}".`);
      const [left, right] = [condition, this.comparison()];
      condition =
        joint.text === '&&'
          ? (exchange) => left(exchange) && right(exchange)
          : (exchange) => left(exchange) || right(exchange);
    }
    return condition;
  }

  private comparison(): Predicate {
    const left = this.chain(this.word());
    if (this.words[0] === undefined || isJoint(this.words[0])) return (exchange) => isTruthy(left(exchange));
    const operator = this.operator();
    const word = this.word();
    const right = this.chain(word);
    if (!right.fixed) return (exchange) => operator(right(exchange))(left(exchange));
    try {
      const test = operator(right.fixed.value);
      return (exchange) => test(left(exchange));
    } catch (error) {
      throw word.fault(messageOf(error));
    }
  }

  private chain(first: Fragment): Operand {
    let value = this.operandOf(first);
    while (/^\??~>$/.test(this.words[0]?.text ?? ''))
      value = chained(value, this.word().text, this.operandOf(this.word()));
    return value;
  }

  private operator(): Operator {
    const word = this.word();
    const spelledOut = SPELLED_OUT.get(`${word.text} ${this.words[0]?.text ?? ''}`);
    if (spelledOut) this.words.shift();
    const operator = OPERATORS.get(spelledOut ?? word.text);
    if (operator) return operator;
    const advice = word.text === '=' ? 'Did you mean "=="?' : suggest(word.text, OPERATORS.keys());
    throw word.fault(`"${word.text}" is not an operator. ${advice}`);
  }

  private word(): Fragment {
    const word = this.words.shift();
    if (!word) throw this.source.fault('A value is missing at the end.', this.source.text.length);
    if (word.text.startsWith('('))
      throw word.fault('Simple has no parentheses: && and || apply from left to right.');
    return word;
  }
}

function isJoint(word: Fragment): boolean {
  return word.text === '&&' || word.text === '||';
}

export function parseCondition(source: Fragment, operandOf: (word: Fragment) => Operand): Predicate {
  return new ConditionParser(source, operandOf).condition();
}

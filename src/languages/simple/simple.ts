import { z } from 'zod';
import { defineLanguage } from '../../engine/definitions.js';
import type { Expression } from '../../engine/exchange.js';
import { flag } from '../../engine/options.js';
import { languageShape, sourceOf, typed } from '../common.js';
import { Fragment } from '../fragment.js';
import { SimpleParser } from './parser.js';

function trimmed(expression: Expression): Expression {
  return (exchange) => {
    const value = expression(exchange);
    return typeof value === 'string' ? value.trim() : value;
  };
}

export const simple = defineLanguage({
  name: 'simple',
  description: "Text with functions in `${…}`, or a condition such as `${header.kind} == 'order'`.",
  options: z.strictObject({
    ...languageShape,
    trimResult: flag()
      .default(false)
      .describe('Whether to drop the white space around a result that is text.'),
  }),

  async expression(options, context) {
    const source = new Fragment(await sourceOf(options, context));
    const parser = new SimpleParser(context);
    // Camel reads the source as a condition when a boolean is asked for.
    if (/^(java\.lang\.)?boolean$/i.test(options.resultType ?? '')) return parser.predicate(source);
    const template = parser.template(source);
    return typed(options.trimResult ? trimmed(template) : template, options.resultType);
  },

  async predicate(options, context) {
    return new SimpleParser(context).predicate(new Fragment(await sourceOf(options, context)));
  },
});

import { z } from 'zod';
import { defineStep, type BuildContext, type StepDefinition } from '../definitions.js';
import type { Exchange, Processor } from '../exchange.js';
import { annotationShape, holdsSimple, text, withExpression } from '../options.js';
import { toText, type ValueMap } from '../values.js';
import { variable } from '../variables.js';

type Write = (exchange: Exchange, value: unknown) => void;
type Store = (name: string, context: BuildContext) => Write;

const header: Store = (name) => (exchange, value) => {
  exchange.headers.set(name, value);
};

const property: Store = (name) => (exchange, value) => {
  if (value === null) exchange.properties.delete(name);
  else exchange.properties.set(name, value);
};

const namedVariable: Store = (name, context) => {
  const target = variable(name, context);
  return (exchange, value) => {
    target.set(exchange, value);
  };
};

const nameShape = {
  name: text().min(1, 'must not be empty').describe('The name, which may hold Simple expressions.'),
};

async function assignment(
  store: Store,
  { name, expression }: { name: string; expression: ValueMap },
  context: BuildContext,
): Promise<(exchange: Exchange) => void> {
  const value = await context.expression(expression);
  if (!holdsSimple(name)) {
    const write = store(name, context);
    return (exchange) => {
      write(exchange, value(exchange));
    };
  }
  const nameOf = await context.simple(name);
  return (exchange) => {
    store(toText(nameOf(exchange)), context)(exchange, value(exchange));
  };
}

function defineSetter(name: string, description: string, store: Store): StepDefinition {
  return defineStep({
    name,
    description,
    options: withExpression(nameShape),
    create: (options, context) => assignment(store, options, context),
  });
}

const assignments = z.array(withExpression({ ...annotationShape, ...nameShape }));

async function inOrder(
  store: Store,
  list: z.output<typeof assignments>,
  context: BuildContext,
): Promise<Processor> {
  const enabled = list.filter(({ disabled }) => !disabled);
  const all = await Promise.all(enabled.map((each) => assignment(store, each, context)));
  return (exchange) => {
    for (const assign of all) assign(exchange);
  };
}

export const setHeader = defineSetter('setHeader', "Sets a header to an expression's value.", header);
export const setProperty = defineSetter(
  'setProperty',
  'Sets a property of the exchange; null removes it.',
  property,
);
export const setVariable = defineSetter('setVariable', 'Sets a variable; null removes it.', namedVariable);

export const setHeaders = defineStep({
  name: 'setHeaders',
  description: 'Sets several headers in order, so that each may read those before it.',
  options: z.strictObject({ headers: assignments.describe('Names, each with its expression.') }),
  create: ({ headers }, context) => inOrder(header, headers, context),
});

export const setVariables = defineStep({
  name: 'setVariables',
  description: 'Sets several variables in order, so that each may read those before it.',
  options: z.strictObject({ variables: assignments.describe('Names, each with its expression.') }),
  create: ({ variables }, context) => inOrder(namedVariable, variables, context),
});

import { noEffectSince, text } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import { DECIMAL_TEXT } from '../../message/convert.js';
import { readNumber } from '../../message/exact-number.js';
import type { Exchange, Expression, Processor } from '../../message/exchange.js';
import { JSON_KEYWORDS } from '../../message/json.js';
import { toText } from '../../message/values.js';
import type { BuildContext } from '../definitions.js';
import { isPending } from '../runtime/pipeline.js';
import { haltDryRun, onlyMethodName, requireMethod } from './methods.js';

export const methodShape = {
  method: text()
    .optional()
    .describe(
      "The method to call, which is needed if the bean has several. It receives the body and the exchange, unless you list its arguments, as in `name(${header.x}, 'text', 5)`.",
    ),
  scope: text()
    .optional()
    .describe(noEffectSince('there is one instance of each bean.', 'hay una sola instancia de cada bean.')),
};

export const beanShape = {
  ref: text().optional().describe('The name of the bean, such as a Nest provider.'),
  beanType: text()
    .optional()
    .describe('One of the Java helpers that Kamelets use. Any other class cannot run here: use `ref`.'),
  ...methodShape,
};

const JAVA_CLASS = /^([a-z]\w*\.){2,}[A-Z]\w*$/;

interface BeanAddress {
  beanType?: string | undefined;
  ref?: string | undefined;
  method?: string | undefined;
}

/** Splits at the commas outside quotes and brackets. */
function splitArguments(list: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  let depth = 0;
  for (const { 0: token, index } of list.matchAll(/'[^']*'|"[^"]*"|[(){},]/g)) {
    if (token === '(' || token === '{') depth++;
    else if (token === ')' || token === '}') depth--;
    else if (token === ',' && depth === 0) {
      pieces.push(list.slice(start, index));
      start = index + 1;
    }
  }
  return list.trim() === '' ? [] : [...pieces, list.slice(start)].map((piece) => piece.trim());
}

async function compileArgument(source: string, position: number, context: BuildContext): Promise<Expression> {
  if (source === '*') return (exchange) => (position === 0 ? exchange.body : exchange);
  if (source === '${exchange}') return (exchange) => exchange;
  const literal = DECIMAL_TEXT.test(source) ? readNumber(source) : JSON_KEYWORDS.get(source);
  if (literal !== undefined) return () => literal;
  const quoted = /^(['"])(.*)\1$/s.exec(source)?.[2];
  if (quoted === undefined) return context.simple(source);
  if (!quoted.includes('${')) return () => quoted;
  const value = await context.expression({ simple: { expression: quoted, trim: 'false' } });
  return (exchange) => toText(value(exchange));
}

/**
 * Binds the method at load, from the route file alone. A message cannot choose another, not even with
 * `CamelBeanMethodName`.
 */
export async function compileCall(
  address: BeanAddress,
  context: BuildContext,
): Promise<(exchange: Exchange) => unknown> {
  const ref = address.beanType ?? address.ref;
  if (!ref) throw mistake('missing-option', 'Name the bean in "ref".', 'Indica el nombre del bean en "ref".');
  const [, reference = ref, inline] = /^(.+?)(?:\?method=|::)(.+)$/s.exec(ref) ?? [];
  const bean = await context.bean<object>(reference).catch((error: unknown) => {
    if (address.beanType === undefined && !JAVA_CLASS.test(reference)) throw error;
    throw mistake(
      'unsupported',
      `Unsupported bean "${reference}": it is a Java class, which cannot run here. Give a TypeScript bean's name in "ref".`,
      `No se admite el bean "${reference}": es una clase de Java, que no puede correr aquí. Indica el nombre de un bean de TypeScript en "ref".`,
    );
  });
  const written = address.method ?? inline ?? onlyMethodName(bean, reference);
  const [, name, list] = /^([\p{L}\d_$]+)\s*(?:\((.*)\))?$/su.exec(written.trim()) ?? [];
  if (name === undefined) {
    throw mistake(
      'invalid-option',
      '"method" must be a fixed name, with any arguments in brackets: total(${header.x}).',
      '"method" debe ser un nombre fijo, con sus argumentos entre paréntesis: total(${header.x}).',
    );
  }
  const method = requireMethod(bean, reference, name);
  const values = await Promise.all(
    splitArguments(list ?? '').map((each, at) => compileArgument(each, at, context)),
  );
  return (exchange) => {
    haltDryRun(exchange, bean, reference);
    return list === undefined
      ? method(exchange.body, exchange)
      : method(...values.map((value) => value(exchange)));
  };
}

/** The method's result becomes the body, unless it is undefined (like Java's `void`) or the exchange itself. */
export async function beanProcessor(address: BeanAddress, context: BuildContext): Promise<Processor> {
  const call = await compileCall(address, context);
  const take = (exchange: Exchange, result: unknown): void => {
    if (result !== undefined && result !== exchange) exchange.body = result;
  };
  return (exchange) => {
    const result = call(exchange);
    if (isPending(result)) {
      return result.then((value: unknown) => {
        take(exchange, value);
      });
    }
    take(exchange, result);
    return undefined;
  };
}

/** For options that name a bean with `process(exchange)`. */
export async function processorBean(reference: string, context: BuildContext): Promise<Processor> {
  const bean = await context.bean<object>(reference);
  const process = requireMethod(bean, reference, 'process');
  return (exchange) => {
    haltDryRun(exchange, bean, reference);
    const result = process(exchange);
    return isPending(result) ? result : undefined;
  };
}

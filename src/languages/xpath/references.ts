// What Camel's variables and functions in an XPath stand for.
import type { BuildContext } from '../../engine/definitions.js';
import { mistake } from '../../message/coded.js';
import type { Expression } from '../../message/exchange.js';
import { prefixOf, withoutPrefix } from '../../xml/markup.js';
import { LOOKUPS } from '../lookups.js';
import type { Reference } from './syntax.js';

const CAMEL = 'http://camel.apache.org/xml/';
/** The prefixes that need no declaration. A route's own come first, as `env` often does for SOAP. */
const USUAL_PREFIXES = new Map([
  ['in', `${CAMEL}in/`],
  ['function', `${CAMEL}function/`],
  ['env', `${CAMEL}variables/environment-variables`],
]);

export interface ReferenceScope {
  context: BuildContext;
  namespaces: ReadonlyMap<string, string>;
  simple(source: string): Expression;
}

function variableIn(
  namespace: string | undefined,
  name: string,
  context: BuildContext,
): Expression | undefined {
  const [header, property] = [LOOKUPS.header(name), LOOKUPS.exchangeProperty(name)];
  switch (namespace) {
    case '':
      // A header's look-up falls back on the property of that name.
      return (exchange) => header(exchange) ?? exchange.variables.get(name);
    case `${CAMEL}in/`:
      return (exchange) => header(exchange) ?? (name === 'body' ? exchange.body : null);
    case `${CAMEL}variables/exchange-property`:
      return property;
    case `${CAMEL}variables/environment-variables`:
      return () => context.environment[name];
    default:
      return undefined;
  }
}

function constantProperty(name: string, context: BuildContext): Expression {
  const value = context.property(name);
  if (value !== undefined) return () => value;
  throw mistake(
    'missing-setting',
    `The property "${name}" is not set.`,
    `La propiedad "${name}" no tiene valor.`,
  );
}

function functionNamed(
  name: string,
  argument: string | undefined,
  scope: ReferenceScope,
): Expression | undefined {
  if (argument === undefined) return name === `${CAMEL}in/body` ? (exchange) => exchange.body : undefined;
  if (name === `${CAMEL}in/header`) return LOOKUPS.header(argument);
  if (name === `${CAMEL}function/simple`) return scope.simple(argument);
  return name === `${CAMEL}function/properties` ? constantProperty(argument, scope.context) : undefined;
}

/** As in Camel, a variable with no value is the empty text, and a function's null is an empty set of nodes. */
export function compileReference({ name, isCall, argument }: Reference, scope: ReferenceScope): Expression {
  const [prefix, local] = [prefixOf(name), withoutPrefix(name)];
  const namespace = prefix === '' ? '' : (scope.namespaces.get(prefix) ?? USUAL_PREFIXES.get(prefix));
  const read = isCall
    ? functionNamed(`${namespace}${local}`, argument, scope)
    : variableIn(namespace, local, scope.context);
  if (read) return isCall ? read : (exchange) => read(exchange) ?? '';
  const written = isCall ? `${name}()` : `$${name}`;
  const known =
    "$name, $in:name, $env:NAME, in:header('name'), in:body(), function:simple('…'), function:properties('key')";
  throw mistake(
    'unknown-function',
    `${written} is not known in an XPath. Use one of: ${known}.`,
    `No se conoce ${written} en un XPath. Usa uno de: ${known}.`,
  );
}

import { asError, blamedIn, illegalArgument, messageOf, RouteError } from '../../engine/errors.js';
import type { Expression } from '../../engine/exchange.js';
import { copyJson, peekJson } from '../../engine/json.js';
import type { Fragment } from '../fragment.js';
import { parsePath, type PathSettings } from './parser.js';
import { pathFailure } from './path.js';

interface QuerySettings extends PathSettings {
  /** Whether a path that is not there gives null, or an empty list, in place of an error. */
  lenient?: boolean;
  /** Whether a path to one value gives a list too. */
  alwaysList?: boolean;
  requiresProperties?: boolean;
}

function rethrownAs(javaClass: string, cause: unknown): RouteError {
  return new RouteError(javaClass, messageOf(cause), { cause, blame: blamedIn(asError(cause))?.blame });
}

function documentOf(input: unknown): unknown {
  try {
    if (input === null) throw illegalArgument('The body is not JSON: there is none', { blame: 'malformed' });
    return peekJson(input);
  } catch (cause) {
    throw rethrownAs('com.jayway.jsonpath.InvalidJsonException', cause);
  }
}

/** A path applied to what `input` gives, be it JSON text or already parsed. */
export function query(source: Fragment, input: Expression, settings: QuerySettings): Expression {
  const { read, isDefinite } = parsePath(source, settings);
  return (exchange) => {
    try {
      const root = documentOf(input(exchange));
      const found = read(root, { root, exchange, requiresProperties: settings.requiresProperties });
      if (found !== undefined) return copyJson(settings.alwaysList && isDefinite ? [found] : found);
      if (settings.lenient) return isDefinite && !settings.alwaysList ? null : [];
      throw pathFailure(`The JSON has nothing at ${source.text}`, 'PathNotFoundException');
    } catch (cause) {
      throw rethrownAs('org.apache.camel.ExpressionEvaluationException', cause);
    }
  };
}

import { mistake } from '../../../message/coded.js';
import type { Expression } from '../../../message/exchange.js';
import { toText } from '../../../message/values.js';
import { escapeXml } from '../../../xml/escape.js';
import { Fragment } from '../../fragment.js';
import { inputOf } from '../../lookups.js';
import { compileQuery, resultOf } from '../../xpath/query.js';
import { PROGRAM_ARGUMENTS, unary, type Call, type FunctionTable } from '../call.js';

function xpath({ rest, grammar }: Call): Expression {
  const [, source, path, type] = PROGRAM_ARGUMENTS.exec(rest.text) ?? [];
  if (path === undefined || rest.hasFunction)
    throw mistake(
      'invalid-expression',
      'Write this as in ${xpath(/order/@id)} or ${xpath(header:x,//line[@sku = $sku])}. An XPath is never built from data.',
      'Escríbelo como en ${xpath(/orden/@id)} o ${xpath(header:x,//linea[@sku = $sku])}. Un XPath nunca se arma con datos.',
    );
  const { context } = grammar;
  const query = compileQuery(
    path.trim().replace(/^(['"])((?:(?!\1).)*)\1$/s, '$2'),
    inputOf(source, context),
    {
      context,
      namespaces: new Map(),
      simple: (written) => grammar.template(new Fragment(written)),
    },
  );
  return resultOf(query, type);
}

export const xmlFunctions: FunctionTable = {
  xpath,
  xmlEscape: unary((value) => escapeXml(toText(value))),
};

import { converterTo } from '../../../engine/convert.js';
import { jsonTextOf } from '../../../engine/json.js';
import { query } from '../../jsonpath/query.js';
import { inputOf } from '../../lookups.js';
import { unary, type FunctionTable } from '../call.js';

const SOURCE = /^(header|property|exchangeProperty|variable):/;

export const jsonFunctions: FunctionTable = {
  toJson: unary((value) => (value === null ? null : jsonTextOf(value))),

  /** `jsonpath(path)`, with an optional `header:x` before the path and a Java class after it. */
  jsonpath(call) {
    const written = call.arguments(1, 3);
    const source = SOURCE.test(written[0]?.text ?? '') ? call.word(written.shift()) : undefined;
    const [path, type, extra] = written;
    if (!path || extra)
      throw new Error('Write this as in ${jsonpath($.name)} or ${jsonpath(header:x,$.name)}.');
    const { grammar } = call;
    const read = query(path.unquoted(), inputOf(source, grammar.context), {
      embed: (part) => grammar.template(part),
    });
    const convert = converterTo(call.word(type, 'java.lang.Object'));
    return (exchange) => convert(read(exchange));
  },
};

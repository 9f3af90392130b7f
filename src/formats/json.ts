import { z } from 'zod';
import { converterTo } from '../engine/convert.js';
import { defineFormat } from '../engine/definitions.js';
import { RouteError } from '../engine/errors.js';
import { checkDepth, jsonValueOf, prettyJson, stringifyJson } from '../engine/json.js';
import { flag, oneOf, text } from '../engine/options.js';

/** Checks the parsed body against the class that the route expects. */
function expecting(javaClass: string | undefined): (value: unknown) => unknown {
  if (javaClass === undefined || javaClass.endsWith('.JsonNode')) return (value) => value;
  const convert = converterTo(javaClass);
  return (value) => {
    try {
      return convert(value);
    } catch (cause) {
      const mismatch = 'com.fasterxml.jackson.databind.exc.MismatchedInputException';
      throw new RouteError(mismatch, `The JSON is not a ${javaClass}`, { cause, blame: 'invalid' });
    }
  };
}

export const json = defineFormat({
  name: 'json',
  description: 'JSON text to and from maps and lists, keeping every digit of every number.',
  options: z.strictObject({
    library: oneOf('Jackson', 'Gson', 'Fastjson', 'Jsonb')
      .optional()
      .describe('No effect: all behave as Jackson.'),
    prettyPrint: flag().default(false).describe('Whether to write indented lines.'),
    contentTypeHeader: flag().default(true).describe('Whether marshalling sets `Content-Type`.'),
    unmarshalType: text().optional().describe('What the JSON must be, such as `java.util.Map`.'),
    useList: flag().default(false).describe('Whether the JSON must be a list, of `unmarshalType` if given.'),
  }),

  create({ prettyPrint, contentTypeHeader, unmarshalType, useList }) {
    const [asItem, asList] = [expecting(unmarshalType), expecting('java.util.List')];
    return {
      marshal(exchange) {
        if (prettyPrint) checkDepth(exchange.body);
        exchange.body = prettyPrint ? prettyJson(exchange.body) : stringifyJson(exchange.body);
        if (contentTypeHeader) exchange.headers.set('Content-Type', 'application/json');
      },
      unmarshal(exchange) {
        if (exchange.body === null) {
          const javaClass = 'org.apache.camel.NoTypeConversionAvailableException';
          throw new RouteError(javaClass, 'The body is not JSON: there is none', { blame: 'malformed' });
        }
        const value = jsonValueOf(exchange.body);
        exchange.body = useList ? ((asList(value) as unknown[] | null)?.map(asItem) ?? null) : asItem(value);
      },
    };
  },
});

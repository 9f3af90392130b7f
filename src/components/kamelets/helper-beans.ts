// The small Java classes that Apache's Kamelets declare as beans, under the same names and with the same properties.
import { z } from 'zod';
import { valueOf } from '../../budget/bounded.js';
import { defineBean, type BeanDefinition } from '../../engine/definitions.js';
import { dataTypeConversion } from '../../engine/steps/transform-data-type.js';
import { flag, holdsSimple, integer, text } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import type { Exchange, Processor } from '../../message/exchange.js';
import { asJsonNode } from '../../message/json.js';
import { entryOf, isMap, toText } from '../../message/values.js';
import { inserting, jsonBody, keeping, objectBody } from './fields.js';

const TRANSFORMS = 'org.apache.camel.component.kafka.transform.';

/** These change only the message, so a dry run may call them. */
function helper(process: (exchange: Exchange) => unknown): {
  process: typeof process;
  reachesOutside: false;
} {
  return { process, reachesOutside: false };
}

const field = text().describe('The name of a field at the top of the body.');

const insertField = defineBean({
  name: `${TRANSFORMS}InsertField`,
  description: 'For `process`: sets a field of a JSON object, or adds an item to a JSON list.',
  options: z.strictObject({ field, value: text().describe('The text to put there. It may hold Simple.') }),
  async create({ field, value }, context) {
    const expression = holdsSimple(value) ? await context.simple(value) : (): string => value;
    return helper(async (exchange) => {
      const inserted = await valueOf(expression, exchange);
      exchange.body = inserting(exchange, field, inserted === null ? null : toText(inserted));
    });
  },
});

const dropField = defineBean({
  name: `${TRANSFORMS}DropField`,
  description: 'For `process`: removes a field of a JSON object.',
  options: z.strictObject({ field }),
  create: ({ field }) =>
    helper((exchange) => {
      const body = jsonBody(exchange);
      exchange.body = asJsonNode(isMap(body) ? keeping(body, (name) => name !== field) : body);
    }),
});

const extractField = defineBean({
  name: `${TRANSFORMS}ExtractField`,
  description: 'For `process`: puts a field of a JSON object in the body or in a header.',
  options: z.strictObject({
    field,
    headerOutput: flag()
      .default(false)
      .describe("Whether the field's value goes to a header instead of the body."),
    headerOutputName: text()
      .default('none')
      .describe('With `headerOutput`, the name of the header. `none` means `CamelKameletsExtractFieldName`.'),
    strictHeaderCheck: flag()
      .default(false)
      .describe(
        'With `headerOutput`, whether a header that is already set is kept. The value then goes to the body.',
      ),
    trimField: flag()
      .default(false)
      .describe('Sets the property `trimField`, by which a Kamelet leaves text unquoted.'),
  }),
  create({ field, headerOutput, headerOutputName, strictHeaderCheck, trimField }) {
    const header = /^(none)?$/i.test(headerOutputName) ? 'CamelKameletsExtractFieldName' : headerOutputName;
    return helper((exchange) => {
      const value = entryOf(objectBody(exchange), field) ?? null;
      if (headerOutput && !(strictHeaderCheck && exchange.headers.has(header)))
        exchange.headers.set(header, value);
      else exchange.body = value;
      exchange.properties.set('trimField', String(trimField));
    });
  },
});

const headerDeserializer = defineBean({
  name: 'org.apache.camel.component.kafka.KafkaHeaderDeserializer',
  description: "For `process`: turns a record's headers into text.",
  options: z.strictObject({
    enabled: flag()
      .default(false)
      .describe('Whether to convert the headers. If false, the bean does nothing.'),
  }),
  create: ({ enabled }) =>
    helper(({ headers }) => {
      for (const [name, value] of enabled ? [...headers] : []) {
        if (value !== null && !/^(CamelKafkaHeaders|kafka\.HEADERS)$/.test(name))
          headers.set(name, toText(value));
      }
    }),
});

const dataTypeProcessor = defineBean({
  name: 'org.apache.camel.processor.transformer.DelegatingDataTypeProcessor',
  description:
    'For `process`, in a Kamelet: does as `transformDataType`, with its properties `scheme` and `format`.',
  options: z.strictObject({}),
  // Camel's looks the type up for each message. Here one that does not exist stops the load.
  create(_options, context) {
    const [scheme, format] = [context.property('scheme'), context.property('format')];
    if (format === undefined)
      throw mistake(
        'misplaced',
        'This bean works only in a Kamelet with the property "format". Use the step "transformDataType".',
        'Este bean solo funciona en un Kamelet con la propiedad "format". Usa el paso "transformDataType".',
      );
    const convert: Processor = dataTypeConversion(scheme ? `${scheme}:${format}` : format);
    return helper(convert);
  },
});

class Counter {
  constructor(private value: number) {}

  get(): number {
    return this.value;
  }
  getAndIncrement(): number {
    return this.value++;
  }
  incrementAndGet(): number {
    return ++this.value;
  }
}

const counters = ['AtomicInteger', 'AtomicLong'].map((name) =>
  defineBean({
    name: `java.util.concurrent.atomic.${name}`,
    description: 'A counter in memory, with the methods `get`, `getAndIncrement` and `incrementAndGet`.',
    options: z.strictObject({
      initialValue: integer()
        .default(0)
        .describe("The counter's first value. It starts again from this each time that the routes load."),
    }),
    create: ({ initialValue }) => new Counter(initialValue),
  }),
);

export const helperBeans: BeanDefinition[] = [
  insertField,
  dropField,
  extractField,
  headerDeserializer,
  dataTypeProcessor,
  ...counters,
];

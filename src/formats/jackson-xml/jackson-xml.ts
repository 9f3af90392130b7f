import { z } from 'zod';
import { defineFormat } from '../../engine/definitions.js';
import { flag, noEffect, noEffectSince, oneOf, text, textList } from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import { blamedIn, asError, messageOf, RouteError } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import { asJsonNode } from '../../message/json.js';
import { isLargeText, type LargeText } from '../../message/text-stream.js';
import { words } from '../../message/words.js';
import { MAX_XML_LENGTH, xmlTextOf, xmlTextsOf, xmlTooLong } from '../../message/xml-text.js';
import { isXmlName } from '../../xml/escape.js';
import { refusalAs } from '../../xml/rules.js';
import { loadSax, type XmlReader } from '../../xml/sax.js';
import { MapBuilder } from './reader.js';
import { writeXml } from './writer.js';

const NOT_XML = 'com.fasterxml.jackson.core.JsonParseException';
/** A longer document is read in pieces, between which other work runs. */
const MAX_READ_AT_ONCE = 128 * 1024;
const NO_CLASSES = noEffectSince('there are no Java classes.', 'no hay clases de Java.');

async function readInPieces(source: LargeText, reader: XmlReader, { signal }: Exchange): Promise<void> {
  let length = 0;
  for await (const piece of xmlTextsOf(source)) {
    signal?.throwIfAborted();
    length += piece.length;
    if (length > MAX_XML_LENGTH) throw xmlTooLong();
    reader.write(piece);
  }
  reader.close();
}

export const jacksonXml = defineFormat({
  name: 'jacksonXml',
  description:
    'XML to and from maps and lists. Attributes and children become keys, a repeated element becomes a list, and every value is read as text. It needs the package saxes.',
  options: z.strictObject({
    rootName: text()
      .refine(isXmlName, phrase('must be a name that XML allows', 'debe ser un nombre que XML admita'))
      .optional()
      .describe('The root element to write. Without it, a map is `LinkedHashMap` and a list is `ArrayList`.'),
    listElements: textList()
      .default([])
      .describe('The names of the elements that are read as a list even when there is only one.'),
    attributePrefix: text()
      .default('')
      .describe(
        'What the keys of attributes start with, such as `@`. Without it, every key is written as an element.',
      ),
    prettyPrint: flag().default(false).describe('Whether to write indented lines.'),
    include: oneOf('ALWAYS', 'NON_NULL', 'NON_EMPTY')
      .default('ALWAYS')
      .describe('Which entries of a map are written.'),
    contentTypeHeader: flag().default(true).describe('Whether marshalling sets `Content-Type`.'),
    useList: flag().default(false).describe("Whether to read the root's children as a list."),
    collectionType: oneOf('java.util.List', 'java.util.ArrayList', 'java.util.LinkedList')
      .optional()
      .describe('The same as `useList`.'),
    unmarshalType: text()
      .regex(
        /^(java\.util\.(|Hash|LinkedHash)Map|java\.lang\.Object|com\.fasterxml\..*\.(Json|Object)Node)$/,
        phrase(
          'must be java.util.Map or JsonNode, since there are no Java classes. Leave it out to get a map',
          'debe ser java.util.Map o JsonNode, pues no hay clases de Java. Omítelo para obtener un mapa',
        ),
      )
      .optional()
      .describe(
        "The type to read into: `java.util.Map`, or Jackson's `JsonNode` for a value that gives JSON when it is converted to text.",
      ),
    enableJaxbAnnotationModule: flag().optional().describe(NO_CLASSES).meta({ alreadySo: 'false' }),
    allowUnmarshallType: flag().optional().describe(NO_CLASSES).meta({ alreadySo: 'false' }),
    timezone: text()
      .optional()
      .describe(
        noEffectSince(
          'a date is written as its milliseconds.',
          'una fecha se escribe como sus milisegundos.',
        ),
      ),
    maxStringLength: text()
      .optional()
      .describe(
        noEffectSince('only the whole document has a limit.', 'solo el documento entero tiene límite.'),
      ),
    disableFeatures: text()
      .regex(
        /^FAIL_ON_\w+(\s*,\s*FAIL_ON_\w+)*$/,
        phrase(
          'can name only FAIL_ON_ features. Shape the data with jq or JSONata',
          'solo puede nombrar opciones FAIL_ON_. Da forma a los datos con jq o JSONata',
        ),
      )
      .optional()
      .describe(NO_CLASSES),
    allowJmsType: noEffect().meta({ alreadySo: 'false' }),
  }),

  async create(options) {
    const read = await loadSax(words('The format "jacksonXml"', 'El formato "jacksonXml"'));
    const reading = {
      attributePrefix: options.attributePrefix,
      listElements: new Set(options.listElements),
      useList: options.useList || options.collectionType !== undefined,
    };
    const isTree = options.unmarshalType?.endsWith('Node');

    return {
      marshal(exchange) {
        const { body } = exchange;
        try {
          exchange.body = writeXml(body, options);
        } catch (cause) {
          const { blame, impersonal } = blamedIn(asError(cause)) ?? {};
          const javaClass = 'com.fasterxml.jackson.databind.JsonMappingException';
          throw new RouteError(javaClass, messageOf(cause), { cause, blame, impersonal });
        }
        if (options.contentTypeHeader) exchange.headers.set('Content-Type', 'application/xml');
      },
      async unmarshal(exchange) {
        const { content } = exchange;
        if (content === null) {
          const javaClass = 'org.apache.camel.NoTypeConversionAvailableException';
          throw new RouteError(javaClass, 'The body is not XML: there is none', { blame: 'malformed' });
        }
        const builder = new MapBuilder(reading);
        try {
          if (isLargeText(content, MAX_READ_AT_ONCE)) await readInPieces(content, read(builder), exchange);
          else read(builder).write(xmlTextOf(exchange.body)).close();
        } catch (error) {
          throw refusalAs(NOT_XML, error);
        }
        exchange.body = isTree ? asJsonNode(builder.result) : builder.result;
      },
    };
  },
});

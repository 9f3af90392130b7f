import { basename } from 'node:path';
import { z } from 'zod';
import { runInEvaluator } from '../../budget/evaluators.js';
import { requestFor, timeoutOption } from '../../budget/task.js';
import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import { fieldsAbout } from '../../environment/log-fields.js';
import { flag, noEffect, noEffectText, oneOf, text } from '../../environment/options.js';
import { sourceOption } from '../../languages/common.js';
import { inputOf } from '../../languages/lookups.js';
import { isNonUtf8, writtenIn } from '../../message/byte-text.js';
import { DECIMAL_TEXT, INTEGER_TEXT } from '../../message/convert.js';
import { RouteError } from '../../message/errors.js';
import { isNumber } from '../../message/exact-number.js';
import type { Exchange } from '../../message/exchange.js';
import { jsonTextOf } from '../../message/json.js';
import { findCharset, UTF_8 } from '../../message/text.js';
import {
  declaredAsUtf8,
  declaredEncodingOf,
  toXmlDocument,
  XmlNodes,
  xmlTextOf,
} from '../../message/xml-text.js';
import { isXmlName, writableInXml } from '../../xml/escape.js';
import { checkProlog, refusalAs } from '../../xml/rules.js';
import { loadSax } from '../../xml/sax.js';
import { templateShape } from '../templates/shared-options.js';
import { compileStylesheet } from './compiler.js';
import { transformTask, XSLT_FEATURE, type Parameter } from './saxon.js';
import { readStylesheet } from './stylesheet-files.js';

const xsltOptions = z.strictObject({
  resourceUri: text().describe("The stylesheet's file."),
  source: sourceOption,
  output: oneOf('string', 'bytes', 'DOM')
    .default('string')
    .describe('What the body becomes. For a file, add a "file:" step.'),
  failOnNullBody: flag()
    .default(true)
    .describe('Whether a null input is an error. If false, the stylesheet gets an empty document.'),
  useJsonBody: flag()
    .default(false)
    .describe('Whether the input is JSON, which is read as `json-to-xml` reads it.'),
  timeout: timeoutOption,
  ...templateShape,
  allowStAX: noEffect().meta({ alreadySo: 'true, false' }),
  secureProcessing: noEffect().meta({ alreadySo: 'true' }),
  deleteOutputFile: noEffect().meta({ alreadySo: 'false' }),
  transformerCacheSize: noEffectText().meta({ alreadySo: '0' }),
  transformerFactoryClass: noEffectText(),
  xpathTotalOpLimit: noEffectText(),
});

function parameterOf(name: string, value: unknown): Parameter {
  if (typeof value === 'boolean') return { name, type: 'boolean', text: String(value) };
  const digits = isNumber(value) ? String(value) : '';
  if (DECIMAL_TEXT.test(digits))
    return {
      name,
      type: INTEGER_TEXT.test(digits) ? 'integer' : /e/i.test(digits) ? 'double' : 'decimal',
      text: digits,
    };
  const written = writableInXml(jsonTextOf(value));
  if (!(value instanceof XmlNodes && value.isDocument)) return { name, type: 'text', text: written };
  checkProlog(written);
  return { name, type: 'document', text: written };
}

/** As in Camel, a variable comes before a header, and a header before a property. */
function parametersOf({ variables, headers, properties }: Exchange, names: string[]): Parameter[] {
  return names.flatMap((name) => {
    const value = variables.get(name) ?? headers.get(name) ?? properties.get(name) ?? null;
    return value === null ? [] : [parameterOf(name, value)];
  });
}

/** Text would later be written as UTF-8, so a result that declares another encoding becomes bytes in that one. */
function bodyOf(output: string, form: z.output<typeof xsltOptions>['output']): unknown {
  if (form === 'DOM') return toXmlDocument(output);
  const label = declaredEncodingOf(output);
  const charset = isNonUtf8(label) ? findCharset(label) : undefined;
  const encoded = charset?.encode(output);
  if (charset && encoded) return writtenIn(charset, encoded);
  return form === 'bytes' ? writtenIn(UTF_8, Buffer.from(declaredAsUtf8(output))) : declaredAsUtf8(output);
}

function xsltComponent(name: string, failureClass: string, description: string): ComponentDefinition {
  return defineComponent({
    name,
    description,
    reach: 'process',
    allowsDryRun: true,
    path: ['resourceUri'],
    options: xsltOptions,

    async producer({ resourceUri, source, output, failOnNullBody, useJsonBody, timeout }, context) {
      const files = await readStylesheet(resourceUri, context, await loadSax(XSLT_FEATURE));
      const stylesheet = await compileStylesheet(files);
      const job = { what: `The stylesheet ${basename(resourceUri)}`, key: files.url };

      const input = inputOf(source, context);
      const names = [...new Set(files.parameterNames)].filter(
        (each) => isXmlName(each) && !each.includes(':'),
      );
      const read = useJsonBody ? jsonTextOf : xmlTextOf;
      return async (exchange) => {
        const content = input(exchange);
        if (content === null && failOnNullBody) {
          const message = 'The stylesheet has no input. Set failOnNullBody=false if it needs none';
          throw new RouteError('org.apache.camel.ExpectedBodyTypeException', message, { blame: 'malformed' });
        }
        try {
          const transformation = requestFor(transformTask, {
            stylesheet,
            source: content === null ? null : read(content),
            isJson: useJsonBody,
            parameters: parametersOf(exchange, names),
          });
          const result = await runInEvaluator(
            { ...job, request: transformation, timeoutMs: timeout },
            exchange.signal,
          );
          for (const message of result.messages)
            context.log.info(message, { route: context.routeId, ...fieldsAbout(exchange) });
          exchange.body = bodyOf(result.output, output);
        } catch (error) {
          throw refusalAs(failureClass, error);
        }
      };
    },
  });
}

export const xslt = xsltComponent(
  'xslt',
  'javax.xml.transform.TransformerException',
  'Replaces the body with what an XSLT 1.0, 2.0 or 3.0 stylesheet makes of it. Variables, headers and properties are its parameters. It needs the packages saxon-js, xslt3 and saxes.',
);
export const xsltSaxon = xsltComponent(
  'xslt-saxon',
  'net.sf.saxon.trans.XPathException',
  'The same as `xslt`.',
);

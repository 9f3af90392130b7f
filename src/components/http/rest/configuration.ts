import { z } from 'zod';
import { defineEntry, type BuildContext } from '../../../engine/definitions.js';
import { flag, integer, noEffectSince, oneOf, text } from '../../../environment/options.js';
import { coded } from '../../../message/coded.js';
import { entryOf } from '../../../message/values.js';
import { words } from '../../../message/words.js';
import { charsetOption } from '../charsets.js';

const pairs = (): z.ZodType<{ key: string; value: string }[]> =>
  z.array(z.strictObject({ key: text(), value: text() })).default([]);

/** What `restConfiguration` sets for all, and a `rest` or one of its verbs may set for itself. */
export const behaviourShape = {
  bindingMode: oneOf('off', 'auto', 'json')
    .optional()
    .describe('`json` parses the request and writes the reply as JSON; `auto` does so for JSON media types.'),
  skipBindingOnErrorCode: flag()
    .optional()
    .describe(
      'Whether a reply with a status of 300 or more is sent without conversion to JSON. Default: true.',
    ),
  clientRequestValidation: flag()
    .optional()
    .describe(
      'Whether to answer 400 to a request that lacks a required parameter or body, has a value outside `allowableValues`, or has malformed JSON.',
    ),
  clientResponseValidation: flag()
    .optional()
    .describe(
      "Whether to answer 500 when the route's reply is malformed JSON, or lacks the media type or a header that its `responseMessage` declares. It needs a `bindingMode`, except for mocked replies.",
    ),
  enableCORS: flag().optional().describe('Answers OPTIONS, and lets pages of any origin call.'),
  charset: charsetOption('The charset of a request that declares none.'),
};

const options = z.strictObject({
  ...behaviourShape,
  port: integer(0, 65535)
    .optional()
    .describe('The port to listen on, unless the setting PORT is set. `to: rest:` also adds it to `host`.'),
  contextPath: text()
    .default('')
    .describe("A prefix for every REST path. It replaces the base path of an OpenAPI file's server."),
  corsHeaders: pairs().describe(
    'With `enableCORS`, headers that replace or add to the default Access-Control headers, as a list of `key` and `value`.',
  ),
  dataFormatProperty: pairs().describe(
    'Options for JSON replies, as a list of `key` and `value`. Only `prettyPrint` is used.',
  ),
  host: text()
    .optional()
    .describe('The host that `to: rest:` calls. The address that the routes listen on is the setting HOST.'),
  scheme: oneOf('http', 'https')
    .default('http')
    .describe('The protocol that `to: rest:` calls with, unless its host includes one.'),
  apiContextPath: text()
    .optional()
    .describe(
      "The path, under `contextPath`, at which the OpenAPI document is served. That is the file in a `rest` entry's `openApi`, or else a document generated from the `rest` entries.",
    ),
  apiProperty: pairs().describe(
    'Fields of the generated OpenAPI document, as a list of `key` and `value`. The keys include `api.title`, `api.version` and `api.description`.',
  ),
  component: text()
    .optional()
    .describe(
      noEffectSince(
        'there is one listener, which behaves as `platform-http`.',
        'hay un solo servidor, que se comporta como `platform-http`.',
      ),
    )
    .meta({ alreadySo: 'platform-http' }),
  producerComponent: text()
    .optional()
    .describe('An `HttpComponent` bean, whose options `to: rest:` calls with.'),
  jsonDataFormat: text()
    .optional()
    .describe(noEffectSince('there is one JSON format.', 'hay un solo formato JSON.')),
  inlineRoutes: flag()
    .optional()
    .describe(
      noEffectSince(
        'several verbs may share a `direct:` route.',
        'varios verbos pueden compartir una ruta `direct:`.',
      ),
    ),
});

export type RestSettings = z.output<typeof options>;

export class RestConfiguration {
  given: RestSettings | undefined;
  /** Whether a route serves `apiContextPath`. */
  isDocumentServed = false;
}

const DEFAULTS = options.parse({});

/** What `camel.rest.*` says, in either spelling. A property that is no option is left unread, and so is a warning. */
function fromProperties(context: BuildContext): RestSettings {
  const written = Object.keys(options.shape).flatMap((name) => {
    const kebab = name.replace(/(?<=[a-z])[A-Z]+/g, (capitals) => `-${capitals.toLowerCase()}`);
    const value = context.property(`camel.rest.${name}`) ?? context.property(`camel.rest.${kebab}`);
    return value === undefined ? [] : [[name, value] as const];
  });
  const subject = words('the properties camel.rest.*', 'las propiedades camel.rest.*');
  return context.read(options, Object.fromEntries(written), subject);
}

export function restSettings(context: BuildContext): RestSettings {
  return (context.shared(RestConfiguration).given ??= fromProperties(context));
}

export const restConfiguration = defineEntry({
  name: 'restConfiguration',
  description:
    'Settings for every `rest` entry and endpoint. The properties `camel.rest.*` give those that it leaves out.',
  phase: 'settings',
  options,
  create(given, context) {
    const configuration = context.shared(RestConfiguration);
    const said = Object.entries(given).filter(([name, value]) => value !== entryOf(DEFAULTS, name));
    configuration.given = { ...fromProperties(context), ...Object.fromEntries(said) };
    context.afterLoad(() =>
      given.apiContextPath === undefined || configuration.isDocumentServed
        ? undefined
        : coded(
            'no-effect',
            '"apiContextPath" has no effect: there is no "rest" entry to describe.',
            '"apiContextPath" no tiene efecto: no hay ninguna entrada "rest" que describir.',
          ),
    );
  },
});

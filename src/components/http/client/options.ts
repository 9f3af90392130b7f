import { z } from 'zod';
import {
  byteSize,
  duration,
  flag,
  integer,
  lazyStartProducer,
  noEffectSince,
  oneOf,
  splitList,
  text,
} from '../../../environment/options.js';
import { phrase } from '../../../environment/schema-words.js';
import { METHODS } from '../paths.js';
import { connectionOptions } from './connection-options.js';

export const USUAL_OK_RANGE = '200-299';

const shape = {
  httpUri: text().describe('The host, with any port and path.'),
  httpMethod: oneOf(...METHODS)
    .optional()
    .describe(
      'The HTTP method. It overrides the header CamelHttpMethod. With neither, a request with a body and no query is a POST, and any other is a GET.',
    ),
  bridgeEndpoint: flag()
    .default(false)
    .describe('Ignores the header CamelHttpUri. Set it to forward a request that an HTTP route received.'),
  skipControlHeaders: flag()
    .default(false)
    .describe('Ignores the headers CamelHttpMethod, CamelHttpPath and CamelHttpQuery.'),
  skipRequestHeaders: flag().default(false).describe("Sends none of the message's headers but Content-Type."),
  skipResponseHeaders: flag().default(false).describe("Does not copy the reply's headers to the message."),
  copyHeaders: flag().default(true).describe("Whether the message keeps its headers beside the reply's."),
  getWithBody: flag().default(false).describe('Sends the body with GET.'),
  deleteWithBody: flag().default(false).describe('Sends the body with DELETE.'),
  throwExceptionOnFailure: flag()
    .default(true)
    .describe('Whether a status outside `okStatusCodeRange` fails the step.'),
  okStatusCodeRange: text()
    .regex(
      /^\d{3}(-\d{3})?(, *\d{3}(-\d{3})?)*$/,
      phrase(
        'must be statuses or ranges, such as 200-299,409',
        'debe ser códigos de estado o rangos, como 200-299,409',
      ),
    )
    .default(USUAL_OK_RANGE)
    .describe(
      'The statuses that count as success, such as `200-299,409`. With the default, a channel or a workflow task also accepts a 303, unless the request was a GET or a HEAD.',
    ),
  automaticRetriesDisabled: flag()
    .default(false)
    .describe(
      'Turns off the single automatic retry after a 429 or a 503. That retry is never made in a channel, or for a body that was marshalled or is forwarded unchanged.',
    ),
  connectTimeout: duration(0)
    .default(180_000)
    .describe('How long connecting may take, in milliseconds. It is capped at 3 minutes.'),
  responseTimeout: duration(0)
    .default(0)
    .describe(
      'How long the server may stay silent before the call fails, in milliseconds. With 0, `soTimeout` applies.',
    ),
  soTimeout: duration(0)
    .default(180_000)
    .describe(
      'How long the server may stay silent, in milliseconds, when `responseTimeout` is 0. 0 means no limit.',
    ),
  maxResponseSize: byteSize()
    .default(16 * 1024 * 1024)
    .describe(
      'The largest reply to accept, in bytes. A larger one fails the step, or is truncated if its status is outside `okStatusCodeRange`.',
    ),
  ...connectionOptions.shape,
  userAgent: text().default('Arriero').describe('The User-Agent, unless the message has that header.'),
  connectionClose: flag().default(false).describe('Closes the connection after each request.'),
  authenticationPreemptive: flag()
    .optional()
    .describe(
      noEffectSince(
        'credentials go with the first request.',
        'las credenciales van con la primera solicitud.',
      ),
    )
    .meta({ alreadySo: 'true' }),
  cookieManagementDisabled: flag()
    .optional()
    .describe(noEffectSince('cookies are never kept.', 'las cookies nunca se guardan.')),
  disableStreamCache: flag()
    .optional()
    .describe(noEffectSince('a reply is always read whole.', 'una respuesta siempre se lee completa.')),
  lazyStartProducer,
  connectionRequestTimeout: duration()
    .optional()
    .describe(noEffectSince('no request waits for a connection.', 'ninguna solicitud espera una conexión.')),
  connectionsPerRoute: integer()
    .optional()
    .describe(
      noEffectSince('connections open as they are needed.', 'las conexiones se abren según se necesitan.'),
    ),
  maxTotalConnections: integer().optional().describe('No effect, as `connectionsPerRoute`.'),
  followRedirects: flag()
    .refine(
      (follows) => !follows,
      phrase(
        'cannot be true: call the address that the redirect names',
        'no puede ser true: llama a la dirección que indica la redirección',
      ),
    )
    .optional()
    .describe('Only `false`: redirects are never followed.'),
};

// Camel options that we lack. As query parameters they would do nothing, and hand their secrets to the server.
const UNSUPPORTED = new RegExp(
  `^(${splitList(`proxyAuth\\w+, oauth2\\w+, webhookSecret\\w+, httpClient\\S*,
    x509HostnameVerifier, hostnameVerificationPolicy, auth(Domain|Host|MethodPriority), cookie(Handler|Store),
    headerFilterStrategy, clientBuilder, clientConnectionManager, httpContext, httpActivityListener,
    logHttpActivity, customHostHeader, preserveHostHeader, multipartUpload\\w*, ignoreResponseBody,
    clearExpiredCookies, contentTypeCharsetEnabled, transferException, useSystemProperties`).join('|')})$`,
);

/** Any other option is a query parameter. */
export const httpOptions = z.looseObject(shape).superRefine((given, context) => {
  for (const name of Object.keys(given).filter(
    (each) => !Object.hasOwn(shape, each) && UNSUPPORTED.test(each),
  )) {
    context.addIssue({
      code: 'custom',
      path: [name],
      message: phrase('is a Camel option that is not supported', 'es una opción de Camel que no se admite'),
    });
  }
});
export type HttpOptions = z.output<typeof httpOptions>;

export function queryOptions(options: HttpOptions): [string, unknown][] {
  return Object.entries(options).filter(([name]) => !Object.hasOwn(shape, name));
}

export function okStatuses(ranges: string): (status: number) => boolean {
  const bounds = splitList(ranges).map((range) => range.split('-').map(Number));
  return (status) => bounds.some(([from = 0, to = from]) => status >= from && status <= to);
}

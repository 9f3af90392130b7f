import { z } from 'zod';
import { byteSize, duration, flag, integer, oneOf, splitList, text } from '../../../engine/options.js';
import { METHODS } from '../paths.js';

const shape = {
  httpUri: text().describe('The host, with any port and path.'),
  httpMethod: oneOf(...METHODS)
    .optional()
    .describe('Outranks the header CamelHttpMethod. With neither: POST for a body and no query, else GET.'),
  bridgeEndpoint: flag().default(false).describe('Ignores the header CamelHttpUri, to pass a request on.'),
  skipControlHeaders: flag()
    .default(false)
    .describe('Ignores the headers CamelHttpMethod, CamelHttpPath and CamelHttpQuery.'),
  skipRequestHeaders: flag().default(false).describe("Sends none of the message's headers but Content-Type."),
  skipResponseHeaders: flag().default(false).describe("Takes none of the reply's headers."),
  copyHeaders: flag().default(true).describe("Whether the message keeps its headers beside the reply's."),
  getWithBody: flag().default(false).describe('Sends the body with GET.'),
  deleteWithBody: flag().default(false).describe('Sends the body with DELETE.'),
  throwExceptionOnFailure: flag().default(true).describe('Whether a status that is not OK is an error.'),
  okStatusCodeRange: text()
    .regex(/^\d{3}(-\d{3})?(, *\d{3}(-\d{3})?)*$/, 'must be statuses or ranges, such as 200-299,409')
    .default('200-299')
    .describe('The statuses that are OK.'),
  automaticRetriesDisabled: flag()
    .default(false)
    .describe('Stops the one retry of a 429 or 503. A channel route never makes it.'),
  connectTimeout: duration(0).default(180_000).describe('How long connecting may take, up to 3 minutes.'),
  responseTimeout: duration(0)
    .default(0)
    .describe('How long the server may be silent; 0 leaves it to `soTimeout`.'),
  soTimeout: duration(0).default(180_000).describe('As `responseTimeout`; 0 is no limit.'),
  maxResponseSize: byteSize()
    .default(16 * 1024 * 1024)
    .describe('The largest reply. A larger one is an error, or is cut short if its status is not OK.'),
  authMethod: oneOf('Basic', 'Bearer').optional().describe('Follows from the credentials when left out.'),
  authUsername: text().optional().describe('The user, for Basic authentication.'),
  authPassword: text().optional().describe('The password, for Basic authentication.'),
  authBearerToken: text().optional().describe('The token, for Bearer authentication.'),
  userAgent: text().default('Arriero').describe('The User-Agent, unless the message has that header.'),
  connectionClose: flag().default(false).describe('Closes the connection after each request.'),
  authenticationPreemptive: flag().optional().describe('No effect: credentials go with the first request.'),
  cookieManagementDisabled: flag().optional().describe('No effect: cookies are never kept.'),
  disableStreamCache: flag().optional().describe('No effect: a reply is always read whole.'),
  lazyStartProducer: flag().optional().describe('No effect: nothing connects before the first message.'),
  connectionRequestTimeout: duration().optional().describe('No effect: no request waits for a connection.'),
  connectionsPerRoute: integer().optional().describe('No effect: connections open as they are needed.'),
  maxTotalConnections: integer().optional().describe('No effect, as `connectionsPerRoute`.'),
  followRedirects: flag()
    .refine((follows) => !follows, 'cannot be true: call the address that the redirect names')
    .optional()
    .describe('Only `false`: redirects are never followed.'),
};

// Camel options that we lack. As query parameters they would do nothing, and hand their secrets to the server.
const UNSUPPORTED = new RegExp(
  `^(${splitList(`proxy(Host|Port|Auth\\w+), nonProxyHosts, oauth2\\w+, httpClient\\S*, sslContextParameters,
    x509HostnameVerifier, hostnameVerificationPolicy, auth(Domain|Host|MethodPriority), cookie(Handler|Store),
    headerFilterStrategy, clientBuilder, clientConnectionManager, httpContext, httpActivityListener,
    logHttpActivity, customHostHeader, preserveHostHeader, multipartUpload\\w*, ignoreResponseBody,
    clearExpiredCookies, contentTypeCharsetEnabled, transferException, useSystemProperties`).join('|')})$`,
);

/** Any other option is a query parameter. */
export const httpOptions = z.looseObject(shape).superRefine((given, context) => {
  for (const name of Object.keys(given).filter((each) => UNSUPPORTED.test(each))) {
    context.addIssue({ code: 'custom', path: [name], message: 'is a Camel option that is not supported' });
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

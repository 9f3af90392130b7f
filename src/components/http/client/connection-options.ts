// How a call logs in and which way it goes, for `http`, `rest` and `http-poll` alike. No option has a default in its
// schema, so that `rest` can pass on just those that were written.
import { z } from 'zod';
import { flag, integer, oneOf, text, textList } from '../../../environment/options.js';

const fileOf = (option: string): z.ZodOptional<z.ZodString> =>
  text().optional().describe(`A file that holds \`${option}\`. It is read again when it changes.`);

export const connectionOptions = z.object({
  authMethod: oneOf('Basic', 'Bearer')
    .optional()
    .describe('The authentication scheme. If unset, it follows from the credentials that are given.'),
  authUsername: text().optional().describe('The user, for Basic authentication.'),
  authPassword: text().optional().describe('The password, for Basic authentication.'),
  authPasswordFile: fileOf('authPassword'),
  authBearerToken: text().optional().describe('The token, for Bearer authentication.'),
  authBearerTokenFile: fileOf('authBearerToken'),

  oauth2TokenEndpoint: text().optional().describe('The URL that gives tokens for OAuth2 client credentials.'),
  oauth2ClientId: text().optional().describe('The OAuth2 client id.'),
  oauth2ClientSecret: text().optional().describe('The OAuth2 client secret.'),
  oauth2ClientSecretFile: fileOf('oauth2ClientSecret'),
  oauth2Scope: text().optional().describe('The scopes to ask for, with spaces between them.'),
  oauth2ResourceIndicator: text()
    .optional()
    .describe('The `resource` parameter of the OAuth2 token request.'),
  oauth2Audience: text()
    .optional()
    .describe('The `audience` parameter of the OAuth2 token request, which Auth0 requires.'),
  oauth2BodyAuthentication: flag()
    .optional()
    .describe(
      'Sends the OAuth2 client id and secret in the body of the token request, instead of in a Basic header.',
    ),
  oauth2CacheTokens: flag()
    .optional()
    .describe('Whether an OAuth2 token is reused until it expires. Default: true.'),
  oauth2CachedTokensDefaultExpirySeconds: integer(0)
    .optional()
    .describe(
      'The lifetime, in seconds, to assume for a token that comes without `expires_in`. Default: 3600.',
    ),
  oauth2CachedTokensExpirationMarginSeconds: integer(0)
    .optional()
    .describe('How many seconds before it expires a token is renewed, up to half its lifetime. Default: 5.'),

  sslContextParameters: text()
    .optional()
    .describe("The bean or entry, as `#name`, with the client's certificate and the authorities to trust."),
  useGlobalSslContextParameters: flag()
    .optional()
    .describe(
      'Whether to take the TLS settings from the properties `camel.ssl.*`, or else from the first `sslContextParameters` entry.',
    ),

  proxyHost: text()
    .optional()
    .describe('The host of the proxy to call through. It overrides HTTP_PROXY and HTTPS_PROXY.'),
  proxyPort: integer(1, 65535).optional().describe("The proxy's port."),
  proxyAuthHost: text().optional().describe('An older name of `proxyHost`.'),
  proxyAuthPort: integer(1, 65535).optional().describe('An older name of `proxyPort`.'),
  proxyAuthScheme: oneOf('http', 'https')
    .optional()
    .describe('The protocol of the connection to the proxy. Default: `http`.'),
  proxyAuthMethod: oneOf('Basic').optional().describe('The authentication scheme for the proxy.'),
  proxyAuthUsername: text().optional().describe('The user at the proxy.'),
  proxyAuthPassword: text().optional().describe('The password at the proxy.'),
  proxyAuthPasswordFile: fileOf('proxyAuthPassword'),
  nonProxyHosts: textList()
    .optional()
    .describe('The hosts that are called directly. `*` stands for any text, as in `*.example.com`.'),

  contentCompressionDisabled: flag()
    .optional()
    .describe('Does not ask for a compressed reply. One that comes anyway is still inflated.'),
  webhookSecret: text()
    .optional()
    .describe(
      'The secret with which each request is signed, as Standard Webhooks specifies. To rotate it, give two with a comma between, and each request carries both signatures.',
    ),
  webhookSecretFile: fileOf('webhookSecret'),
});
export type ConnectionOptions = z.output<typeof connectionOptions>;

/** The options of a family, such as `oauth2`, that were given. */
export function givenOptionsMatching(
  options: ConnectionOptions,
  family: RegExp,
): (keyof ConnectionOptions)[] {
  const names = Object.keys(connectionOptions.shape) as (keyof ConnectionOptions)[];
  return names.filter((name) => family.test(name) && options[name] !== undefined);
}

import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { stopAtEnd } from '../support/cleanup.js';

export const CLIENT_SECRET = 'a-client-secret: with+signs/';

/** Keeps out of the output the library's warnings that it wants Node 22, and storage that lasts. */
async function createProvider(issuer: string, configuration: object) {
  // The script that makes a release's dump runs this too, and has no Jest to spy with.
  const { warn } = console;
  console.warn = () => undefined;
  try {
    const { Provider } = await import('oidc-provider');
    return new Provider(issuer, configuration);
  } finally {
    console.warn = warn;
  }
}

/**
 * A real OpenID provider on loopback. In place of a login page, it lets in whoever has the claims in `visitor`, and
 * denies access while that is undefined.
 */
export async function startIdentityProvider(redirectUri: string, configuration = {}) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  stopAtEnd(() => server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const accounts = new Map();
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
  const provider = await createProvider(issuer, {
    clients: [
      { client_id: 'arriero', client_secret: CLIENT_SECRET, redirect_uris: [redirectUri] },
      { client_id: 'public', token_endpoint_auth_method: 'none', redirect_uris: [redirectUri] },
    ],
    jwks: { keys: [{ ...key }] },
    cookies: { keys: ['a-key-for-tests'] },
    claims: {
      email: ['email', 'email_verified'],
      profile: ['nickname', 'groups', 'realm', 'https://shop.test/roles'],
    },
    ttl: {
      AccessToken: 600,
      AuthorizationCode: 600,
      Grant: 600,
      IdToken: 600,
      Interaction: 600,
      Session: 600,
    },
    pkce: { required: () => true },
    // The provider's own pages would load fonts from another host.
    features: { devInteractions: { enabled: false } },
    renderError: (context, out) => void (context.body = JSON.stringify(out)),
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ ...accounts.get(sub), sub }) }),
    ...configuration,
  });
  const site = {
    visitor: undefined,
    isDown: false,
    settings: {
      ADMIN_OIDC_ISSUER: issuer,
      ADMIN_OIDC_CLIENT_ID: 'arriero',
      ADMIN_OIDC_CLIENT_SECRET: CLIENT_SECRET,
      ADMIN_OIDC_REDIRECT_URI: redirectUri,
      ADMIN_OIDC_ROLES: 'support=viewer, logistics=operator, it=admin',
    },
  };

  async function logIn(request, response) {
    if (!site.visitor) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const { params } = await provider.interactionDetails(request, response);
    const accountId = `account-${accounts.size}`;
    accounts.set(accountId, site.visitor);
    const grant = new provider.Grant({ accountId, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }

  const serve = provider.callback();
  server.on('request', (request, response) => {
    // A connection that is kept could time out during a stall, just as it is used again.
    response.setHeader('Connection', 'close');
    if (site.isDown) return response.writeHead(503).end();
    return request.url.startsWith('/interaction/') ? logIn(request, response) : serve(request, response);
  });
  return site;
}

/** Follows the provider's redirects as a new browser would, and gives the query with which it is sent back. */
export async function queryAfterVisit(url: string) {
  const cookies = new Map();
  let address = new URL(url);
  while (address.origin === new URL(url).origin) {
    const headers = { Cookie: [...cookies.values()].join('; ') };
    const reply = await fetch(address, { headers, redirect: 'manual' });
    const [text, location] = [await reply.text(), reply.headers.get('Location')];
    if (!location) throw new Error(`The provider answered ${reply.status}: ${text}`);
    for (const cookie of reply.headers.getSetCookie())
      cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
    address = new URL(location, address);
  }
  return address.search;
}

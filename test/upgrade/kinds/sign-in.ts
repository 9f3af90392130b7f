import { queryAfterVisit, startIdentityProvider } from '../../admin/identity-provider.js';
import type { Kind } from '../kind.js';
import { publicToken, replaceToken } from './public-token.js';

const TOKEN = publicToken('sign-in');
// No request goes here: the query is taken from the provider's last redirect.
const CONSOLE = 'https://console.test/';
const VISITOR = { email: 'ana@example.com', email_verified: true, groups: ['logistics'] };

export const signIn: Kind = {
  behaviour: 'someone who signed in by OpenID Connect is still signed in',
  since: '0.2.0',

  async setUp() {
    return Object.assign(await startIdentityProvider(CONSOLE), { visitor: VISITOR }).settings;
  },
  async leave({ ask, sql }) {
    const { url, verifier } = await ask('/auth/start', {});
    const { token } = await ask('/auth/finish', { query: await queryAfterVisit(String(url)), verifier });
    await replaceToken(sql, 'sesion', token, TOKEN);
  },
  left: { 'SELECT nombre FROM sesion': [VISITOR.email] },

  // The provider's address had a port in it. The site stands in for it, since nobody signs in again.
  async restore({ sql, site }) {
    await sql("UPDATE sesion SET emisor = regexp_replace(emisor, '^http://[^/]+', $1)", [site.url]);
    return {
      ADMIN_OIDC_ISSUER: site.url,
      ADMIN_OIDC_CLIENT_ID: 'public',
      ADMIN_OIDC_REDIRECT_URI: CONSOLE,
      ADMIN_OIDC_ROLES: 'logistics=operator',
    };
  },
  async finish({ adminAs }) {
    expect(await adminAs(TOKEN).get('/api/me')).toEqual({
      name: VISITOR.email,
      role: 'operator',
      via: 'oidc',
    });
  },
};

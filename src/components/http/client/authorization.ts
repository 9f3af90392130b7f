import { decodeLeniently } from '../../../engine/loading/uri.js';
import type { HttpOptions } from './options.js';

/** The Authorization header that the endpoint's options, or the user in its address, stand for. */
export function authorizationOf(url: URL, options: HttpOptions): string | undefined {
  const { authMethod, authBearerToken } = options;
  if (authMethod === 'Bearer' || (authMethod === undefined && authBearerToken !== undefined)) {
    const token = authBearerToken?.trim() ?? '';
    if (/^[\x21-\x7e]+$/.test(token)) return `Bearer ${token}`;
    throw new Error('Bearer authentication needs an "authBearerToken": one word of printable ASCII.');
  }
  const user = options.authUsername ?? decodeLeniently(url.username);
  const password = options.authPassword ?? decodeLeniently(url.password);
  if (user !== '') return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
  if (authMethod === undefined && password === '') return undefined;
  throw new Error('Basic authentication needs an "authUsername".');
}

/** Servers repeat bad credentials in their errors, and those errors are stored and logged. */
export function withoutCredentials(text: string, authorization: string): string {
  const credentials = authorization.slice(authorization.indexOf(' ') + 1);
  const pair = /^basic /i.test(authorization) ? Buffer.from(credentials, 'base64').toString() : '';
  return [credentials, pair.slice(pair.indexOf(':') + 1)]
    .filter((secret) => secret.length >= 4)
    .reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
}

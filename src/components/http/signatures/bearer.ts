import { isSameSecret } from '../../../environment/same-secret.js';
import { BadSignature, type Scheme } from './scheme.js';

/** The secret itself, in Authorization. It proves the sender and says nothing of the body. */
export const bearer: Scheme = ({ secrets }) => ({
  verify({ headers }) {
    const given = /^bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
    if (secrets.some((secret) => isSameSecret(given, secret))) return;
    const fault = headers.authorization ? 'signature wrong' : 'signature missing';
    throw new BadSignature(fault, 'Send the shared secret as "Authorization: Bearer SECRET".', {
      'www-authenticate': 'Bearer',
    });
  },
  sign: () => ({ headers: { authorization: `Bearer ${secrets[0]}` } }),
});

import { createHmac } from 'node:crypto';
import { Refusal } from '../reply.js';
import { checkTimestamp, isSameSignature, requiredHeader, type Scheme } from './scheme.js';

const PREFIX = 'whsec_';

function keyOf(secret: string): Buffer {
  if (!secret.startsWith(PREFIX)) return Buffer.from(secret);
  const encoded = secret.slice(PREFIX.length).trimEnd();
  // Node skips what is not base64, which could leave a short or empty key.
  if (/^[\w+/-]{2,}={0,2}$/.test(encoded)) return Buffer.from(encoded, 'base64');
  throw new Error(`A secret that starts with ${PREFIX} must go on in base64. Copy it again from the sender.`);
}

/** HMAC-SHA256 of `id.timestamp.body`. A sender that is changing its key sends several signatures. */
export const standardWebhooks: Scheme = ({ secret, tolerance }) => {
  const key = keyOf(secret);
  return (request, body) => {
    const id = requiredHeader(request, 'webhook-id');
    const timestamp = requiredHeader(request, 'webhook-timestamp');
    const signatures = requiredHeader(request, 'webhook-signature').split(' ');
    // Node reads header bytes as Latin-1, so this gives back the bytes that were signed.
    const digest = createHmac('sha256', key).update(`${id}.${timestamp}.`, 'latin1').update(body);
    const expected = Buffer.from(`v1,${digest.digest('base64')}`);
    if (!signatures.some((signature) => isSameSignature(signature, expected))) {
      throw new Refusal(
        401,
        'The signature does not match. Sign the exact bytes sent, with the shared secret.',
      );
    }
    checkTimestamp(timestamp, tolerance);
  };
};

import { checkSignature, checkTimestamp, hmacOf, requiredHeader, type Scheme } from './scheme.js';

const PREFIX = 'whsec_';

function keyOf(secret: string): Buffer {
  if (!secret.startsWith(PREFIX)) return Buffer.from(secret);
  const encoded = secret.slice(PREFIX.length).trimEnd();
  // Node skips what is not base64, which could leave a short or empty key.
  if (/^[\w+/-]{2,}={0,2}$/.test(encoded)) return Buffer.from(encoded, 'base64');
  throw new Error(`A secret that starts with ${PREFIX} must go on in base64. Copy it again from the sender.`);
}

/** HMAC-SHA256 of `id.timestamp.body`. A sender that is changing its key sends several signatures. */
export const standardWebhooks: Scheme = ({ secrets, tolerance }) => {
  const keys = secrets.map(keyOf);
  const signaturesOf = (id: string, timestamp: string, body: Buffer): string[] =>
    keys.map((key) => `v1,${hmacOf(key, `${id}.${timestamp}.`, body).toString('base64')}`);

  return {
    idHeaders: ['webhook-id', 'svix-id'],
    verify(request, body) {
      const id = requiredHeader(request, 'webhook-id', 'svix-id');
      const timestamp = requiredHeader(request, 'webhook-timestamp', 'svix-timestamp');
      const given = requiredHeader(request, 'webhook-signature', 'svix-signature').split(' ');
      checkSignature(given, signaturesOf(id, timestamp, body));
      checkTimestamp(timestamp, tolerance);
    },
    sign: ({ id, timestamp, body }) => ({
      headers: {
        'webhook-id': id,
        'webhook-timestamp': String(timestamp),
        'webhook-signature': signaturesOf(id, String(timestamp), body).join(' '),
      },
    }),
  };
};

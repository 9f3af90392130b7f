import { checkSignature, checkTimestamp, hmacOf, requiredHeader, type Scheme } from './scheme.js';

/** HMAC-SHA256 of `timestamp.body`. Unlike Standard Webhooks, `whsec_` is part of the key. */
export const stripe: Scheme = ({ secrets, tolerance }) => {
  const signaturesOf = (timestamp: string, body: Buffer): string[] =>
    secrets.map((secret) => `v1=${hmacOf(secret, `${timestamp}.`, body).toString('hex')}`);

  return {
    verify(request, body) {
      const parts = requiredHeader(request, 'stripe-signature')
        .split(',')
        .map((part) => part.trim());
      const timestamp = parts.find((part) => part.startsWith('t='))?.slice(2) ?? '';
      checkSignature(parts, signaturesOf(timestamp, body));
      checkTimestamp(timestamp, tolerance);
    },
    sign: ({ timestamp, body }) => ({
      headers: { 'stripe-signature': [`t=${timestamp}`, ...signaturesOf(String(timestamp), body)].join() },
    }),
  };
};

import { fieldOf } from './hmac.js';
import { checkSignature, checkTimestamp, hmacOf, requiredHeader, type Scheme } from './scheme.js';

const SIGNATURE = 'x-slack-signature';
const TIMESTAMP = 'x-slack-request-timestamp';
const HANDSHAKE = 'url_verification';

function signatureOf(secret: string, timestamp: string, body: Buffer): string {
  return `v0=${hmacOf(secret, `v0:${timestamp}:`, body).toString('hex')}`;
}

/** HMAC-SHA256 of `v0:timestamp:body`. Slack checks a new address with a signed challenge. */
export const slack: Scheme = ({ secrets, tolerance }) => ({
  verify(request, body) {
    const given = requiredHeader(request, SIGNATURE);
    const timestamp = requiredHeader(request, TIMESTAMP);
    const expected = secrets.map((secret) => signatureOf(secret, timestamp, body));
    checkSignature([given], expected);
    checkTimestamp(timestamp, tolerance);
  },
  inspect(text) {
    if (!text.includes(HANDSHAKE) || fieldOf(['type'], text) !== HANDSHAKE) return undefined;
    const challenge = fieldOf(['challenge'], text);
    return typeof challenge === 'string' ? challenge : undefined;
  },
  sign: ({ timestamp, body }) => ({
    headers: {
      [TIMESTAMP]: String(timestamp),
      [SIGNATURE]: signatureOf(secrets[0], String(timestamp), body),
    },
  }),
});

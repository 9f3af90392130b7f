// Senders that sign the body alone. With no signed time, only the route's key can tell a replay.
import { hmac } from './hmac.js';
import type { Scheme, Signer } from './scheme.js';

function withId(signer: Signer, idHeader: string, ...others: string[]): Signer {
  return {
    ...signer,
    idHeaders: [idHeader, ...others],
    sign: (message) => ({ headers: { ...signer.sign(message).headers, [idHeader]: message.id } }),
  };
}

export const meta: Scheme = ({ secrets, tolerance }) =>
  hmac({ secrets, tolerance, signatureHeader: 'x-hub-signature-256', prefix: 'sha256=' });

export const github: Scheme = (options) => withId(meta(options), 'x-github-delivery');

export const shopify: Scheme = ({ secrets, tolerance }) => {
  const inHeader = (signatureHeader: string): Signer =>
    hmac({ secrets, tolerance, signatureHeader, encoding: 'base64' });
  const [webhooks, events] = [inHeader('x-shopify-hmac-sha256'), inHeader('shopify-hmac-sha256')];
  return {
    ...withId(webhooks, 'x-shopify-event-id', 'x-shopify-webhook-id', 'shopify-event-id'),
    verify: (request, body) =>
      ('shopify-hmac-sha256' in request.headers ? events : webhooks).verify(request, body),
  };
};

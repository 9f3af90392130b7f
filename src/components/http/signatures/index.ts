import { bearer } from './bearer.js';
import { github, meta, shopify } from './body-signers.js';
import { hmac } from './hmac.js';
import type { Scheme } from './scheme.js';
import { slack } from './slack.js';
import { standardWebhooks } from './standard-webhooks.js';
import { stripe } from './stripe.js';
import { twilio } from './twilio.js';

/** What `verify` may name, besides `none`. */
export const schemes = {
  'standard-webhooks': standardWebhooks,
  meta,
  twilio,
  github,
  stripe,
  shopify,
  slack,
  hmac,
  bearer,
} satisfies Record<string, Scheme>;

export type SchemeName = keyof typeof schemes;
export const schemeNames = Object.keys(schemes) as SchemeName[];

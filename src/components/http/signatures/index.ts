import type { Scheme } from './scheme.js';
import { standardWebhooks } from './standard-webhooks.js';

/** What `verify` may name, besides `none`. */
export const schemes = {
  'standard-webhooks': standardWebhooks,
} satisfies Record<string, Scheme>;

export type SchemeName = keyof typeof schemes;
export const schemeNames = Object.keys(schemes) as SchemeName[];

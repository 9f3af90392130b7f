import { parseJson } from '../../engine/json.js';
import type { Mask } from '../../engine/mask.js';
import type { Database } from '../../storage/database.js';
import type { Rules } from '../rules.js';

export type Masking = Pick<Mask, 'value' | 'text'>;

/** Whatever may quote a message is read through a mask. */
export interface Reader {
  database: Database;
  rules: Rules;
  mask: Masking;
}

export const UNMASKED: Masking = { value: (data) => data, text: (text) => text };

export function maskedText(mask: Masking, text: string | null): string | null {
  return text === null ? null : mask.text(text);
}

/** Bodies leave the database as text, so that no digit is lost. */
export function maskedBody(mask: Masking, json: string | null): unknown {
  return json === null ? null : mask.value(parseJson(json));
}

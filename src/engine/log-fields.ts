import type { Exchange } from './exchange.js';
import type { LogFields } from './ports.js';
import { toText } from './values.js';

/** What ties a log line to its message, and to the other lines about it. */
export function fieldsAbout({ variables }: Exchange): LogFields {
  return {
    llave: toText(variables.get('llave')) || undefined,
    correlacion: toText(variables.get('correlacion')) || undefined,
  };
}

import { activeContext, headersOfContext } from '../../environment/spans.js';
import { jsonTextOf } from '../../message/json.js';

/** Bytes go as they are, a map or a list as JSON, and anything else as UTF-8 text. */
export function payloadOf(body: unknown): Buffer {
  return Buffer.isBuffer(body) ? body : Buffer.from(jsonTextOf(body));
}

/** The headers that carry the send's span to whoever reads the message. */
export function traceHeaders(): Record<string, string> {
  const context = activeContext();
  return context ? headersOfContext(context) : {};
}

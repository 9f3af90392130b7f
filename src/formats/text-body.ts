import { decodeExactly, markedCharset } from '../engine/decoding.js';
import { RouteError } from '../engine/errors.js';
import type { Exchange } from '../engine/exchange.js';
import { toText } from '../engine/values.js';

function declaredCharset({ properties, headers }: Exchange): string {
  return toText(headers.get('CamelCharsetName') ?? properties.get('CamelCharsetName') ?? 'UTF-8');
}

/** The body as text without its BOM. Bytes that do not fit their charset are refused, never replaced. */
export function textBody(exchange: Exchange, format: string): string {
  const { body } = exchange;
  const blame = 'malformed';
  if (body === null) {
    const javaClass = 'org.apache.camel.InvalidPayloadException';
    throw new RouteError(javaClass, `The body is not ${format}: there is none`, { blame });
  }
  if (!Buffer.isBuffer(body)) return toText(body).replace(/^\uFEFF/, '');
  const charset = markedCharset(body) ?? declaredCharset(exchange);
  const text = decodeExactly(body, charset);
  if (text !== undefined) return text;
  const message = `The ${format} is not in ${charset}. Name its charset, such as windows-1252, in the endpoint's "charset" or the property CamelCharsetName`;
  throw new RouteError('java.io.IOException', message, { blame });
}

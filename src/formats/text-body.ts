import { RouteError } from '../engine/errors.js';
import type { Exchange } from '../engine/exchange.js';
import { toText } from '../engine/values.js';

function charsetOf(bytes: Buffer, { properties, headers }: Exchange): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'UTF-16LE';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'UTF-16BE';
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
  const charset = charsetOf(body, exchange);
  try {
    const decoder = new TextDecoder(charset, { fatal: true });
    // Unless it is streaming, Node's decoder may take Windows-1252 for ISO-8859-1.
    return decoder.decode(body, { stream: true }) + decoder.decode();
  } catch (cause) {
    const message = `The ${format} is not in ${charset}. Name its charset, such as windows-1252, in the endpoint's "charset" or the property CamelCharsetName`;
    throw new RouteError('java.io.IOException', message, { cause, blame });
  }
}

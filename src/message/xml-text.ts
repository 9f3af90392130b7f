// A body as the text of an XML document. Every reader of XML starts here, so they all agree on its encoding.
import { charsetOf, hasKnownCharset, isNonUtf8 } from './byte-text.js';
import { RouteError, type Blame } from './errors.js';
import { FileBody } from './file-body.js';
import { charsetNamed, labelledCharset, UTF_8, withoutBom, type Charset } from './text.js';
import { textsOf, type LargeText } from './text-stream.js';
import { isList, isMap, toText } from './values.js';

/** The most characters of a document that is read whole. A split by element has no such limit. */
export const MAX_XML_LENGTH = 64 * 1024 ** 2;

const DECLARATION = /^<\?xml\s[^>]*>/;
const DECLARED_ENCODING = /^(<\?xml\s[^>]{0,200}?encoding\s*=\s*["'])([\w.:-]{1,40})/;
const DECLARATION_BYTES = 300;

/** What Java holds as a DOM: a document, or the nodes that a path found. Each is kept as its text. */
export class XmlNodes {
  constructor(
    readonly nodes: readonly string[],
    readonly isDocument = false,
  ) {}

  toString(): string {
    return this.nodes.join('');
  }

  toJSON(): string {
    return this.toString();
  }
}

/** `reason` is our own. `detail` is a parser's, which may quote the document. */
export function unreadableXml(reason: string, detail?: string, blame: Blame = 'malformed'): RouteError {
  const message = detail === undefined ? reason : `${reason}: ${detail.slice(0, 200)}`;
  return new RouteError('org.xml.sax.SAXParseException', message, { blame, impersonal: reason });
}

export function declaredEncodingOf(xml: string | Buffer): string | undefined {
  return DECLARED_ENCODING.exec(
    typeof xml === 'string' ? xml : xml.toString('latin1', 0, DECLARATION_BYTES),
  )?.[2];
}

/** Text is written out as UTF-8, so a declaration that goes on with it must not name the encoding that it came in. */
export function declaredAsUtf8(text: string): string {
  return isNonUtf8(declaredEncodingOf(text)) ? text.replace(DECLARED_ENCODING, '$1UTF-8') : text;
}

function withoutDeclaration(text: string): string {
  return text.replace(DECLARATION, '').trim();
}

/** A byte order mark, or a charset that the endpoint or the message names, outranks the document's own word. */
function xmlCharsetOf(source: Buffer | FileBody, start: Buffer): Charset {
  if (hasKnownCharset(source)) return charsetOf(source);
  if (start[0] === 0x3c && start[1] === 0) return charsetNamed('UTF-16LE');
  if (start[0] === 0 && start[1] === 0x3c) return charsetNamed('UTF-16BE');
  const label = declaredEncodingOf(start);
  // A declaration that can be read as ASCII is not in UTF-16, whatever it says. .NET's string writers make those.
  if (!isNonUtf8(label) || /^utf-?16/i.test(label)) return UTF_8;
  const charset = labelledCharset(label);
  if (charset) return charset;
  throw unreadableXml('The XML declares an encoding that is not known', label);
}

function decoded(bytes: Buffer): string {
  const charset = xmlCharsetOf(bytes, bytes);
  const text = charset.decode(bytes);
  if (text !== undefined) return text;
  throw unreadableXml(
    `The XML is not in ${charset.name}. Name its encoding in its declaration, as in <?xml version="1.0" encoding="windows-1252"?>, or in the endpoint's "charset"`,
  );
}

export function xmlTooLong(): RouteError {
  const reason = `The XML is longer than ${MAX_XML_LENGTH} characters, the limit for a whole document. Split it by element first`;
  return unreadableXml(reason, undefined, 'invalid');
}

/** The whole document, with no byte order mark. */
export function xmlTextOf(value: unknown): string {
  if (value === null) throw unreadableXml('There is no XML to read');
  if (isMap(value) || isList(value))
    throw unreadableXml('This is parsed data, not XML. Write it with "marshal: jacksonXml" first');
  const text = Buffer.isBuffer(value) ? decoded(value) : withoutBom(toText(value));
  if (text.length > MAX_XML_LENGTH) throw xmlTooLong();
  return text;
}

async function charsetOfFile(file: FileBody): Promise<Charset> {
  if (file.file.charset) return file.file.charset;
  for await (const start of file.chunks()) return xmlCharsetOf(file, start);
  return UTF_8;
}

/** The document in pieces, between which other work runs. */
export async function* xmlTextsOf(source: LargeText): AsyncGenerator<string> {
  if (source instanceof FileBody) yield* textsOf(source, await charsetOfFile(source));
  else yield* textsOf(source, Buffer.isBuffer(source) ? xmlCharsetOf(source, source) : undefined);
}

/** The conversion to `org.w3c.dom.Document`. As in Camel, its text has no declaration. */
export function toXmlDocument(value: unknown): XmlNodes {
  return new XmlNodes([withoutDeclaration(xmlTextOf(value))], true);
}

import { z } from 'zod';
import { decodeLeniently } from '../../engine/model/uri.js';
import { unsupported } from '../../engine/steps/shared-options.js';
import {
  byteSize,
  duration,
  flag,
  integer,
  must,
  noEffect,
  noEffectSince,
  text,
  textList,
} from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import { mistake } from '../../message/coded.js';
import { isMap, type ValueMap } from '../../message/values.js';
import { tlsShape } from '../messaging/tls.js';

/** The kinds of text that a mail's body can be. It is always written in UTF-8, whatever charset is named. */
export const TEXT_TYPE = /^text\/[\w.+-]+(?=\s*(;|$))/i;
const HEADER_NAME = /^[a-z][\w-]*$/i;
/** These have options of their own, or say how the mail is built and where it goes. */
const RESERVED_HEADER =
  /^(to|cc|bcc|from|sender|reply-to|subject|date|message-id|mime-version|return-path|(content|resent)-.*)$/i;

const useOptions = unsupported("use the endpoint's own options", 'usa las opciones del propio endpoint');

const attachment = z.strictObject({
  fileName: text().describe(
    'A Simple expression for its name. One like `cid:logo` is an image for the HTML.',
  ),
  content: text().default('${body}').describe('A Simple expression for its bytes or text.'),
  contentType: text()
    .optional()
    .describe('A Simple expression for its media type. Default: the type that its file name implies.'),
});

const shape = {
  host: text().min(1).describe('The mail server.'),
  port: integer(1, 65535).optional().describe("The server's port. Default: 25, or 465 for `smtps`."),
  username: text().optional().describe('The user name to log in with.'),
  password: text().optional().describe('The password to log in with.'),
  passwordFile: text().optional().describe('A file that holds `password`.'),
  ...tlsShape,
  connectionTimeout: duration(1).default(30_000).describe('The longest wait for a connection.'),

  from: text().default('camel@localhost').describe('The sender.'),
  to: textList().optional().describe('The recipients, separated by commas.'),
  cc: textList().optional().describe('Those who get a copy.'),
  bcc: textList().optional().describe('Those who get a copy that the others do not see.'),
  replyTo: textList().optional().describe('Where replies go.'),
  subject: text().optional().describe('The subject.'),
  useHeaderRecipients: flag()
    .default(false)
    .describe(
      'Whether the headers `To`, `Cc` and `Bcc` give the recipients. If a step has set any of them, the options `to`, `cc` and `bcc` are all ignored.',
    ),
  useHeaderFrom: flag()
    .default(false)
    .describe('Whether the headers `From` and `Sender` give the sender, if a step has set them.'),
  useHeaderReplyTo: flag()
    .default(false)
    .describe('Whether the header `Reply-To` overrides `replyTo`, if a step has set it.'),
  useHeaderSubject: flag()
    .default(false)
    .describe('Whether the header `Subject` overrides `subject`, if a step has set it.'),
  maxHeaderAddresses: integer(1)
    .default(1)
    .describe(
      "The most addresses that a `To`, `Cc`, `Bcc` or `Reply-To` header may hold. More fail the send, so that a comma in a customer's input cannot add recipients.",
    ),
  headers: textList()
    .refine(
      (names) => names.every((name) => HEADER_NAME.test(name) && !RESERVED_HEADER.test(name)),
      phrase(
        'must name headers such as X-Priority, and none that has an option of its own or starts with Content-',
        'debe nombrar encabezados como X-Priority, y ninguno que tenga su propia opción o empiece con Content-',
      ),
    )
    .default([])
    .describe(
      'The names of further message headers to put in the mail, such as `X-Priority`. A step must have set them.',
    ),

  text: text()
    .optional()
    .describe(
      "A Simple expression for the mail's text. Default: the body, or no text if the body is an attachment.",
    ),
  contentType: text()
    .regex(
      TEXT_TYPE,
      phrase(
        'must be text/plain, text/html or other text. Send anything else in "attachments"',
        'debe ser text/plain, text/html u otro texto. Envía lo demás en "attachments"',
      ),
    )
    .default('text/plain')
    .describe(
      "The media type of the mail's text, such as `text/html`. A header `contentType` or `Content-Type` overrides it, if a step has set it to a text type.",
    ),
  alternativeBodyHeader: text()
    .default('CamelMailAlternativeBody')
    .describe('The name of the header that holds a plain-text alternative to an HTML mail.'),
  attachments: z
    .array(attachment, must('a list', 'una lista'))
    .default([])
    .describe(
      'The files to attach. Each has a `fileName`, and may have a `content` (by default the body) and a `contentType`. All three are Simple expressions.',
    ),
  attachmentsFrom: text()
    .optional()
    .describe(
      "A Simple expression that gives further attachments, as maps with `fileName`, `content` and `contentType`. The uploads in an HTTP route's `request.files` have that form.",
    ),
  useInlineAttachments: flag()
    .default(false)
    .describe('Whether attachments are marked as inline, so that mail clients show them within the text.'),
  maxMessageSize: byteSize()
    .default(25 * 1024 ** 2)
    .describe('The most bytes of text and attachments, before they are encoded.'),

  'mail.smtp.starttls.enable': flag()
    .optional()
    .describe(
      'True requires STARTTLS, and false never uses it. If unset, it is used when the server offers it, and is required with TLS settings or to log in to a host other than loopback.',
    ),
  'mail.smtp.starttls.required': flag().default(false).describe('Whether STARTTLS is required.'),
  'mail.smtp.ssl.enable': flag()
    .default(false)
    .describe('Whether TLS starts with the first byte, as in `smtps`.'),
  'mail.smtp.auth': flag().default(true).describe('Whether to log in, if there is a `username`.'),
  'mail.smtp.sendpartial': flag()
    .default(false)
    .describe('Whether the mail goes to the others when the server refuses some recipients for good.'),
  'mail.smtp.from': text()
    .optional()
    .describe("The envelope sender, which is where bounces go. Default: the mail's From address."),
  'mail.smtp.localhost': text().optional().describe('The name that the router gives itself to the server.'),
  'mail.smtp.connectiontimeout': duration(1)
    .optional()
    .describe("JavaMail's name for `connectionTimeout`, which it overrides."),
  'mail.smtp.timeout': duration(1)
    .default(120_000)
    .describe('How long the server may stay silent before the send fails, in milliseconds.'),
  'mail.smtp.writetimeout': unsupported(
    '"mail.smtp.timeout" covers writes too',
    '"mail.smtp.timeout" también cubre la escritura',
  ),
  'mail.smtp.ssl.trust': unsupported(
    'put the certificate of the server in the trust store of "sslContextParameters"',
    'pon el certificado del servidor en el almacén de confianza de "sslContextParameters"',
  ),
  'mail.smtp.ssl.protocols': unsupported(
    'the newer of TLS 1.2 and 1.3 is agreed on',
    'se acuerda el más nuevo entre TLS 1.2 y 1.3',
  ),

  debugMode: flag()
    .optional()
    .describe(
      noEffectSince("a failure quotes the server's reply.", 'un fallo cita la respuesta del servidor.'),
    )
    .meta({ alreadySo: 'false' }),
  ignoreUnsupportedCharset: flag()
    .optional()
    .describe(noEffectSince('mail is always written in UTF-8.', 'el correo siempre se escribe en UTF-8.')),
  ignoreUriScheme: noEffect(),
  useJavaMailSessionPropertiesFromHeaders: flag()
    .refine(
      (uses) => !uses,
      phrase(
        'cannot be true: write those options on the endpoint',
        'no puede ser true: escribe esas opciones en el endpoint',
      ),
    )
    .optional()
    .describe('Only `false`: no header changes the connection.'),
  additionalJavaMailProperties: useOptions,
  javaMailProperties: useOptions,
  javaMailSender: useOptions,
  session: useOptions,
  authenticator: useOptions,
  headerFilterStrategy: unsupported(
    'name the headers to send in "headers"',
    'indica en "headers" los encabezados que se envían',
  ),
};

const ADDRESS_LISTS = ['to', 'cc', 'bcc', 'replyTo'];

/**
 * JavaMail spells its properties `mail.smtps.` for that scheme. An address list stays in one piece, since a quoted name
 * may have a comma.
 */
function normalised(written: unknown): unknown {
  if (!isMap(written)) return written;
  return Object.fromEntries(
    Object.entries(written).map(([name, value]) => [
      name.replace(/^mail\.smtps\./, 'mail.smtp.'),
      ADDRESS_LISTS.includes(name) && typeof value === 'string' ? [value] : value,
    ]),
  );
}

export const mailOptions = z.preprocess(normalised, z.strictObject(shape));
export type MailOptions = z.output<typeof mailOptions>;

/** `user@host:port`, where the user may be a mail address. */
export function readServer(path: string): ValueMap {
  const [, user, host, port] = /^(?:([^:]+)@)?(\[[\da-f:.]+\]|[^\s:/@]+)(?::(\d+))?\/?$/i.exec(path) ?? [];
  if (host === undefined)
    throw mistake(
      'invalid-uri',
      'A mail server is written as host, host:port or user@host:port. The password goes in "password".',
      'Un servidor de correo se escribe como host, host:puerto o usuario@host:puerto. La contraseña va en "password".',
    );
  return {
    host: host.replace(/^\[|\]$/g, ''),
    ...(port && { port }),
    ...(user && { username: decodeLeniently(user) }),
  };
}

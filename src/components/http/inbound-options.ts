import { z } from 'zod';
import { byteSize, duration, flag, oneOf, text, textList } from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import { mistake } from '../../message/coded.js';
import { charsetOption } from './charsets.js';
import { rate } from './guards/rate-limit.js';
import { maxPartsOption } from './multipart.js';
import { methodList, pathOption } from './paths.js';
import { schemeNames, schemes, type SchemeName } from './signatures/index.js';
import type { Signer } from './signatures/scheme.js';
import { isShort, secretsOption, tooShort, warningsAbout } from './signatures/secrets.js';
import { keyOf } from './signatures/standard-webhooks.js';

const headerName = (): z.ZodString =>
  text().regex(/^[\w-]+$/, phrase('must be the name of a header', 'debe ser el nombre de un encabezado'));

/** What a sender and a door must agree on. */
export const signingOptions = z.strictObject({
  verify: oneOf(...schemeNames, 'none')
    .optional()
    .describe(
      'The signature scheme that requests must pass. Default: `standard-webhooks`, if there is a `secret`. `none` accepts any request.',
    ),
  secret: secretsOption()
    .optional()
    .describe(
      'The secret shared with the sender. To rotate it, give several, as a list or with commas. ' +
        'Without this or `verify`, the router must listen on a loopback address (the setting HOST).',
    ),
  tolerance: duration(1000)
    .default(300_000)
    .describe('How far a signed timestamp may be from the current time, in milliseconds.'),
  publicUrl: text()
    .refine(
      (url) => /^https?:\/\//.test(url) && URL.canParse(url),
      phrase('must be a URL such as https://example.com', 'debe ser una URL como https://example.com'),
    )
    .optional()
    .describe("For `twilio` behind a proxy: the origin that the sender calls, or the door's whole URL."),
  signatureHeader: headerName()
    .optional()
    .describe('For `hmac`: the header with the signature. Default: `X-Signature`.'),
  encoding: oneOf('hex', 'base64', 'base64url')
    .optional()
    .describe('For `hmac`: how the signature is encoded. Default: `hex`.'),
  algorithm: oneOf('sha1', 'sha256', 'sha384', 'sha512')
    .optional()
    .describe('For `hmac`: the hash function. Default: `sha256`.'),
  prefix: text().optional().describe('For `hmac`: what comes before the signature, such as `sha256=`.'),
  timestampHeader: headerName()
    .optional()
    .describe('For `hmac`: the header with the time. What is signed is then `timestamp.body`.'),
  timestampField: text()
    .optional()
    .describe('For `hmac`: the field of the signed JSON or form with the time, such as `meta.enviado`.'),
});

export const inboundOptions = z.strictObject({
  path: pathOption(),
  method: methodList().default(['POST']).describe('The methods that it takes.'),
  allow: textList()
    .refine(
      (ranges) => ranges.length > 0,
      phrase(
        'is empty, so nobody could send. List addresses, or leave it unset',
        'está vacío, así que nadie podría enviar. Lista direcciones, o no lo indiques',
      ),
    )
    .optional()
    .describe('The addresses and CIDR ranges that may send, IPv4 or IPv6. Any other gets 403.'),
  trustedProxies: textList()
    .optional()
    .describe(
      'The addresses and CIDR ranges of the proxies whose X-Forwarded-For header is trusted. Default: the setting TRUSTED_PROXIES.',
    ),
  rateLimit: rate()
    .optional()
    .describe('How often one address may send, such as `100/m`. Past that it gets 429.'),
  maxBodySize: byteSize()
    .default(1024 * 1024)
    .describe(
      'The largest request body, in bytes, both before and after decompression. A larger one gets 413.',
    ),
  maxParts: maxPartsOption(),
  charset: charsetOption('The charset of a body that declares none, and of a query that is not UTF-8.'),
  ...signingOptions.shape,
  secretFile: text()
    .optional()
    .describe('A file that holds `secret`, or several, one a line. It is read again when it changes.'),
  verifyToken: text()
    .regex(
      /\S/,
      phrase(
        'is empty. Give the token that you typed in at Meta, or leave it unset',
        'está vacío. Indica el token que escribiste en Meta, o no lo indiques',
      ),
    )
    .optional()
    .describe('For `meta`: the token of the GET with which Meta checks a new address.'),
  alwaysOk: flag()
    .default(false)
    .describe(
      'Whether to answer 200 when the route gives any 2xx or a 409. Refused requests and failures keep their status.',
    ),
});
export type InboundOptions = z.output<typeof inboundOptions>;
type SigningOptions = z.output<typeof signingOptions> & Pick<InboundOptions, 'verifyToken'>;

// Ignoring one of these would leave its writer believing in a check that is not made.
const ONLY_FOR: [keyof SigningOptions, SchemeName][] = [
  ['verifyToken', 'meta'],
  ['signatureHeader', 'hmac'],
  ['encoding', 'hmac'],
  ['algorithm', 'hmac'],
  ['prefix', 'hmac'],
  ['timestampHeader', 'hmac'],
  ['timestampField', 'hmac'],
];

/** Undefined when requests go unsigned. */
export function signerOf(given: SigningOptions): Signer | undefined {
  const { verify } = given;
  const [first, ...others] = given.secret?.keys ?? [];
  if (verify === 'none') return undefined;
  for (const [option, scheme] of ONLY_FOR) {
    if (given[option] !== undefined && verify !== scheme) {
      throw mistake(
        'conflicting-options',
        `"${option}" is only for "verify: ${scheme}". Use that scheme, or remove the option.`,
        `"${option}" solo sirve con "verify: ${scheme}". Usa ese esquema, o quita la opción.`,
      );
    }
  }
  if (first !== undefined)
    return schemes[verify ?? 'standard-webhooks']({ ...given, secrets: [first, ...others] });
  if (verify === undefined) return undefined;
  throw mistake(
    'missing-option',
    `"verify: ${verify}" needs a "secret": give the one that the sender signs with.`,
    `"verify: ${verify}" necesita un "secret": indica aquel con el que firma el remitente.`,
  );
}

/** Warnings to log at start. */
export function secretWarnings(given: InboundOptions): string[] {
  const { path, verify = 'standard-webhooks', secret, verifyToken } = given;
  const door = `the door inbound:${path}`;
  const read = verify === 'standard-webhooks' ? keyOf : String;
  const warnings = secret && verify !== 'none' ? warningsAbout(secret, door, read) : [];
  if (verifyToken !== undefined && isShort(verifyToken))
    warnings.push(tooShort(`The verifyToken of ${door}`));
  return warnings;
}

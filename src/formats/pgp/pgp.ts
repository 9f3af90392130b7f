import type { Key, PrivateKey } from 'openpgp';
import { z } from 'zod';
import { defineFormat, type BuildContext } from '../../engine/definitions.js';
import { byteSize, flag, integer, noEffectSince, oneOf, text } from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import { mistake } from '../../message/coded.js';
import { messageOf, RouteError } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import { toBytes, toText } from '../../message/values.js';
import { checkUsable, openPgp, readKeys, unlock } from './keys.js';
import { formOf, opened, PgpRefusal, type Opening } from './opening.js';
import { seal, type Sealing } from './sealing.js';

const PGP_EXCEPTION = 'org.bouncycastle.openpgp.PGPException';
const BY_PREFERENCE = noEffectSince(
  "the recipient's key says which to use.",
  'la clave del destinatario dice cuál usar.',
);

const options = z.strictObject({
  keyFileName: text().describe(
    'The keys to encrypt for, or our secret keys to decrypt with, as `gpg` exports them.',
  ),
  keyUserid: text()
    .optional()
    .describe('Part of the user id of the key to encrypt for, if the file has several.'),
  password: text().optional().describe('The passphrase of the secret keys in `keyFileName`.'),
  signatureKeyFileName: text()
    .optional()
    .describe("Our secret key to sign with, or the senders' keys to verify with."),
  signatureKeyUserid: text().optional().describe('Part of the user id of the key that signs.'),
  signaturePassword: text()
    .optional()
    .describe('The passphrase of the secret key in `signatureKeyFileName`.'),
  signatureVerificationOption: oneOf('optional', 'required', 'ignore', 'no_signature_allowed')
    .optional()
    .describe(
      'Whether a message must be signed. Default: `required` if `signatureKeyFileName` is set, and otherwise `optional`.',
    ),
  armored: flag().default(false).describe('Whether to write ASCII armour. Both forms are read.'),
  compressionAlgorithm: integer(0, 2)
    .default(1)
    .describe("0 for none, 1 for ZIP or 2 for ZLIB, if the recipient's key takes it."),
  maxDecompressedSize: byteSize()
    .default(64 * 1024 ** 2)
    .describe('The largest size of a message after decompression, in bytes.'),
  integrity: flag()
    .refine(
      Boolean,
      phrase(
        'must be true: a change to the message would go unseen',
        'debe ser true: un cambio en el mensaje pasaría inadvertido',
      ),
    )
    .optional()
    .describe('Messages always have an integrity check, so it can only be `true`.'),
  algorithm: integer().optional().describe(BY_PREFERENCE),
  hashAlgorithm: integer().optional().describe(BY_PREFERENCE),
  provider: text().optional().describe('No effect.'),
});

type Options = z.output<typeof options>;

interface Ring {
  option: string;
  /** Those that the user id selects. */
  chosen: Key[];
  /** Those that the passphrase unlocks. */
  secret: PrivateKey[];
}

const RINGS = {
  encryption: ['keyFileName', 'keyUserid', 'password'],
  signature: ['signatureKeyFileName', 'signatureKeyUserid', 'signaturePassword'],
} as const;

async function readRing(kind: keyof typeof RINGS, given: Options, context: BuildContext): Promise<Ring> {
  const [option, userOption, passwordOption] = RINGS[kind];
  const [file, user = '', password] = [given[option], given[userOption], given[passwordOption]];
  if (file === undefined) return { option, chosen: [], secret: [] };
  const keys = await readKeys(context.resourcePath(file), option);
  const chosen = keys.filter((key) => user === '' || key.getUserIDs().some((id) => id.includes(user)));
  if (chosen.length === 0) {
    const ids = keys.flatMap((key) => key.getUserIDs()).join('; ');
    throw mistake(
      'invalid-option',
      `No key in "${option}" has "${user}" in its user id. Set "${userOption}" to part of one of these: ${ids}`,
      `Ninguna clave de "${option}" tiene "${user}" en su id de usuario. Pon en "${userOption}" parte de uno de estos: ${ids}`,
    );
  }
  // A ring may hold other people's secret keys too, so it is enough that the passphrase unlocks one.
  const candidates = (kind === 'signature' ? chosen : keys).filter((key) => key.isPrivate());
  const names = { file: option, passphrase: passwordOption };
  const results = await Promise.allSettled(
    candidates.map((key) => unlock(key, password ? [password] : [], names)),
  );
  const secret = results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  if (secret.length === 0 && results[0]?.status === 'rejected') throw results[0].reason;
  if (secret.length === 0)
    for (const key of chosen) await checkUsable(key, kind === 'signature' ? 'verify' : 'encrypt', option);
  return { option, chosen, secret };
}

function checkOptions(given: Options): void {
  const needsKey =
    given.signatureKeyUserid ?? given.signaturePassword ?? given.signatureVerificationOption === 'required';
  if (!needsKey || given.signatureKeyFileName) return;
  throw mistake(
    'missing-option',
    'To sign or to verify, "pgp" needs "signatureKeyFileName".',
    'Para firmar o verificar, "pgp" necesita "signatureKeyFileName".',
  );
}

/** In Camel a header can choose the keys. To ignore one would encrypt the message for somebody else. */
function checkHeaders({ headers }: Exchange): void {
  const name = [...headers].find(([key]) => /^CamelPGPDataFormat(Signature)?Key/i.test(key))?.[0];
  if (name)
    throw new RouteError(PGP_EXCEPTION, `The header ${name} cannot choose a key. Use the options of "pgp".`);
}

async function sealingOf(given: Options, encryption: Ring, signature: Ring): Promise<Sealing> {
  const { uncompressed, zip, zlib } = (await openPgp()).enums.compression;
  if (!given.keyUserid && encryption.chosen.length > 1)
    throw new Error('"keyFileName" has several keys. Name the recipient in "keyUserid"');
  if (signature.chosen.length > 0 && signature.secret.length === 0)
    throw new Error('"signatureKeyFileName" has no secret key to sign with');
  return {
    encryptionKeys: encryption.chosen,
    signingKeys: signature.secret.slice(0, 1),
    isArmoured: given.armored,
    config: { preferredCompressionAlgorithm: [uncompressed, zip, zlib][given.compressionAlgorithm] ?? zip },
  };
}

function openingOf(given: Options, encryption: Ring, signature: Ring): Opening {
  const { signatureVerificationOption = given.signatureKeyFileName ? 'required' : 'optional' } = given;
  const policies = {
    optional: 'optional',
    required: 'required',
    ignore: 'ignored',
    no_signature_allowed: 'forbidden',
  } as const;
  return {
    decryptionKeys: encryption.secret,
    verificationKeys: signature.chosen,
    signature: policies[signatureVerificationOption],
    requiresEncryption: true,
    maxBytes: given.maxDecompressedSize,
    options: {
      decryptionKeys: `"${encryption.option}"`,
      verificationKeys: `"${signature.option}"`,
      signature: '"signatureVerificationOption"',
      encryption: undefined,
    },
  };
}

export const pgp = defineFormat({
  name: 'pgp',
  description: 'Encrypts and signs with OpenPGP, and decrypts and verifies.',
  guarantee:
    'No part of a message is given out until all of it has been decrypted, and its signature checked.',
  example: `
- from:
    uri: file:outbox?move=done&moveFailed=failed&durable=false
    steps:
      - marshal:
          pgp: { keyFileName: partner.asc }
      - to: file:encrypted?fileName=\${file:name}.pgp`,
  options,

  async create(given, context) {
    checkOptions(given);
    const encryption = await readRing('encryption', given, context);
    const signature = await readRing('signature', given, context);
    const opening = openingOf(given, encryption, signature);
    return {
      async marshal(exchange) {
        checkHeaders(exchange);
        const name = toText(exchange.headers.get('CamelFileName')) || '_CONSOLE';
        const bytes = toBytes(exchange.body);
        try {
          exchange.body = await seal(bytes, name, await sealingOf(given, encryption, signature));
        } catch (cause) {
          throw new RouteError(PGP_EXCEPTION, `Cannot encrypt the body: ${messageOf(cause)}.`, { cause });
        }
      },
      async unmarshal(exchange) {
        checkHeaders(exchange);
        // The route is at fault here, so the message must not be rejected.
        if (encryption.secret.length === 0)
          throw new RouteError(PGP_EXCEPTION, 'Cannot decrypt the body: "keyFileName" has no secret key.');
        const bytes = toBytes(exchange.body);
        const chunks: Uint8Array[] = [];
        try {
          for await (const chunk of opened([bytes], formOf(bytes), opening)) chunks.push(chunk);
        } catch (error) {
          if (!(error instanceof PgpRefusal)) throw error;
          throw new RouteError(PGP_EXCEPTION, `The body ${error.message}`, { blame: 'invalid' });
        }
        exchange.body = Buffer.concat(chunks);
      },
    };
  },
});

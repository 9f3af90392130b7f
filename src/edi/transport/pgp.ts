// How a partner's files are encrypted and signed. It knows nothing of what they hold, or of how they travel.
import { open, rename, rm, writeFile } from 'node:fs/promises';
import type { Key, PrivateKey } from 'openpgp';
import { z } from 'zod';
import { FileError } from '../../components/files/file-store.js';
import type { BuildContext } from '../../engine/definitions.js';
import { flag, must, text, textList } from '../../environment/options.js';
import { checkUsable, readKeys, unlock } from '../../formats/pgp/keys.js';
import { formOf, HEAD_BYTES, opened, PgpRefusal, type Opening } from '../../formats/pgp/opening.js';
import { seal, type Sealing } from '../../formats/pgp/sealing.js';
import { mistake } from '../../message/coded.js';
import { messageOf } from '../../message/errors.js';

export const pgpShape = {
  pgpPartnerKey: textList()
    .optional()
    .describe(
      "The files with the partner's public PGP keys. Our files are encrypted for all of them, and a signature by any of them is accepted.",
    ),
  pgpSecretKey: textList()
    .optional()
    .describe('The files of our secret PGP keys. The first signs, and any may decrypt.'),
  pgpPassphrase: z
    .union([text(), z.array(text())], must('text or a list', 'texto o una lista'))
    .optional()
    .describe('The passphrase of our keys, or a list of them if they differ.'),
  pgpEncrypt: flag()
    .optional()
    .describe('Whether our files are encrypted. Default: true if any PGP key is set.'),
  pgpSign: flag().optional().describe('Whether our files are signed. Default: true if any PGP key is set.'),
  pgpArmor: flag()
    .optional()
    .describe('Whether our files are ASCII-armoured instead of binary. Default: false.'),
  pgpRequireEncrypted: flag()
    .optional()
    .describe("Whether the partner's files must be encrypted. Default: true if any PGP key is set."),
  pgpRequireSigned: flag()
    .optional()
    .describe("Whether the partner's files must be signed. Default: true if any PGP key is set."),
};

type Options = z.output<z.ZodObject<typeof pgpShape>>;

export interface Pgp {
  /** Names the keys and choices that `seal` uses. It changes when they do. */
  readonly identity: string;
  /** Undefined if outgoing files go as they are. Each call gives other bytes, so a retry must keep the first. */
  seal(bytes: Buffer, fileName: string): Promise<Buffer | undefined>;
  /**
   * Streams one local file into another, in bounded memory. A file that is not acceptable gives a `FileError` of blame
   * `invalid`. Nothing is at `to` until it has been verified.
   */
  open(from: string, to: string, maxBytes: number): Promise<void>;
}

/** Each switch, and the option that has the key it needs. */
const SWITCHES = [
  ['pgpEncrypt', 'pgpPartnerKey'],
  ['pgpSign', 'pgpSecretKey'],
  ['pgpRequireEncrypted', 'pgpSecretKey'],
  ['pgpRequireSigned', 'pgpPartnerKey'],
] as const;

const OPTION_NAMES: Opening['options'] = {
  decryptionKeys: '"pgpSecretKey"',
  verificationKeys: '"pgpPartnerKey"',
  signature: '"pgpRequireSigned: false"',
  encryption: '"pgpRequireEncrypted: false"',
};

function passphrasesOf({ pgpPassphrase = [] }: Options): string[] {
  return [pgpPassphrase].flat().filter((passphrase) => passphrase !== '');
}

function checkOptions(settings: Options, hasKeys: boolean): void {
  for (const [name, key] of SWITCHES) {
    if (!(settings[name] ?? hasKeys) || settings[key]?.length) continue;
    throw mistake(
      'missing-option',
      `"${name}" needs "${key}", and is on whenever the partner has a PGP key. Give that key, or set "${name}: false".`,
      `"${name}" necesita "${key}", y está activa siempre que el socio tiene una clave PGP. Indica esa clave, o pon "${name}: false".`,
    );
  }
  if (passphrasesOf(settings).length > 0 && !settings.pgpSecretKey?.length) {
    throw mistake(
      'missing-option',
      '"pgpPassphrase" does nothing without "pgpSecretKey". Give the key, or remove the passphrase.',
      '"pgpPassphrase" no hace nada sin "pgpSecretKey". Indica la clave, o quita la frase de contraseña.',
    );
  }
  if (settings.pgpArmor && !(settings.pgpEncrypt ?? hasKeys) && !(settings.pgpSign ?? hasKeys)) {
    throw mistake(
      'conflicting-options',
      '"pgpArmor" does nothing, since our files are neither encrypted nor signed. Remove it, or turn one of those on.',
      '"pgpArmor" no hace nada, porque nuestros archivos no se cifran ni se firman. Quítala, o activa una de las dos cosas.',
    );
  }
}

class PartnerPgp implements Pgp {
  readonly identity: string;

  constructor(
    private readonly sealing: Sealing,
    private readonly opening: Omit<Opening, 'maxBytes'>,
  ) {
    // Subkeys count, because a partner may replace the one that encrypts and keep its primary key.
    const named = (keys: Key[]): string =>
      keys
        .flatMap((key) => key.getKeys().map((part) => part.getKeyID().toHex()))
        .sort()
        .join();
    const form = sealing.isArmoured ? 'armoured' : 'binary';
    this.identity = `to=${named(sealing.encryptionKeys)} by=${named(sealing.signingKeys)} ${form}`;
  }

  async seal(bytes: Buffer, fileName: string): Promise<Buffer | undefined> {
    if (this.sealing.encryptionKeys.length + this.sealing.signingKeys.length === 0) return undefined;
    try {
      return await seal(bytes, fileName, this.sealing);
    } catch (cause) {
      // A key has expired since the load. The file is not at fault, and goes once the key is replaced.
      const remedy = 'Renew the key in "pgpPartnerKey" or "pgpSecretKey", and load the routes again.';
      throw new FileError(`Cannot encrypt or sign ${fileName} (${messageOf(cause)}). ${remedy}`, {
        cause,
        blame: 'unavailable',
      });
    }
  }

  async open(from: string, to: string, maxBytes: number): Promise<void> {
    const unverified = `${to}.unverified`;
    const file = await open(from);
    try {
      const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0);
      const form = formOf(buffer.subarray(0, bytesRead));
      const content = opened(file.createReadStream({ start: 0 }), form, { ...this.opening, maxBytes });
      const copy = await open(unverified, 'w', 0o600);
      await writeFile(copy, content).finally(() => copy.close());
      await rename(unverified, to);
    } catch (error) {
      await Promise.all([unverified, to].map((path) => rm(path, { force: true })));
      if (!(error instanceof PgpRefusal)) throw error;
      throw new FileError(`The file ${error.message}`, { blame: 'invalid' });
    } finally {
      await file.close();
    }
  }
}

/** Undefined, with nothing loaded, for a partner that has no PGP key. */
export async function pgpFor(settings: Options, context: BuildContext): Promise<Pgp | undefined> {
  const { pgpPartnerKey = [], pgpSecretKey = [], pgpEncrypt = true, pgpSign = true } = settings;
  const { pgpRequireEncrypted = true, pgpRequireSigned = true, pgpArmor = false } = settings;
  const hasKeys = pgpPartnerKey.length + pgpSecretKey.length > 0;
  checkOptions(settings, hasKeys);
  if (!hasKeys) return undefined;

  const theirs: Key[] = [];
  for (const file of pgpPartnerKey)
    theirs.push(...(await readKeys(context.resourcePath(file), 'pgpPartnerKey')));
  for (const key of theirs) {
    if (pgpEncrypt) await checkUsable(key, 'encrypt', 'pgpPartnerKey');
    if (pgpRequireSigned || !pgpEncrypt) await checkUsable(key, 'verify', 'pgpPartnerKey');
  }

  const ours: PrivateKey[] = [];
  const names = { file: 'pgpSecretKey', passphrase: 'pgpPassphrase' };
  for (const file of pgpSecretKey) {
    for (const key of await readKeys(context.resourcePath(file), names.file))
      ours.push(await unlock(key, passphrasesOf(settings), names));
  }
  const signingKeys = pgpSign ? ours.slice(0, 1) : [];
  for (const key of ours) {
    if (signingKeys.includes(key)) await checkUsable(key, 'sign', names.file);
    if (pgpRequireEncrypted || !signingKeys.includes(key)) await checkUsable(key, 'decrypt', names.file);
  }

  const unlessRequired = theirs.length > 0 ? 'optional' : 'ignored';
  return new PartnerPgp(
    { encryptionKeys: pgpEncrypt ? theirs : [], signingKeys, isArmoured: pgpArmor },
    {
      decryptionKeys: ours,
      verificationKeys: theirs,
      signature: pgpRequireSigned ? 'required' : unlessRequired,
      requiresEncryption: pgpRequireEncrypted,
      options: OPTION_NAMES,
    },
  );
}

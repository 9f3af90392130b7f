// How a partner's server is reached. It knows nothing of what the files hold.
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import type { FileStore } from '../../components/files/file-store.js';
import {
  basicFtp,
  certificateFingerprints,
  defaultFtpPort,
  type FtpTls,
} from '../../components/files/ftp-login.js';
import { FtpStore } from '../../components/files/ftp-store.js';
import { FINGERPRINT } from '../../components/files/host-keys.js';
import { SftpStore } from '../../components/files/sftp-store.js';
import { algorithmShape, algorithmsOf } from '../../components/files/ssh-algorithms.js';
import { followKeyFile, readPrivateKey } from '../../components/files/ssh-key.js';
import { watchSecureContext } from '../../components/http/tls/secure-context.js';
import type { BuildContext } from '../../engine/definitions.js';
import { duration, flag, text, textList } from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import { mistake } from '../../message/coded.js';
import type { RemotePlace } from './place.js';
import { serverUrl, type ServerAddress } from './server-url.js';

export const transportShape = {
  url: serverUrl().describe('The server and base folder, as `sftp://user@host:port/base` or `ftps://…`.'),
  password: text()
    .optional()
    .describe('The password. It is required unless there is a key or a certificate of ours.'),
  keyFile: text().optional().describe('The file that holds our private key, in OpenSSH, PEM or PKCS#8 form.'),
  passphrase: text().optional().describe('The passphrase of `keyFile` or `clientCertificate`.'),
  hostKey: textList()
    .refine(
      (keys) => keys.length > 0 && keys.every((key) => FINGERPRINT.test(key)),
      phrase(
        'must be the SHA256:… fingerprint of the host key, as "ssh-keygen -l" prints it',
        'debe ser la huella SHA256:… de la clave del servidor, tal como la imprime "ssh-keygen -l"',
      ),
    )
    .optional()
    .describe("The `SHA256:…` fingerprints of an SFTP server's host keys. SFTP requires it."),
  timeout: duration(1)
    .default(30_000)
    .describe(
      'The time limit, in milliseconds, for a login, for one operation, and for a transfer that makes no progress.',
    ),
  ...algorithmShape,
  implicitTls: flag()
    .optional()
    .describe('Whether an FTPS server wants TLS from the first byte, as on port 990.'),
  caFile: text()
    .optional()
    .describe("The authorities that may issue an FTPS server's certificate, in place of the public ones."),
  certificateFingerprint: certificateFingerprints
    .optional()
    .describe(
      'Accepts only an FTPS server certificate with one of these SHA-256 fingerprints, instead of checking who issued it.',
    ),
  clientCertificate: text()
    .optional()
    .describe('Our certificate for FTPS, in PKCS#12 or PEM. Its key is in that file or in `keyFile`.'),
  allowPlainFtp: flag()
    .optional()
    .describe('Allows an `ftp://` URL, which sends the password and files in the clear.'),
};

type Options = z.output<z.ZodObject<typeof transportShape>>;

export interface Transport {
  files: FileStore;
  host: string;
  /** The server, and the folder that the partner's own folders are under. */
  base: RemotePlace;
}

/** A variable that is set to nothing, as `.env` templates leave them, counts as unset. */
function unlessEmpty(value: string | undefined): string | undefined {
  return value === '' ? undefined : value;
}

/** The options that only some schemes use. */
const SCHEMES_OF: Partial<Record<keyof Options, ServerAddress['scheme'][]>> = {
  hostKey: ['sftp'],
  keyExchangeProtocols: ['sftp'],
  ciphers: ['sftp'],
  serverHostKeys: ['sftp'],
  keyFile: ['sftp', 'ftps'],
  passphrase: ['sftp', 'ftps'],
  implicitTls: ['ftps'],
  caFile: ['ftps'],
  certificateFingerprint: ['ftps'],
  clientCertificate: ['ftps'],
  allowPlainFtp: ['ftp'],
};

const SSH_PORT = 22;

function checkOptionsFitScheme(settings: Options): void {
  const { scheme } = settings.url;
  for (const [name, schemes] of Object.entries(SCHEMES_OF)) {
    const isGiven = [settings[name as keyof Options]].flat().some(Boolean);
    if (!isGiven || schemes.includes(scheme)) continue;
    throw mistake(
      'misplaced',
      `"${name}" does nothing with ${scheme}://. Remove it, or make "url" start with ${schemes[0]}://.`,
      `"${name}" no hace nada con ${scheme}://. Quítala, o haz que "url" empiece con ${schemes[0]}://.`,
    );
  }
}

async function sftpTransport(settings: Options, context: BuildContext): Promise<Transport> {
  const { host, port = SSH_PORT, username, base } = settings.url;
  const { hostKey } = settings;
  if (!hostKey) {
    const scan = `ssh-keyscan -p ${port} ${host} | ssh-keygen -lf -`;
    throw mistake(
      'unpinned-host',
      `"hostKey" is required for SFTP. Set it to a fingerprint from: ${scan}`,
      `SFTP requiere "hostKey". Pon en ella una huella de: ${scan}`,
    );
  }
  const password = unlessEmpty(settings.password) ?? settings.url.password;
  const keyFile = unlessEmpty(settings.keyFile);
  if (password === undefined && keyFile === undefined) {
    throw mistake(
      'missing-option',
      'The partner has no way to log in to its SFTP server. Give it "password" or "keyFile".',
      'El socio no tiene cómo iniciar sesión en su servidor SFTP. Dale "password" o "keyFile".',
    );
  }
  const keyText = keyFile === undefined ? undefined : readFileSync(context.resourcePath(keyFile), 'utf8');
  const names = { file: 'keyFile', passphrase: 'passphrase' };
  const readKey = (key: string): ReturnType<typeof readPrivateKey> =>
    readPrivateKey(key, unlessEmpty(settings.passphrase), names);
  const privateKey = keyText === undefined ? undefined : await readKey(keyText);
  const files = new SftpStore({
    host,
    port,
    username,
    password,
    privateKey,
    currentKey: privateKey && followKeyFile(context.resourcePath(keyFile ?? ''), privateKey, readKey),
    ...algorithmsOf(settings),
    hostKey,
    timeoutMs: settings.timeout,
  });
  return { files, host, base: { login: `${username}@${host}:${port}`, hostKeys: hostKey, folder: base } };
}

async function tlsOf(settings: Options, context: BuildContext): Promise<FtpTls> {
  const { implicitTls = false, certificateFingerprint: fingerprints = [] } = settings;
  const [caFile, certificate] = [unlessEmpty(settings.caFile), unlessEmpty(settings.clientCertificate)];
  const [keyFile, password] = [unlessEmpty(settings.keyFile), unlessEmpty(settings.passphrase)];
  if (caFile && fingerprints.length > 0) {
    throw mistake(
      'conflicting-options',
      'A pinned certificate needs no authority. Give "caFile" or "certificateFingerprint", not both.',
      'Un certificado fijado no necesita ninguna autoridad. Indica "caFile" o "certificateFingerprint", no ambos.',
    );
  }
  if (!certificate && (keyFile ?? password)) {
    throw mistake(
      'missing-option',
      'With ftps://, "keyFile" and "passphrase" belong to "clientCertificate". Give that too, or remove them.',
      'Con ftps://, "keyFile" y "passphrase" son de "clientCertificate". Indícalo también, o quítalas.',
    );
  }
  const locate = (reference: string): string => context.resourcePath(reference);
  const secureContext = await watchSecureContext({
    trustStore: caFile ? { resource: caFile, locate } : undefined,
    keyStore: certificate ? { resource: certificate, keyFile, password, locate } : undefined,
  });
  return { isImplicit: implicitTls, fingerprints, context: secureContext };
}

async function ftpTransport(
  scheme: 'ftp' | 'ftps',
  settings: Options,
  context: BuildContext,
): Promise<Transport> {
  const { host, port = defaultFtpPort(settings.implicitTls), username, base } = settings.url;
  if (scheme === 'ftp' && !settings.allowPlainFtp) {
    throw mistake(
      'missing-option',
      'With ftp:// the password and the files travel in the clear. Use ftps://, or set "allowPlainFtp: true".',
      'Con ftp:// la contraseña y los archivos viajan sin cifrar. Usa ftps://, o pon "allowPlainFtp: true".',
    );
  }
  const password = unlessEmpty(settings.password) ?? settings.url.password ?? '';
  if (!password && !settings.clientCertificate) {
    throw mistake(
      'missing-option',
      'The partner has no way to log in to its FTP server. Give it "password".',
      'El socio no tiene cómo iniciar sesión en su servidor FTP. Dale "password".',
    );
  }
  const tls = scheme === 'ftps' ? await tlsOf(settings, context) : undefined;
  await basicFtp();
  return {
    files: new FtpStore({
      host,
      port,
      username,
      password,
      tls,
      timeoutMs: settings.timeout,
      needsDotFilesListed: true,
    }),
    host,
    base: { scheme, login: `${username}@${host}:${port}`, hostKeys: tls?.fingerprints ?? [], folder: base },
  };
}

export async function transportFor(settings: Options, context: BuildContext): Promise<Transport> {
  checkOptionsFitScheme(settings);
  const { scheme } = settings.url;
  return scheme === 'sftp' ? sftpTransport(settings, context) : ftpTransport(scheme, settings, context);
}

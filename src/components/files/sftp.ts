import { posix } from 'node:path';
import type { ParsedKey } from 'ssh2';
import { z } from 'zod';
import { defineComponent, type BuildContext, type ComponentDefinition } from '../../engine/definitions.js';
import type { Service } from '../../engine/runtime/service.js';
import { duration, flag, integer, noEffectSince, oneOf, text, textList } from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import { coded, errorOf, mistake } from '../../message/coded.js';
import { digestOf } from './account.js';
import type { FileLocation } from './file-names.js';
import type { FilePollers } from './file-pollers.js';
import { ANY_HOST_KEY, FINGERPRINT, knownFingerprints, type HostKeys } from './host-keys.js';
import { readAddress, serverEndpoints, serverShape } from './server-endpoint.js';
import type { SftpOptions } from './sftp-login.js';
import { SftpStore } from './sftp-store.js';
import { algorithmShape, algorithmsOf } from './ssh-algorithms.js';
import { followKeyFile, readPrivateKey } from './ssh-key.js';

const options = z.strictObject({
  ...serverShape,
  port: integer(1, 65535).default(22).describe("The server's port."),
  username: text().describe('The user name to log in with.'),
  password: text().optional().describe('The password to log in with.'),
  privateKeyFile: text()
    .optional()
    .describe('The file with the private key to log in with, in OpenSSH, PEM or PKCS#8 form.'),
  privateKeyPassphrase: text().optional().describe('The passphrase of `privateKeyFile`.'),
  hostKey: textList()
    // A URI's query turns a fingerprint's `+` into a space.
    .transform((all) => all.map((one) => one.replaceAll(' ', '+')))
    .refine(
      (all) => all.every((one) => FINGERPRINT.test(one)),
      phrase(
        'must be SHA256:… as ssh-keygen -l prints it',
        'debe ser SHA256:… tal como lo imprime ssh-keygen -l',
      ),
    )
    .optional()
    .describe(
      "The accepted fingerprints of the server's host key, as `ssh-keygen -l` prints them, with `SHA256:` in front.",
    ),
  knownHostsFile: text().optional().describe("An OpenSSH `known_hosts` file that has the server's key."),
  strictHostKeyChecking: oneOf('yes', 'no')
    .default('yes')
    .describe(
      "Whether the server's key must be known from `hostKey` or `knownHostsFile`. If neither gives one, `no` accepts any server, with a warning.",
    ),
  ...algorithmShape,
  passiveMode: flag()
    .optional()
    .describe(
      noEffectSince(
        'SFTP has no separate connection for data.',
        'SFTP no tiene una conexión aparte para los datos.',
      ),
    ),
  serverAliveInterval: duration().optional().describe('No effect, as `disconnect`.'),
  serverAliveCountMax: integer().optional().describe('No effect, as `disconnect`.'),
  preferredAuthentications: text()
    .optional()
    .describe(
      noEffectSince(
        'the password or key that is set decides.',
        'lo decide la contraseña o la clave que se indique.',
      ),
    ),
  jschLoggingLevel: text().optional().describe('No effect.'),
  ignoreFileNotFoundOrPermissionError: flag()
    .optional()
    .describe(
      noEffectSince(
        'a file that cannot be read is reported once, and the others go on.',
        'un archivo que no se puede leer se informa una vez, y los demás siguen.',
      ),
    ),
  useUserKnownHostsFile: flag()
    .optional()
    .describe(noEffectSince('name the file in `knownHostsFile`.', 'indica el archivo en `knownHostsFile`.')),
});

type Options = z.output<typeof options>;

/** Endpoints with the same login share their connections and their decrypted key, however many `toD` makes. */
class SftpStores implements Service {
  private readonly stores = new Map<string, SftpStore>();
  private readonly keys = new Map<string, Promise<ParsedKey>>();

  privateKey(text: string, passphrase: string | undefined): Promise<ParsedKey> {
    const id = JSON.stringify([text, passphrase]);
    const names = { file: 'privateKeyFile', passphrase: 'privateKeyPassphrase' };
    const key = this.keys.get(id) ?? readPrivateKey(text, passphrase, names);
    this.keys.set(id, key);
    return key;
  }

  get(login: SftpOptions): SftpStore {
    const key = JSON.stringify([digestOf(login), login.hostKey, login.timeoutMs, algorithmsOf(login)]);
    const store = this.stores.get(key) ?? new SftpStore(login);
    this.stores.set(key, store);
    return store;
  }

  async stop(): Promise<void> {
    for (const store of this.stores.values()) await store.close();
  }
}

async function hostKeysOf(given: Options, context: BuildContext): Promise<HostKeys> {
  const { host, port, hostKey = [], knownHostsFile } = given;
  const known = knownHostsFile ? knownFingerprints(await context.resource(knownHostsFile), host, port) : [];
  if (hostKey.length + known.length > 0) return [...hostKey, ...known];
  if (given.strictHostKeyChecking === 'no') {
    context.afterLoad(() =>
      coded(
        'unpinned-host',
        `The host key of ${host} is not checked, so anyone may pose as it. Set "hostKey".`,
        `La clave del servidor ${host} no se comprueba, así que cualquiera puede hacerse pasar por él. Indica "hostKey".`,
      ),
    );
    return ANY_HOST_KEY;
  }
  const scan = `ssh-keyscan -p ${port} ${host}`;
  throw errorOf(
    knownHostsFile
      ? coded(
          'unpinned-host',
          `"knownHostsFile" has no key for ${host}, port ${port}. Add the line from: ${scan}`,
          `"knownHostsFile" no tiene ninguna clave para ${host}, puerto ${port}. Agrega la línea que da: ${scan}`,
        )
      : coded(
          'unpinned-host',
          `The host key of ${host} must be pinned. Set "knownHostsFile", or "hostKey" to a fingerprint from: ${scan} | ssh-keygen -lf -`,
          `Hay que fijar la clave del servidor ${host}. Indica "knownHostsFile", o pon en "hostKey" una huella de: ${scan} | ssh-keygen -lf -`,
        ),
  );
}

async function locationOf(given: Options, context: BuildContext): Promise<FileLocation> {
  const { host, port, username, password, privateKeyFile } = given;
  const hostKey = await hostKeysOf(given, context);
  if (!password && !privateKeyFile)
    throw mistake(
      'missing-option',
      'To log in, "sftp" needs "password" or "privateKeyFile".',
      'Para iniciar sesión, "sftp" necesita "password" o "privateKeyFile".',
    );
  const stores = context.shared(SftpStores);
  await context.use(stores);
  const keyText = privateKeyFile ? await context.resource(privateKeyFile) : '';
  // An empty file beside a password is how a secret that is not set gets mounted.
  const hasKey = keyText !== '' || !password;
  const readKey = (key: string): Promise<ParsedKey> => stores.privateKey(key, given.privateKeyPassphrase);
  const privateKey = hasKey ? await readKey(keyText) : undefined;
  const store = stores.get({
    host,
    port,
    username,
    password: password === '' ? undefined : password,
    privateKey,
    currentKey: privateKey && followKeyFile(context.resourcePath(privateKeyFile ?? ''), privateKey, readKey),
    ...algorithmsOf(given),
    hostKey,
    timeoutMs: given.timeout,
  });
  return { store, host, folder: posix.normalize(given.directoryName) };
}

export const sftp = (pollers: FilePollers, dataFolder: string): ComponentDefinition =>
  defineComponent({
    name: 'sftp',
    description:
      'As `file`, on an SFTP server. A finished file stays there unless `move` or `delete` is set.',
    path: (path) => readAddress('sftp', path),
    options,
    ...serverEndpoints(pollers, dataFolder, locationOf),
  });

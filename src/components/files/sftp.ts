import { posix } from 'node:path';
import { z } from 'zod';
import { defineComponent, type BuildContext, type ComponentDefinition } from '../../engine/definitions.js';
import { decodeLeniently } from '../../engine/loading/uri.js';
import { duration, flag, integer, oneOf, text, textList } from '../../engine/options.js';
import type { Service } from '../../engine/ports.js';
import type { ValueMap } from '../../engine/values.js';
import { fileReceiver } from './file-consumer.js';
import type { Site } from './file-names.js';
import { fileShape } from './file-options.js';
import type { FilePollers } from './file-pollers.js';
import { fileProducer } from './file-producer.js';
import { ANY_HOST_KEY, FINGERPRINT, knownFingerprints, type HostKeys } from './host-keys.js';
import type { SftpOptions } from './sftp-connection.js';
import { SftpStore } from './sftp-store.js';

const options = z.strictObject({
  host: text().describe("The server's name or address."),
  port: integer(1, 65535).default(22).describe("The server's port."),
  directoryName: text()
    .default('.')
    .describe('The folder, from where the login starts; after two slashes, from the root.'),
  username: text().describe('Who logs in.'),
  password: text().optional().describe('Their password.'),
  privateKeyFile: text().optional().describe('The file of their private key.'),
  privateKeyPassphrase: text().optional().describe("That key's passphrase."),
  hostKey: textList()
    // A URI's query turns a fingerprint's `+` into a space.
    .transform((all) => all.map((one) => one.replaceAll(' ', '+')))
    .refine((all) => all.every((one) => FINGERPRINT.test(one)), 'must be SHA256:… as ssh-keygen -l prints it')
    .optional()
    .describe("The fingerprints of the server's host key."),
  knownHostsFile: text().optional().describe("An OpenSSH `known_hosts` file that has the server's key."),
  strictHostKeyChecking: oneOf('yes', 'no')
    .default('yes')
    .describe('`no`, with no key pinned, trusts whoever answers.'),
  timeout: duration(1).default(30_000).describe('How long one operation may take, connecting included.'),
  ...fileShape,
  binary: flag().optional().describe('No effect: files always travel unchanged.'),
  passiveMode: flag().optional().describe('No effect: SFTP has one connection.'),
  stepwise: flag().optional().describe('No effect: whole paths are always used.'),
  disconnect: flag().optional().describe('No effect: a connection is kept, and opened again when lost.'),
  connectTimeout: duration().optional().describe('No effect: `timeout` covers connecting.'),
  soTimeout: duration().optional().describe('No effect: `timeout` covers every operation.'),
  serverAliveInterval: duration().optional().describe('No effect, as `disconnect`.'),
  serverAliveCountMax: integer().optional().describe('No effect, as `disconnect`.'),
  maximumReconnectAttempts: integer().optional().describe('No effect, as `disconnect`.'),
  reconnectDelay: duration().optional().describe('No effect, as `disconnect`.'),
  disconnectOnBatchComplete: flag().optional().describe('No effect, as `disconnect`.'),
  throwExceptionOnConnectFailed: flag()
    .optional()
    .describe('No effect: a failed poll is logged and tried again.'),
  preferredAuthentications: text().optional().describe('No effect: the password or key that is set decides.'),
  streamDownload: flag().optional().describe('No effect: a file is read whole, up to `maxFileSize`.'),
  localWorkDirectory: text().optional().describe('No effect, as `streamDownload`.'),
  fastExistsCheck: flag().optional().describe('No effect: the server is always asked for the one file.'),
  separator: oneOf('UNIX', 'Auto').optional().describe('No effect: paths always use `/`.'),
  jschLoggingLevel: text().optional().describe('No effect.'),
  useUserKnownHostsFile: flag().optional().describe('No effect: name the file in `knownHostsFile`.'),
});

type Options = z.output<typeof options>;

const ADDRESS =
  /^(?:(?<username>[^:/]*)(?::(?<password>[^/]*))?@)?(?<host>\[[^\]]+\]|[^:/@]+)(?::(?<port>[^/]*))?(?:\/(?<directoryName>.*))?$/s;

function readAddress(path: string): ValueMap {
  const parts: Record<string, string | undefined> | undefined = ADDRESS.exec(path)?.groups;
  if (!parts) throw new Error('An SFTP address is written sftp://user@host:port/folder.');
  parts.host = parts.host?.replace(/^\[|\]$/g, '');
  return Object.fromEntries(
    Object.entries(parts).flatMap(([name, part]) => (part ? [[name, decodeLeniently(part)]] : [])),
  );
}

/** Endpoints with the same login share a connection, however many `toD` makes. */
class SftpStores implements Service {
  private readonly stores = new Map<string, SftpStore>();

  get(login: SftpOptions): SftpStore {
    const key = JSON.stringify(login);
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
    context.afterLoad(
      () => `The host key of ${host} is not checked, so anyone may pose as it. Set "hostKey".`,
    );
    return ANY_HOST_KEY;
  }
  const scan = `ssh-keyscan -p ${port} ${host}`;
  throw new Error(
    knownHostsFile
      ? `"knownHostsFile" has no key for ${host}, port ${port}. Add the line from: ${scan}`
      : `The host key of ${host} must be pinned. Set "knownHostsFile", or "hostKey" to a fingerprint from: ${scan} | ssh-keygen -lf -`,
  );
}

async function siteOf(given: Options, context: BuildContext): Promise<Site> {
  const { host, port, username, password, privateKeyFile } = given;
  const hostKey = await hostKeysOf(given, context);
  if (!password && !privateKeyFile)
    throw new Error('To log in, "sftp" needs "password" or "privateKeyFile".');
  const stores = context.shared(SftpStores);
  await context.use(stores);
  const store = stores.get({
    host,
    port,
    username,
    password: password === '' ? undefined : password,
    privateKey: privateKeyFile ? await context.resource(privateKeyFile) : undefined,
    passphrase: given.privateKeyPassphrase,
    hostKey,
    timeoutMs: given.timeout,
  });
  return { store, host, folder: posix.normalize(given.directoryName) };
}

export const sftp = (pollers: FilePollers): ComponentDefinition =>
  defineComponent({
    name: 'sftp',
    description:
      'As `file`, on an SFTP server. A finished file stays there unless `move` or `delete` is set.',
    path: readAddress,
    options,
    producer: async (given, context) => fileProducer(given, await siteOf(given, context), context),
    receiver: async (given, context) => fileReceiver(given, await siteOf(given, context), context),
    consumer: async (given, route, context) =>
      pollers.create(given, await siteOf(given, context), route, context),
  });

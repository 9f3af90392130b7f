import { posix } from 'node:path';
import { z } from 'zod';
import { defineComponent, type BuildContext, type ComponentDefinition } from '../../engine/definitions.js';
import type { Service } from '../../engine/runtime/service.js';
import { flag, integer, noEffectSince, oneOf, text } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import { SSLContextParameters } from '../http/tls/ssl-context-parameters.js';
import { sslContextOf, tlsShape } from '../messaging/tls.js';
import { digestOf } from './account.js';
import type { FileLocation } from './file-names.js';
import type { FilePollers } from './file-pollers.js';
import {
  basicFtp,
  certificateFingerprints,
  defaultFtpPort,
  type FtpOptions,
  type FtpTls,
} from './ftp-login.js';
import { FtpStore } from './ftp-store.js';
import { readAddress, serverEndpoints, serverShape } from './server-endpoint.js';

const ALWAYS_PROTECTED = noEffectSince(
  'data connections are always encrypted.',
  'las conexiones de datos siempre se cifran.',
);

const ftpOptions = z.strictObject({
  ...serverShape,
  port: integer(1, 65535).optional().describe("The server's port. Default: 21, or 990 for implicit TLS."),
  username: text().default('anonymous').describe('The user name to log in with.'),
  password: text().default('').describe('The password to log in with.'),
  passiveMode: flag()
    .optional()
    .describe(noEffectSince('passive mode is always used.', 'siempre se usa el modo pasivo.'))
    .meta({ alreadySo: 'true' }),
  transferLoggingLevel: text().optional().describe('No effect.'),
});

const ftpsOptions = ftpOptions.extend({
  implicit: flag()
    .default(false)
    .describe('Whether TLS starts with the first byte, and not after `AUTH TLS`.'),
  ...tlsShape,
  certificateFingerprint: certificateFingerprints
    .optional()
    .describe(
      'Accepts only a server certificate with one of these SHA-256 fingerprints, instead of checking who issued it.',
    ),
  securityProtocol: oneOf('TLS', 'TLSv1.2', 'TLSv1.3')
    .optional()
    .describe(
      noEffectSince(
        'the newer of TLS 1.2 and 1.3 is agreed on.',
        'se acuerda el más nuevo entre TLS 1.2 y 1.3.',
      ),
    )
    .meta({ alreadySo: 'TLS' }),
  execProt: text().optional().describe(ALWAYS_PROTECTED).meta({ alreadySo: 'P' }),
  execPbsz: integer().optional().describe(ALWAYS_PROTECTED).meta({ alreadySo: '0' }),
  disableSecureDataChannelDefaults: flag().optional().describe(ALWAYS_PROTECTED).meta({ alreadySo: 'false' }),
});

/** Endpoints with the same login share their connections, however many `toD` makes. */
class FtpStores implements Service {
  readonly publicAuthorities = new SSLContextParameters({});
  private readonly byTrust = new Map<FtpTls['context'] | undefined, Map<string, FtpStore>>();

  get(login: FtpOptions): FtpStore {
    const stores = this.byTrust.get(login.tls?.context) ?? new Map<string, FtpStore>();
    const key = JSON.stringify([digestOf(login), login.timeoutMs, login.tls]);
    const store = stores.get(key) ?? new FtpStore(login);
    this.byTrust.set(login.tls?.context, stores.set(key, store));
    return store;
  }

  async stop(): Promise<void> {
    for (const stores of this.byTrust.values()) for (const store of stores.values()) await store.close();
  }
}

async function locationOf(
  given: z.output<typeof ftpOptions>,
  context: BuildContext,
  tls?: FtpTls,
): Promise<FileLocation> {
  const { host, port = defaultFtpPort(tls?.isImplicit), username, password } = given;
  if (!password && !tls && username !== 'anonymous') {
    throw mistake(
      'missing-option',
      'To log in as a user, "ftp" needs "password".',
      'Para iniciar sesión con un usuario, "ftp" necesita "password".',
    );
  }
  await basicFtp();
  const stores = context.shared(FtpStores);
  await context.use(stores);
  const store = stores.get({ host, port, username, password, tls, timeoutMs: given.timeout });
  return { store, host, folder: posix.normalize(given.directoryName) };
}

async function secureLocationOf(
  given: z.output<typeof ftpsOptions>,
  context: BuildContext,
): Promise<FileLocation> {
  const { implicit, certificateFingerprint: fingerprints = [] } = given;
  const parameters = (await sslContextOf(given, context)) ?? context.shared(FtpStores).publicAuthorities;
  return locationOf(given, context, {
    isImplicit: implicit,
    fingerprints,
    context: await parameters.watch(),
  });
}

const GUARANTEE =
  'A file is read at least once, and stays there unless `move` or `delete` is set. A write ends when the server has ' +
  'the whole file; without `tempFileName`, a failed one may leave a part.';

const exampleOf = (scheme: string): string => `
- from:
    uri: ${scheme}://shop@files.partner.example/outbox
    parameters: { password: '{{env:FTP_PASSWORD}}', move: done, delay: 1m, durable: true }
    steps:
      - to: file:inbox`;

export const ftp = (pollers: FilePollers, dataFolder: string): ComponentDefinition =>
  defineComponent({
    name: 'ftp',
    description: `As \`file\`, on an FTP server, with the password and files in the clear.`,
    guarantee: GUARANTEE,
    example: exampleOf('ftp'),
    path: (path) => readAddress('ftp', path),
    options: ftpOptions,
    ...serverEndpoints<z.output<typeof ftpOptions>>(pollers, dataFolder, locationOf),
  });

export const ftps = (pollers: FilePollers, dataFolder: string): ComponentDefinition =>
  defineComponent({
    name: 'ftps',
    description: `As \`file\`, on an FTP server over TLS, whose certificate is verified.`,
    guarantee: GUARANTEE,
    example: exampleOf('ftps'),
    path: (path) => readAddress('ftps', path),
    options: ftpsOptions,
    ...serverEndpoints(pollers, dataFolder, secureLocationOf),
  });

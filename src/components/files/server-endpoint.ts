// What `sftp:`, `ftp:` and `ftps:` have in common.
import { join } from 'node:path';
import type { z } from 'zod';
import type { BuildContext, ComponentDefinition } from '../../engine/definitions.js';
import { decodeLeniently } from '../../engine/model/uri.js';
import { duration, flag, integer, noEffectSince, oneOf, text } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import type { ValueMap } from '../../message/values.js';
import type { FileLocation } from './file-names.js';
import { fileShape } from './file-options.js';
import type { FilePollers } from './file-pollers.js';
import { fileProducer } from './file-producer.js';

export const serverShape = {
  host: text().describe("The server's name or address."),
  directoryName: text()
    .default('.')
    .describe(
      "The folder, relative to the login's home folder. For an absolute path, put two slashes after the host.",
    ),
  timeout: duration(1)
    .default(30_000)
    .describe(
      'The time limit, in milliseconds, for a login, for one operation, and for a transfer that makes no progress.',
    ),
  ...fileShape,
  keepLastModified: flag()
    .default(false)
    .describe(
      noEffectSince(
        'as in Camel, the server dates its files.',
        'como en Camel, el servidor fecha sus archivos.',
      ),
    )
    .meta({ alreadySo: 'false' }),
  binary: flag()
    .optional()
    .describe(noEffectSince('files always travel unchanged.', 'los archivos siempre viajan sin cambios.'))
    .meta({ alreadySo: 'true' }),
  stepwise: flag()
    .optional()
    .describe(noEffectSince('whole paths are always used.', 'siempre se usan direcciones completas.')),
  disconnect: flag()
    .optional()
    .describe(
      noEffectSince(
        'a connection is kept, and opened again when lost.',
        'la conexión se mantiene, y se vuelve a abrir si se pierde.',
      ),
    ),
  connectTimeout: duration()
    .optional()
    .describe(noEffectSince('`timeout` covers connecting.', '`timeout` cubre la conexión.')),
  soTimeout: duration()
    .optional()
    .describe(noEffectSince('`timeout` covers every operation.', '`timeout` cubre todas las operaciones.')),
  maximumReconnectAttempts: integer().optional().describe('No effect, as `disconnect`.'),
  reconnectDelay: duration().optional().describe('No effect, as `disconnect`.'),
  disconnectOnBatchComplete: flag().optional().describe('No effect, as `disconnect`.'),
  throwExceptionOnConnectFailed: flag()
    .optional()
    .describe(
      noEffectSince(
        'a failed poll is logged and tried again.',
        'un sondeo fallido se registra y se reintenta.',
      ),
    ),
  streamDownload: flag()
    .optional()
    .describe(
      noEffectSince(
        'a file is downloaded before its route starts.',
        'un archivo se descarga antes de que empiece su ruta.',
      ),
    ),
  localWorkDirectory: text()
    .optional()
    .describe(
      'The local folder that files over 64 MiB are downloaded to. Default: `spool` under `ARRIERO_DATA`.',
    ),
  fastExistsCheck: flag()
    .optional()
    .describe(
      noEffectSince(
        'the server is always asked for the one file.',
        'al servidor siempre se le pregunta solo por ese archivo.',
      ),
    ),
  separator: oneOf('UNIX', 'Auto')
    .optional()
    .describe(noEffectSince('paths always use `/`.', 'las direcciones siempre usan `/`.')),
};

const ADDRESS =
  /^(?:(?<username>[^:/]*)(?::(?<password>[^/]*))?@)?(?<host>\[[^\]]+\]|[^:/@]+)(?::(?<port>[^/]*))?(?:\/(?<directoryName>.*))?$/s;

export function readAddress(scheme: string, path: string): ValueMap {
  const parts: Record<string, string | undefined> | undefined = ADDRESS.exec(path)?.groups;
  if (!parts)
    throw mistake(
      'invalid-uri',
      `An ${scheme.toUpperCase()} address is written ${scheme}://user@host:port/folder.`,
      `Una dirección ${scheme.toUpperCase()} se escribe ${scheme}://usuario@servidor:puerto/carpeta.`,
    );
  parts.host = parts.host?.replace(/^\[|\]$/g, '');
  return Object.fromEntries(
    Object.entries(parts).flatMap(([name, part]) => (part ? [[name, decodeLeniently(part)]] : [])),
  );
}

export function serverEndpoints<Options extends z.output<z.ZodObject<typeof serverShape>>>(
  pollers: FilePollers,
  dataFolder: string,
  locate: (given: Options, context: BuildContext) => Promise<FileLocation>,
): Pick<ComponentDefinition<Options>, 'allowsDryRun' | 'producer' | 'receiver' | 'consumer'> {
  const locateToRead: typeof locate = async (given, context) => ({
    ...(await locate(given, context)),
    spoolFolder: given.localWorkDirectory ?? join(dataFolder, 'spool'),
  });
  return {
    allowsDryRun: true,
    producer: async (given, context) => fileProducer(given, await locate(given, context), context),
    receiver: async (given, context) => pollers.receiver(given, await locateToRead(given, context), context),
    consumer: async (given, route, context) =>
      pollers.create(given, await locateToRead(given, context), route, context),
  };
}

import type { SecureContext } from 'node:tls';
import type { z } from 'zod';
import type { BuildContext } from '../../engine/definitions.js';
import { flag, text } from '../../environment/options.js';
import type { Current } from '../../environment/secret-file.js';
import { mistake } from '../../message/coded.js';
import {
  globalSslContext,
  sslContextNamed,
  type SSLContextParameters,
} from '../http/tls/ssl-context-parameters.js';

/** Undefined stands for the public authorities, and no certificate of ours. */
export type Trust = Current<SecureContext> | undefined;

export const tlsShape = {
  sslContextParameters: text()
    .optional()
    .describe(
      'The `sslContextParameters` bean or entry, as `#name`, with the client certificate and the certificate authorities to trust.',
    ),
  useGlobalSslContextParameters: flag()
    .default(false)
    .describe(
      'Whether to take the TLS settings from the properties `camel.ssl.*`, or else from the first `sslContextParameters` entry.',
    ),
};

export async function sslContextOf(
  given: z.output<z.ZodObject<typeof tlsShape>>,
  context: BuildContext,
): Promise<SSLContextParameters | undefined> {
  if (given.sslContextParameters) return sslContextNamed(given.sslContextParameters, context);
  return given.useGlobalSslContextParameters ? globalSslContext(context) : undefined;
}

/** Whoever names certificates believes the connection to be encrypted. */
export function certificatesWithoutTls(scheme: string): Error {
  return mistake(
    'conflicting-options',
    `"sslContextParameters" is given, but the address is not encrypted. Start it with ${scheme}://.`,
    `Se indicó "sslContextParameters", pero la dirección no va cifrada. Empiézala con ${scheme}://.`,
  );
}

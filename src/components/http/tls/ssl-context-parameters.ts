// Camel's three ways to describe a client's certificate and the authorities that it trusts: the JSSE beans, the entry
// `sslContextParameters`, and the properties `camel.ssl.*`.
import type { SecureContext } from 'node:tls';
import { z } from 'zod';
import { defineBean, defineEntry, type BuildContext, type Class } from '../../../engine/definitions.js';
import { flag, mapping, noEffectSince, noEffectText, oneOf, text } from '../../../environment/options.js';
import { phrase } from '../../../environment/schema-words.js';
import type { Current } from '../../../environment/secret-file.js';
import { mistake } from '../../../message/coded.js';
import { entryOf, isMap, setEntry, type ValueMap } from '../../../message/values.js';
import { verbatim, words, type Words } from '../../../message/words.js';
import { watchSecureContext, type StoreAddress, type TlsSettings } from './secure-context.js';

const JSSE = 'org.apache.camel.support.jsse';

export class SSLContextParameters {
  private watching: Promise<Current<SecureContext>> | undefined;

  constructor(private readonly settings: TlsSettings) {}

  /** The stores are opened when an endpoint first asks, so a route test that stubs the endpoint needs none. */
  watch(): Promise<Current<SecureContext>> {
    return (this.watching ??= watchSecureContext(this.settings));
  }
}

class KeyStoreParameters {
  constructor(readonly address: StoreAddress) {}
}

class ManagersParameters {
  constructor(
    readonly store: StoreAddress,
    readonly keyPassword?: string,
  ) {}
}

/** Camel also takes `a.b: c` for `a: {b: c}`, beside an `a: '#class:…'` that only says what to construct. */
function nested(properties: unknown): unknown {
  if (!isMap(properties)) return properties;
  const result: ValueMap = {};
  for (const [path, value] of Object.entries(properties)) {
    if (typeof value === 'string' && value.startsWith('#class:')) continue;
    const [name = '', ...rest] = path.split('.');
    const [earlier, given] = [entryOf(result, name), rest.length > 0 ? { [rest.join('.')]: value } : value];
    setEntry(result, name, isMap(earlier) && isMap(given) ? { ...earlier, ...given } : given);
  }
  return result;
}

function part(what: Words): z.ZodType<string | ValueMap> {
  return z
    .union([text(), mapping()], phrase(`must be ${what.en}`, `debe ser ${what.es}`))
    .describe(`Either ${what.en}.`);
}

const keyFile = text().optional().describe('The private key, when it is in a PEM file of its own.');
const sharedShape = {
  certAlias: text().optional().describe('Which key to use, when the key store has several.'),
  secureSocketProtocol: oneOf('TLS', 'TLSv1.2', 'TLSv1.3')
    .optional()
    .describe('The newest version of TLS to use. None older than 1.2 is used.'),
  provider: noEffectText(),
  sessionTimeout: noEffectText(),
};

const storeOptions = z.strictObject({
  resource: text().describe('A PKCS#12 or PEM file. It is read again when it changes.'),
  keyFile,
  password: text().optional().describe("The store's password."),
  passwordFile: text().optional().describe('A file that holds `password`.'),
  type: text()
    .optional()
    .describe(
      noEffectSince("the file's content tells its format.", 'el contenido del archivo indica su formato.'),
    ),
  provider: noEffectText(),
});
const trustOptions = z.strictObject({
  keyStore: part(
    words(
      'a `KeyStoreParameters` bean, as `#name`, or its properties',
      'un bean `KeyStoreParameters`, como `#nombre`, o sus propiedades',
    ),
  ),
  algorithm: noEffectText(),
  provider: noEffectText(),
});
const keyOptions = trustOptions.extend({
  keyPassword: text().optional().describe("The password of a PEM key, if it is not the store's."),
});
const contextOptions = z.strictObject({
  keyManagers: part(
    words(
      'a `KeyManagersParameters` bean, as `#name`, or its properties',
      'un bean `KeyManagersParameters`, como `#nombre`, o sus propiedades',
    ),
  ).optional(),
  trustManagers: part(
    words(
      'a `TrustManagersParameters` bean, as `#name`, or its properties',
      'un bean `TrustManagersParameters`, como `#nombre`, o sus propiedades',
    ),
  ).optional(),
  ...sharedShape,
});

/** A part of a bean, which is either another bean's name or that bean's properties. */
async function partOf<Options, T>(
  given: string | ValueMap,
  context: BuildContext,
  subject: string,
  kind: {
    type: Class<T>;
    options: z.ZodType<Options>;
    create(options: Options, at: BuildContext): Promise<T> | T;
  },
): Promise<T> {
  if (typeof given === 'string') return context.bean(given, kind.type);
  return kind.create(context.read(kind.options, nested(given), verbatim(`"${subject}"`)), context);
}

const store = {
  type: KeyStoreParameters,
  options: storeOptions,
  create: (options: z.output<typeof storeOptions>, context: BuildContext) =>
    new KeyStoreParameters({ ...options, locate: (file) => context.resourcePath(file) }),
};

const managers = {
  type: ManagersParameters,
  options: keyOptions,
  async create({ keyStore, keyPassword }: z.output<typeof keyOptions>, context: BuildContext) {
    return new ManagersParameters((await partOf(keyStore, context, 'keyStore', store)).address, keyPassword);
  },
};

export const jsseBeans = [
  defineBean({
    name: `${JSSE}.SSLContextParameters`,
    description: "A client's certificate and the authorities that it trusts, for `sslContextParameters`.",
    options: z.preprocess(nested, contextOptions),
    async create({ keyManagers, trustManagers, ...rest }, context) {
      const keys = keyManagers ? await partOf(keyManagers, context, 'keyManagers', managers) : undefined;
      const trust = trustManagers
        ? await partOf(trustManagers, context, 'trustManagers', managers)
        : undefined;
      const stores = { keyStore: keys?.store, keyPassword: keys?.keyPassword, trustStore: trust?.store };
      return new SSLContextParameters({ ...rest, ...stores });
    },
  }),
  defineBean({
    name: `${JSSE}.KeyManagersParameters`,
    description: "The store with a client's key and certificate.",
    options: z.preprocess(nested, keyOptions),
    create: (options, context) => managers.create(options, context),
  }),
  defineBean({
    name: `${JSSE}.TrustManagersParameters`,
    description: 'The store with the authorities to trust, in place of the public ones.',
    options: z.preprocess(nested, trustOptions),
    create: (options, context) => managers.create(options, context),
  }),
  defineBean({
    name: `${JSSE}.KeyStoreParameters`,
    description: 'A file of keys or certificates.',
    options: storeOptions,
    create: store.create,
  }),
];

const flatOptions = z.strictObject({
  keyStore: text().optional().describe("A PKCS#12 or PEM file with the client's key and certificate."),
  keyFile,
  keystorePassword: text().optional().describe('The password of `keyStore`.'),
  keystorePasswordFile: text().optional().describe('A file that holds `keystorePassword`.'),
  trustStore: text().optional().describe('A PKCS#12 or PEM file with the only authorities to trust.'),
  trustStorePassword: text().optional().describe('The password of `trustStore`.'),
  trustStorePasswordFile: text().optional().describe('A file that holds `trustStorePassword`.'),
  trustAllCertificates: flag()
    .refine(
      (trusts) => !trusts,
      phrase(
        "cannot be true: put the server's certificate in trustStore",
        'no puede ser true: pon el certificado del servidor en trustStore',
      ),
    )
    .optional()
    .describe('Only `false`: a server is always checked.'),
  ...sharedShape,
  keyStoreType: storeOptions.shape.type,
});

function fromFlat(given: z.output<typeof flatOptions>, context: BuildContext): SSLContextParameters {
  const storeAt = (
    resource?: string,
    password?: string,
    passwordFile?: string,
    key?: string,
  ): StoreAddress | undefined =>
    resource === undefined
      ? undefined
      : store.create({ resource, password, passwordFile, keyFile: key }, context).address;
  return new SSLContextParameters({
    certAlias: given.certAlias,
    secureSocketProtocol: given.secureSocketProtocol,
    keyStore: storeAt(given.keyStore, given.keystorePassword, given.keystorePasswordFile, given.keyFile),
    trustStore: storeAt(given.trustStore, given.trustStorePassword, given.trustStorePasswordFile),
  });
}

class DeclaredContexts {
  readonly entries = new Map<string, SSLContextParameters>();
  fromProperties: SSLContextParameters | undefined;
}

export const sslContextParametersEntry = defineEntry({
  name: 'sslContextParameters',
  description: "A client's certificate and the authorities that it trusts, which endpoints name as `#ID`.",
  phase: 'settings',
  options: z.strictObject({ id: text().describe('Its name.'), ...flatOptions.shape }),
  create({ id, ...given }, context) {
    const { entries } = context.shared(DeclaredContexts);
    if (entries.has(id))
      throw mistake(
        'duplicate-name',
        `Another "sslContextParameters" has the id "${id}". Rename one.`,
        `Otro "sslContextParameters" tiene el id "${id}". Cambia el de uno.`,
      );
    entries.set(id, fromFlat(given, context));
  },
});

export async function sslContextNamed(
  reference: string,
  context: BuildContext,
): Promise<SSLContextParameters> {
  const entry = context.shared(DeclaredContexts).entries.get(reference.replace(/^#(bean:)?/, ''));
  return entry ?? context.bean(reference, SSLContextParameters);
}

/** What `useGlobalSslContextParameters` stands for: the properties `camel.ssl.*`, or else the first entry. */
export function globalSslContext(context: BuildContext): SSLContextParameters {
  const declared = context.shared(DeclaredContexts);
  const { enabled, ...given } = context.optionsUnder('camel.ssl.');
  if (flag().safeParse(enabled).data) {
    const options = context.read(
      flatOptions,
      given,
      words('the properties camel.ssl.*', 'las propiedades camel.ssl.*'),
    );
    return (declared.fromProperties ??= fromFlat(options, context));
  }
  const [first] = declared.entries.values();
  if (first) return first;
  throw mistake(
    'missing-setting',
    '"useGlobalSslContextParameters" needs camel.ssl.enabled=true, or an "sslContextParameters" entry.',
    '"useGlobalSslContextParameters" necesita camel.ssl.enabled=true, o una entrada "sslContextParameters".',
  );
}

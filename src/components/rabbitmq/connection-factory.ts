// Where the broker is. Camel takes that from a bean, or from Spring Boot's properties, and never from the endpoint.
import { z } from 'zod';
import { defineBean, type BuildContext } from '../../engine/definitions.js';
import { decodeLeniently } from '../../engine/model/uri.js';
import { duration, flag, integer, noEffectSince, text, textList } from '../../environment/options.js';
import { secretOption } from '../../environment/secret-file.js';
import { coded, mistake } from '../../message/coded.js';
import { words } from '../../message/words.js';
import { SSLContextParameters } from '../http/tls/ssl-context-parameters.js';
import { certificatesWithoutTls, sslContextOf, tlsShape } from '../messaging/tls.js';
import { amqplib, type Login, type Server } from './connection.js';
import { Publisher } from './publisher.js';

const ALWAYS_CONFIRMED = noEffectSince('every send is confirmed.', 'todo envío se confirma.');

const factoryOptions = z.strictObject({
  uri: text().optional().describe('`amqp://user:password@host:port/vhost`, or `amqps://` for TLS.'),
  addresses: textList().optional().describe("A cluster's servers, as URIs or `host:port`, tried in order."),
  host: text()
    .optional()
    .describe("The server's host, when there is no `uri` or `addresses`. Default: `localhost`."),
  port: integer(1, 65535).optional().describe("The server's port. Default: 5672, or 5671 with TLS."),
  username: text().optional().describe('The user, unless the URI has one. Default: `guest`.'),
  password: text().optional().describe('The password, unless the URI has one.'),
  passwordFile: text().optional().describe('A file that holds `password`.'),
  virtualHost: text().optional().describe('The virtual host, unless the URI has one. Default: `/`.'),
  requestedHeartBeat: integer(0, 65535).default(60).describe('The seconds between heartbeats.'),
  connectionTimeout: duration(0).default(30_000).describe('The longest wait for a connection.'),
  ...tlsShape,
  publisherConfirmType: text()
    .optional()
    .describe(ALWAYS_CONFIRMED)
    .meta({ alreadySo: 'SIMPLE, CORRELATED' }),
  publisherReturns: flag()
    .optional()
    .describe(noEffectSince('the endpoint\'s "mandatory" decides.', 'lo decide "mandatory" en el endpoint.'))
    .meta({ alreadySo: 'true' }),
  channelCacheSize: integer().optional().describe('No effect.'),
});
type FactoryOptions = z.output<typeof factoryOptions>;

const springOptions = factoryOptions
  .pick({ addresses: true, host: true, port: true, username: true, password: true, virtualHost: true })
  .extend({
    connectionTimeout: factoryOptions.shape.connectionTimeout,
    // Spring reads a bare number here as seconds.
    requestedHeartbeat: z
      .preprocess((given) => (/^\d+$/.test(String(given)) ? `${String(given)}s` : given), duration(0))
      .default(60_000),
    publisherConfirmType: factoryOptions.shape.publisherConfirmType,
    publisherReturns: factoryOptions.shape.publisherReturns,
    'ssl.enabled': flag().default(false),
    'ssl.keyStore': text().optional(),
    'ssl.keyStorePassword': text().optional(),
    'ssl.trustStore': text().optional(),
    'ssl.trustStorePassword': text().optional(),
  });

interface Address extends Server, Partial<Pick<Login, 'username' | 'virtualHost'>> {
  password?: string;
}

function readAddress(written: string, byDefault: { port?: number; isSecure: boolean }): Address {
  const uri = written.includes('://') ? written : `${byDefault.isSecure ? 'amqps' : 'amqp'}://${written}`;
  const url = URL.canParse(uri) ? new URL(uri) : undefined;
  if (!url?.hostname || !/^amqps?:$/.test(url.protocol) || url.search !== '' || url.hash !== '')
    throw mistake(
      'invalid-uri',
      'RabbitMQ\'s address must be host:port or amqp://user:password@host:port/vhost, with nothing after it. Percent-encode the password, or give it in "password".',
      'La dirección de RabbitMQ debe ser host:puerto o amqp://usuario:contraseña@host:puerto/vhost, sin nada después. Codifica la contraseña con %, o indícala en "password".',
    );
  const isSecure = url.protocol === 'amqps:';
  return {
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port) || (byDefault.port ?? (isSecure ? 5671 : 5672)),
    isSecure,
    username: decodeLeniently(url.username) || undefined,
    password: decodeLeniently(url.password) || undefined,
    virtualHost: decodeLeniently(url.pathname.slice(1)) || undefined,
  };
}

async function loginOf(
  given: FactoryOptions,
  context: BuildContext,
  ssl: SSLContextParameters | undefined,
): Promise<Login> {
  const { uri, addresses, host = 'localhost', port } = given;
  const written = addresses ?? [uri ?? (host.includes(':') ? `[${host}]` : host)];
  const servers = written.map((each) => readAddress(each, { port, isSecure: ssl !== undefined }));
  if (ssl && servers.some(({ isSecure }) => !isSecure)) throw certificatesWithoutTls('amqps');
  const [first] = servers;
  const password = secretOption(given, 'password', (file) => context.resourcePath(file));
  return {
    servers,
    username: first?.username ?? given.username ?? 'guest',
    password: () => first?.password ?? password?.() ?? 'guest',
    virtualHost: first?.virtualHost ?? given.virtualHost ?? '/',
    trust: await ssl?.watch(),
    heartbeatSeconds: given.requestedHeartBeat,
    timeoutMs: given.connectionTimeout,
  };
}

export interface Broker {
  login: Login;
  publisher: Publisher;
}

function brokerAt(login: Login): Broker {
  return { login, publisher: new Publisher(login) };
}

class ConnectionFactory {
  private made: Promise<Broker> | undefined;

  constructor(private readonly makeLogin: () => Promise<Login>) {}

  /** It waits for an endpoint to ask, since beans are made before the `sslContextParameters` entries that they name. */
  broker(): Promise<Broker> {
    return (this.made ??= this.makeLogin().then(brokerAt));
  }
}

export const cachingConnectionFactory = defineBean({
  name: 'org.springframework.amqp.rabbit.connection.CachingConnectionFactory',
  description: 'Where RabbitMQ is, for `spring-rabbitmq`.',
  options: factoryOptions,
  standIn: () => ({}),
  create: (given, context) =>
    new ConnectionFactory(async () => loginOf(given, context, await sslContextOf(given, context))),
});

class SpringFactory {
  made: ConnectionFactory | undefined;
}

function fromSpringProperties(context: BuildContext): ConnectionFactory {
  const written = Object.entries(context.optionsUnder('spring.rabbitmq.'));
  if (written.length === 0)
    throw mistake(
      'missing-setting',
      '"spring-rabbitmq" needs a broker. Define a CachingConnectionFactory bean, or set spring.rabbitmq.host.',
      '"spring-rabbitmq" necesita un servidor. Define un bean CachingConnectionFactory, o la propiedad spring.rabbitmq.host.',
    );
  const isForSpringAlone = (name: string): boolean => /^(listener|template|cache)\./.test(name);
  for (const [name] of written.filter(([each]) => isForSpringAlone(each)))
    context.afterLoad(() =>
      coded(
        'no-effect',
        `The property "spring.rabbitmq.${name}" has no effect: use the endpoint's options.`,
        `La propiedad "spring.rabbitmq.${name}" no tiene efecto: usa las opciones del endpoint.`,
      ),
    );
  const given = context.read(
    springOptions,
    Object.fromEntries(written.filter(([name]) => !isForSpringAlone(name))),
    words('the properties spring.rabbitmq.*', 'las propiedades spring.rabbitmq.*'),
  );
  const [keyStore, trustStore] = (['ssl.keyStore', 'ssl.trustStore'] as const).map((name) => {
    const [resource, password] = [given[name], given[`${name}Password`]];
    return resource === undefined
      ? undefined
      : { resource, password, locate: (file: string) => context.resourcePath(file) };
  });
  const usesTls = given['ssl.enabled'] || keyStore !== undefined || trustStore !== undefined;
  const options = {
    ...given,
    requestedHeartBeat: Math.ceil(given.requestedHeartbeat / 1000),
    useGlobalSslContextParameters: false,
  };
  const ssl = usesTls ? new SSLContextParameters({ keyStore, trustStore }) : undefined;
  return new ConnectionFactory(() => loginOf(options, context, ssl));
}

/** The bean that is named, or else the only one, or else `spring.rabbitmq.*`. */
async function chosenFactory(name: string | undefined, context: BuildContext): Promise<ConnectionFactory> {
  if (name !== undefined) return context.bean(name, ConnectionFactory);
  const beans = await context.beansOf(ConnectionFactory);
  const names = [...beans.keys()].join(', ');
  if (beans.size > 1)
    throw mistake(
      'missing-option',
      `There are several connection factories: ${names}. Name one in "connectionFactory".`,
      `Hay varias fábricas de conexiones: ${names}. Indica una en "connectionFactory".`,
    );
  const [only] = beans.values();
  return only ?? (context.shared(SpringFactory).made ??= fromSpringProperties(context));
}

export async function useBroker(name: string | undefined, context: BuildContext): Promise<Broker> {
  await amqplib();
  const broker = await (await chosenFactory(name, context)).broker();
  await context.use(broker.publisher);
  return broker;
}

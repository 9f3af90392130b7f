import { z } from 'zod';
import { unsupported } from '../../engine/steps/shared-options.js';
import { flag, integer, noEffectSince, noEffectText, text, textList } from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import { retryShape } from '../messaging/inbox.js';
import { tlsShape } from '../messaging/tls.js';

/** MQTT's value for a session that never expires. */
export const NEVER = 0xffff_ffff;

/** A broker hangs up on a client that sends any other text, and would again at each retry. */
export function isMqttText(given: string): boolean {
  return !/[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/u.test(given) && Buffer.byteLength(given) <= 65_535;
}

/** Whether a message can be published to it. A filter may also have wildcards. */
export function isTopicName(given: string): boolean {
  return given !== '' && isMqttText(given) && !/[+#]/.test(given);
}

function isTopicFilter(given: string): boolean {
  const levels = given.split('/');
  const isLevel = (level: string, index: number): boolean =>
    !/[+#]/.test(level) || level === '+' || (level === '#' && index === levels.length - 1);
  return given !== '' && isMqttText(given) && levels.every(isLevel);
}

const topicName = text().refine(
  isTopicName,
  phrase('must be a topic with no + or #', 'debe ser un tema sin + ni #'),
);
const useTls = unsupported('use "sslContextParameters"', 'usa "sslContextParameters"');
const RECONNECTS = noEffectSince(
  'the router always connects again, within 10 s.',
  'el enrutador siempre vuelve a conectarse, en 10 s como máximo.',
);
const KEEPS_NOTHING = noEffectSince(
  'the broker or the sending route keeps a message until it is acknowledged.',
  'el servidor o la ruta que envía conserva el mensaje hasta que se confirma.',
);

export const mqttOptions = z.strictObject({
  topic: text()
    .refine(
      isTopicFilter,
      phrase(
        'must be a topic, in which + or a last # stands for a whole level',
        'debe ser un tema, en el que + o un # final ocupa un nivel entero',
      ),
    )
    .describe("The topic. A consumer's may have `+` and `#`, or start with `$share/GROUP/`."),
  brokerUrl: text()
    .default('tcp://localhost:1883')
    .describe('The broker, with `tcp://`, `ssl://`, `ws://` or `wss://`.'),
  serverURIs: textList()
    .optional()
    .describe("The URLs of a cluster's brokers, which are tried in order. It replaces `brokerUrl`."),
  userName: text().optional().describe('The user name to log in with.'),
  password: text().optional().describe('The password to log in with.'),
  passwordFile: text().optional().describe('A file that holds `password`.'),
  ...tlsShape,
  clientId: text()
    .min(1)
    .optional()
    .describe(
      "The MQTT client id, which names a consumer's session on the broker. A producer adds a random suffix to it.",
    ),
  qos: integer(0, 2).default(1).describe('The quality of service. With 0, messages may be lost.'),
  retained: flag()
    .default(false)
    .describe("Whether the broker keeps what is sent as its topic's last value."),
  connectionTimeout: integer(0)
    .default(30)
    .describe("The seconds to wait for a connection, or for the broker's answer to a send."),
  keepAliveInterval: integer(0, 65535).default(60).describe('The seconds between pings.'),

  cleanStart: flag()
    .default(false)
    .describe('Whether a consumer starts anew at each connection, and so misses what was sent meanwhile.'),
  sessionExpiryInterval: integer(-1, NEVER)
    .default(-1)
    .describe(
      "How long the broker keeps a disconnected consumer's session, in seconds. -1 means for ever, or not at all with `cleanStart`.",
    ),
  durable: flag()
    .optional()
    .describe(
      "Whether only one replica at a time connects with this `clientId`, by holding a lease in the ledger's database. If unset, it is on when anything else uses that database.",
    ),
  receiveMaximum: integer(1, 65535).default(100).describe('How many messages are fetched ahead.'),
  ...retryShape,
  deadLetterTopic: topicName
    .default('arriero/poison')
    .describe(
      'Where a message goes after `maximumRetryAttempts` failures. It is published as a retained message, on a subtopic of its own.',
    ),

  willTopic: topicName
    .optional()
    .describe(
      "The topic of the last will: a message that the broker publishes if this client's connection breaks.",
    ),
  willPayload: text().default('').describe('The payload of the last will.'),
  willQos: integer(0, 2).default(1).describe('The quality of service of the last will.'),
  willRetained: flag().default(false).describe('Whether the broker retains the last will.'),

  automaticReconnect: flag().optional().describe(RECONNECTS).meta({ alreadySo: 'true' }),
  maxReconnectDelay: integer().optional().describe(RECONNECTS),
  persistence: text().optional().describe(KEEPS_NOTHING).meta({ alreadySo: 'MEMORY' }),
  filePersistenceDirectory: text().optional().describe(KEEPS_NOTHING),
  manualAcksEnabled: flag()
    .optional()
    .describe(
      noEffectSince(
        'a message is acknowledged when its route has ended well.',
        'un mensaje se confirma cuando su ruta termina bien.',
      ),
    )
    .meta({ alreadySo: 'true' }),
  httpsHostnameVerificationEnabled: flag()
    .optional()
    .describe(
      noEffectSince("the broker's name is always checked.", 'siempre se comprueba el nombre del servidor.'),
    )
    .meta({ alreadySo: 'true' }),
  executorServiceTimeout: noEffectText(),
  socketFactory: useTls,
  sslClientProps: useTls,
  sslHostnameVerifier: useTls,
  client: unsupported('give "brokerUrl"', 'indica "brokerUrl"'),
  willMqttProperties: unsupported('put those values in "willPayload"', 'pon esos valores en "willPayload"'),
  customWebSocketHeaders: unsupported('log in with "userName"', 'inicia sesión con "userName"'),
});
export type MqttOptions = z.output<typeof mqttOptions>;

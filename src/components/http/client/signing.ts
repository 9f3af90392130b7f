import { createHash } from 'node:crypto';
import type { BuildContext } from '../../../engine/definitions.js';
import { derived, secretOption } from '../../../environment/secret-file.js';
import type { Exchange } from '../../../message/exchange.js';
import { toText } from '../../../message/values.js';
import { verbatim } from '../../../message/words.js';
import { deliveryIdOf } from '../../messaging/delivery-id.js';
import { readSecrets } from '../signatures/secrets.js';
import { standardWebhooks } from '../signatures/standard-webhooks.js';
import type { Call, Send } from './call.js';
import type { ConnectionOptions } from './connection-options.js';

/** The standard forbids a dot, and its libraries disagree with HTTP over anything that is not ASCII. */
const FIT_FOR_ID = /^[\w:-]{1,200}$/;
const NO_BODY = Buffer.alloc(0);

function hashedId(...parts: (string | Buffer)[]): string {
  const hash = parts.reduce((sum, part) => sum.update(part), createHash('sha256'));
  return `msg_${hash.digest('hex').slice(0, 32)}`;
}

/** A receiver drops an id that it has seen, so a retry must repeat it, and another message must not. */
export function webhookIdOf(exchange: Exchange, { target, headers, body }: Call): string {
  const id = toText(headers['webhook-id'] ?? headers['idempotency-key'] ?? deliveryIdOf(exchange));
  if (id === '') return hashedId(exchange.id, JSON.stringify(target), body ?? NO_BODY);
  return FIT_FOR_ID.test(id) ? id : hashedId(id);
}

/** Signs each call as a Standard Webhook, if the options ask for it. Each try has its own timestamp. */
export function withSignature(send: Send, options: ConnectionOptions, context: BuildContext): Send {
  const secret = secretOption(options, 'webhookSecret', (file) => context.resourcePath(file));
  if (!secret) return send;
  const signer = derived(
    () => [secret()],
    (written) =>
      standardWebhooks({ secrets: readSecrets(written, verbatim('"webhookSecret"')).keys, tolerance: 0 }),
  );
  signer();
  return (call) => {
    const { headers } = signer().sign({
      id: call.webhookId?.() ?? hashedId(JSON.stringify(call.target), String(Date.now())),
      timestamp: Math.floor(Date.now() / 1000),
      body: call.body ?? NO_BODY,
      url: '',
      contentType: '',
    });
    return send({ ...call, headers: { ...call.headers, ...headers } });
  };
}

import { blamedIn, causesOf, messageOf, RouteError } from '../../engine/errors.js';
import type { Exchange } from '../../engine/exchange.js';
import { jsonTextOf } from '../../engine/json.js';
import { oneLine } from '../../engine/line-log.js';
import { toText } from '../../engine/values.js';
import type { RetryPolicy } from '../channel-policy.js';

const DESENLACES = ['aceptada', 'rechazada', 'no_se_sabe'] as const;
export const MAX_REPLY_LENGTH = 2_000;
/** The share by which jitter may shorten a wait. */
const JITTER = 0.2;
/** After these, Retry-After can only lengthen a wait, or "1" all through an outage would spend every attempt in minutes. */
const TRUSTED_ATTEMPTS = 10;

export interface Outcome {
  desenlace: (typeof DESENLACES)[number];
  respuesta: string;
  retryAfterMs?: number;
}

/** A destination's words, made safe to store and to show. */
export function recordable(reply: string): string {
  const cut = reply.length > MAX_REPLY_LENGTH ? `${reply.slice(0, MAX_REPLY_LENGTH)}…` : reply;
  return oneLine(cut).replace(/\p{Cs}/gu, '\uFFFD');
}

function replyOf({ variables, headers, body }: Exchange): string {
  if (variables.has('respuesta')) return jsonTextOf(variables.get('respuesta'));
  const status = headers.get('CamelHttpResponseCode');
  return status === null
    ? toText(headers.get('CamelFileNameProduced'))
    : `${toText(status)} ${jsonTextOf(body)}`;
}

function outcomeOfFailure(failure: Error): Outcome {
  const blame = blamedIn(failure)?.blame;
  const details = causesOf(failure).filter((cause) => cause instanceof RouteError);
  const answered = details.find(({ fields }) => fields.statusCode !== undefined)?.fields;
  return {
    desenlace: blame === undefined || blame === 'unavailable' ? 'no_se_sabe' : 'rechazada',
    respuesta: recordable(
      answered ? `${toText(answered.statusCode)} ${toText(answered.responseBody)}` : messageOf(failure),
    ),
    retryAfterMs: answered && details.find(({ retryAfterMs }) => retryAfterMs !== undefined)?.retryAfterMs,
  };
}

/** How an attempt ended. A route may state it in `desenlace`, but a route that failed was not accepted. */
export function outcomeOf(exchange: Exchange, failure: Error | undefined): Outcome {
  const natural: Outcome = failure
    ? outcomeOfFailure(failure)
    : { desenlace: 'aceptada', respuesta: recordable(replyOf(exchange)) };
  const stated = toText(exchange.variables.get('desenlace'));
  if (stated === '' || (failure && stated === 'aceptada')) return natural;
  const desenlace = DESENLACES.find((known) => known === stated);
  if (desenlace) return { ...natural, desenlace };
  const respuesta = recordable(
    `The route set "desenlace" to "${stated}". Use one of ${DESENLACES.join(', ')}.`,
  );
  return { desenlace: 'no_se_sabe', respuesta };
}

/** The wait after the attempt that made `spent`: what the destination asked for, or else doubling with jitter. */
export function waitAfter(spent: number, policy: RetryPolicy, askedMs = 0, random = Math.random()): number {
  const doubled = policy.delayMs * 2 ** Math.max(spent - 1, 0);
  const backoff = Math.min(doubled, policy.maxDelayMs) * (1 - JITTER * random);
  const asked = Math.min(askedMs, policy.maxDelayMs);
  return Math.ceil(asked > 0 && spent <= TRUSTED_ATTEMPTS ? asked : Math.max(asked, backoff));
}

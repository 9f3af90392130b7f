// Why an attempt ends without running its route, for an operation and for a batch alike.
import type { RetryPolicy } from '../channel-policy.js';
import type { Delivery } from '../sql/claim-operations.js';
import type { Outcome } from './outcome.js';
import { MAX_DEATHS } from './quarantine.js';

/** This one is retried like any other unknown outcome. */
export const NO_BODY: Readonly<Outcome> = {
  desenlace: 'no_se_sabe',
  respuesta: 'Not sent: the table momento has no body for this operation',
};

/** The reason to record if the route must not run, and a person must decide. */
export function whyNotSend(
  { caidas, overtakenBy, gastados }: Pick<Delivery, 'caidas' | 'overtakenBy' | 'gastados'>,
  { attempts }: RetryPolicy,
  worker: 'its worker' | "its batch's worker",
): string | undefined {
  if (caidas >= MAX_DEATHS)
    return `Not sent: ${worker} died or froze ${caidas} times in a row. Mend the route, then retry or skip it`;
  if (overtakenBy !== null)
    return `Not sent: ${overtakenBy}, which must follow it, left under other rules. Retry sends it late; skip drops it`;
  return gastados > attempts ? 'Not sent: the last attempt allowed ended with no word' : undefined;
}

/** A request that changed nothing: what it names does not exist, or is in no state for it. */
export class Refusal extends Error {
  constructor(
    readonly kind: 'unknown' | 'inapplicable',
    message: string,
  ) {
    super(message);
  }
}

export function unknown(subject: string): Refusal {
  return new Refusal('unknown', `There is no ${subject}.`);
}

export function inapplicable(message: string): Refusal {
  return new Refusal('inapplicable', message);
}

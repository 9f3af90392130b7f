import { asError, causesOf } from './errors.js';
import type { Exchange, Processor } from './exchange.js';

export interface PlacedStep {
  process: Processor;
  /** `file:line:column` */
  place: string;
}

const failurePlaces = new WeakMap<Error, string>();

/** The innermost step that the error came from. */
export function placeOfFailure(error: Error): string | undefined {
  return causesOf(error)
    .map((cause) => failurePlaces.get(cause))
    .findLast(Boolean);
}

function failAt(place: string, thrown: unknown): never {
  const error = asError(thrown);
  if (!failurePlaces.has(error)) failurePlaces.set(error, place);
  throw error;
}

export function isPending(result: unknown): result is Promise<void> {
  return typeof result === 'object' && result !== null && 'then' in result;
}

/** Runs steps in order, and stays synchronous for as long as they do: most steps never wait. */
export function pipeline(steps: readonly PlacedStep[]): Processor {
  const runFrom = (exchange: Exchange, first: number): void | Promise<void> => {
    for (let index = first, step = steps[index]; step && !exchange.stopped; step = steps[++index]) {
      const { place } = step;
      try {
        const result = step.process(exchange);
        if (isPending(result)) {
          return result.then(
            () => runFrom(exchange, index + 1),
            (error: unknown) => failAt(place, error),
          );
        }
      } catch (error) {
        failAt(place, error);
      }
    }
  };
  return (exchange) => runFrom(exchange, 0);
}

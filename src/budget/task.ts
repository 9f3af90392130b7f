import { duration } from '../environment/options.js';

export const DEFAULT_TIMEOUT_MS = 10_000;

/** A function that an evaluator can run. `src/evaluator.ts` lists them all. */
export interface Task<Input = never, Output = unknown> {
  name: string;
  run(input: Input): Output | Promise<Output>;
}

export interface Request<Output = unknown> {
  task: Task<never, Output>;
  input: unknown;
}

export function requestFor<Input, Output>(task: Task<Input, Output>, input: Input): Request<Output> {
  return { task, input };
}

export interface Job<Output = unknown> {
  /** Begins the sentence of a failure, as in "The mapping order.jsonata". It holds nothing private. */
  what: string;
  /** Identifies the pattern, path or mapping. It is the same for every message. */
  key: string;
  request: Request<Output>;
  timeoutMs: number;
}

export const timeoutOption = duration(1)
  .default(DEFAULT_TIMEOUT_MS)
  .describe('The time limit for one message, in milliseconds.');

const MAX_CACHED = 100;

/** Caches what was compiled from each source. The cache has a size limit, since a message may supply the source. */
export function compiledOnce<T>(compile: (source: string) => T): (source: string) => T {
  const compiled = new Map<string, T>();
  return (source) => {
    const found = compiled.get(source) ?? compile(source);
    if (compiled.size >= MAX_CACHED) compiled.clear();
    compiled.set(source, found);
    return found;
  };
}

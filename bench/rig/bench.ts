import type { Postgres } from './postgres.js';
import type { Line } from './report.js';

export interface Options {
  only?: string[];
  rounds: number;
  seconds: number;
  warmUp: number;
  operations: number;
  withoutCamel?: boolean;
  profile?: boolean;
  json?: string;
}

export interface Bench {
  options: Options;
  postgres: Postgres;
}

/** Gives lines of the table as it measures them. What it starts is stopped when it ends. */
export type Row = (bench: Bench) => AsyncGenerator<Line>;

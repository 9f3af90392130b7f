import type { PracticePartner } from '../../src/practice/sandbox/practice-partner.js';
import type { adminOf } from '../admin/admin-client.js';
import type { Site } from './site.js';

export type Settings = Record<string, string>;
export type Sql = (text: string, values?: unknown[]) => Promise<Record<string, unknown>[]>;

/** A running router, its database, and the systems around it. */
export interface Scene {
  site: Site;
  partner: PracticePartner;
  databaseUrl: string;
  sql: Sql;
  admin: ReturnType<typeof adminOf>;
  /** The admin API, for whoever has this token. */
  adminAs(token: string): ReturnType<typeof adminOf>;
  /** Posts to the admin API, and throws if it refuses. */
  ask(path: string, body?: object): Promise<Record<string, unknown>>;
  /** Posts to a door, and gives its answer. */
  post(door: string, body: object, headers?: Settings): Promise<string>;
  /** Stores a moment, and gives the ledger's verdict. */
  store(moment: Moment, headers?: Settings): Promise<string>;
  /** Waits until the query gives these rows, each as its values with spaces between them. */
  reaches(text: string, ...rows: string[]): Promise<void>;
}

export interface Moment {
  /** The name of the ledger's bean, which is `orders` unless given. */
  ledger?: string;
  id: string;
  /** It is `creada` unless given. */
  event?: string;
  channels: string;
  note?: string;
}

/**
 * One kind of stored work. `begin` and `leave` run when a dump is made, outside Jest. `finish` runs on the dump of every
 * release from `since` on, so it and `routes` may change only as a deployed router may.
 */
export interface Kind {
  /** Completes the name of a test. */
  behaviour: string;
  since: string;
  routes?: object[];
  /** Other files beside the routes, by name. */
  files?: Record<string, string>;

  /** What the first of the two routers that make a dump has in place of `routes`, and besides `files`. */
  earlier?: { routes?: object[]; files?: Record<string, string> };
  /** Starts what both of those routers need, and gives their settings for it. */
  setUp?(): Promise<Settings>;
  /** Runs on the first router, which then stops in order. */
  begin?(scene: Scene): Promise<void>;
  /** Runs on the second router, which is then killed. */
  leave?(scene: Scene): Promise<void>;
  /** Queries, each with the rows that prove that the dump holds this work. */
  left: Record<string, string[]>;

  /** Fits a restored dump to this run, whose times are later by `shiftMs`, and gives the router's settings. */
  restore?(restored: { sql: Sql; site: Site; shiftMs: number }): Promise<Settings | void>;
  finish(scene: Scene): Promise<void>;
  /** Queries for rows that no later work changes. */
  records?: string[];
}

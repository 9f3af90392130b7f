// For the tests that need a server which only `./verify.sh --all` installs: see scripts/outside-servers.mjs.
import { join } from 'node:path';

const home = process.env.OUTSIDE_SERVERS;

/** Its tests count as skipped unless those servers were asked for. If they were, a missing one fails them. */
export const describeOutside = (name: string, tests: () => void) =>
  (home ? describe : describe.skip)(name, tests);

/** A path in the folder where they were installed, such as `outsidePath('mailpit', 'bin', 'mailpit')`. */
export const outsidePath = (...names: string[]) => join(home ?? '', ...names);

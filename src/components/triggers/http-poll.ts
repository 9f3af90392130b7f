import { defineComponent, type BuildContext, type ComponentDefinition } from '../../engine/definitions.js';
import { asError, blamedIn, RouteError } from '../../engine/errors.js';
import { Exchange } from '../../engine/exchange.js';
import { stringifyJson } from '../../engine/json.js';
import type { Route } from '../../engine/route.js';
import { Cron } from '../schedule/cron-expression.js';
import { markBatch } from './batches.js';
import { compileDelivery, CursorWalk } from './cursor.js';
import { compileMark, compilePages, type Page } from './http-pages.js';
import { checkCombination, httpPollOptions, type HttpPollOptions } from './http-poll-options.js';
import type { Finding } from './poll-schedule.js';
import type { Poll, Turn } from './poller.js';
import type { Pollers } from './pollers.js';

const DEFAULT_DELAY_MS = 60_000;
/** A mistaken Retry-After must not silence a poller for good. */
const LONGEST_HOLD_MS = 3_600_000;

class NamesInUse extends Set<string> {}

async function compilePoll(options: HttpPollOptions, route: Route, context: BuildContext): Promise<Poll> {
  const { newestFirst, maxPages, initialCursor } = options;
  const pages = await compilePages(options, context);
  const deliver = await compileDelivery(options, route, context);
  const cursorOf = compileMark(options.cursor);

  async function fetchPage(url: URL, turn: Turn): Promise<Page> {
    try {
      return await pages.read(url, turn.signal);
    } catch (error) {
      const asked = error instanceof RouteError ? error.retryAfterMs : undefined;
      if (asked !== undefined) turn.holdOff(Math.min(asked, LONGEST_HOLD_MS));
      // A stored page may have expired. The cursor never does.
      if (turn.position.page && blamedIn(asError(error))?.blame !== 'unavailable')
        await turn.save({ page: undefined, passed: undefined });
      throw error;
    }
  }

  async function routePage({ items, cursor: pageCursor }: Page, walk: CursorWalk, turn: Turn): Promise<void> {
    const cursors = items.map(cursorOf);
    if (options.cursor && items.length > 0 && cursors.every((cursor) => cursor === undefined))
      throw new Error(
        `No item has a value at ${options.cursor}. Check "cursor", which starts from the item.`,
      );
    const pass = (cursor: string | undefined): void => {
      walk.passed = newestFirst ? (walk.passed ?? cursor) : (cursor ?? walk.passed);
    };
    for (const [index, item] of items.entries()) {
      const cursor = cursors[index];
      if (cursor !== undefined && !newestFirst) await walk.reach(cursor);
      turn.signal.throwIfAborted();
      const fresh = (): Exchange => {
        const exchange = new Exchange({ body: stringifyJson(item), variables: { cursor: cursor ?? null } });
        markBatch(exchange, index, items.length);
        return exchange;
      };
      await deliver(turn, fresh, cursor);
      pass(cursor);
    }
    pass(pageCursor);
    if (pageCursor !== undefined && !newestFirst) await walk.commit();
  }

  return async (turn) => {
    const { cursor = initialCursor, page: resumed, passed } = turn.position;
    const first = pages.first(cursor);
    const canResume = resumed !== undefined && new URL(resumed).origin === first.origin;
    const walk = new CursorWalk(turn, canResume ? passed : undefined);
    const visited = new Set<string>();
    let url = canResume ? new URL(resumed) : first;
    let outcome: Finding = 'idle';
    while (visited.size < maxPages) {
      visited.add(url.href);
      const page = await fetchPage(url, turn);
      // From here the cursor may overtake the stored page.
      if (turn.position.page && options.cursorParameter && !newestFirst)
        await turn.save({ page: undefined, passed: undefined });
      await routePage(page, walk, turn);
      if (page.items.length > 0) outcome = 'busy';
      const next = page.next === undefined ? undefined : pages.after(url, page.next);
      // Some feeds end on an empty page that names itself.
      if (!next || (visited.has(next.href) && page.items.length === 0)) {
        await walk.commit();
        if (turn.position.page ?? turn.position.failures)
          await turn.save({ page: undefined, passed: undefined, failures: undefined });
        return outcome;
      }
      if (visited.has(next.href))
        throw new Error(
          'The pages go round in a circle. Check "nextLink", or "pageToken" and "pageParameter".',
        );
      url = next;
    }
    await turn.save({ page: url.href, passed: walk.passed });
    return outcome;
  };
}

export function httpPoll(pollers: Pollers): ComponentDefinition {
  return defineComponent({
    name: 'http-poll',
    description:
      'Asks an HTTP API for what is new, one replica at a time, and starts its route with each item as JSON text.',
    path: ['name'],
    options: httpPollOptions,

    async consumer(options, route, context) {
      checkCombination(options);
      const { cron, timeZone, delay = DEFAULT_DELAY_MS } = options;
      const name = `http-poll:${options.name}`;
      const names = context.shared(NamesInUse);
      if (names.has(name)) throw new Error(`Two routes would share the cursor of ${name}. Rename one.`);
      names.add(name);
      const times = cron ? await Cron.parse(cron, timeZone) : undefined;
      const poll = await compilePoll(options, route, context);
      return pollers.create(
        { ...options, delay, times, poll, subject: name, name: () => name, durable: true },
        context,
      );
    },
  });
}

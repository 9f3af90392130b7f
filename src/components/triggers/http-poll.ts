import { defineComponent, type BuildContext, type ComponentDefinition } from '../../engine/definitions.js';
import type { Incoming } from '../../engine/runtime/consumer.js';
import type { Route } from '../../engine/runtime/route.js';
import { mistake } from '../../message/coded.js';
import { isOutage, RouteError } from '../../message/errors.js';
import { Exchange } from '../../message/exchange.js';
import { stringifyJson } from '../../message/json.js';
import { Cron } from '../schedule/cron-expression.js';
import { markBatch } from './batches.js';
import { compileItemMessage, CursorTracker } from './cursor.js';
import { compileMarker, compilePages, type Page } from './http-pages.js';
import { checkCombination, httpPollOptions, type HttpPollOptions } from './http-poll-options.js';
import type { PollActivity } from './poll-schedule.js';
import type { Poll, PollContext } from './poll.js';
import type { Pollers } from './pollers.js';

const DEFAULT_DELAY_MS = 60_000;
/** Retry-After is capped, so that a mistaken one cannot stop a poller for good. */
const LONGEST_HOLD_MS = 3_600_000;

class NamesInUse extends Set<string> {}

async function compilePoll(options: HttpPollOptions, route: Route, context: BuildContext): Promise<Poll> {
  const { newestFirst, maxPages, initialCursor } = options;
  const pages = await compilePages(options, context);
  const incomingOf = await compileItemMessage(options, route, context);
  const cursorOf = compileMarker(options.cursor);

  async function fetchPage(url: URL, poll: PollContext): Promise<Page> {
    try {
      return await pages.read(url, poll.signal);
    } catch (error) {
      const asked = error instanceof RouteError ? error.retryAfterMs : undefined;
      if (asked !== undefined) poll.holdOff(Math.min(asked, LONGEST_HOLD_MS));
      // The stored page's link may have expired, so the next poll starts again from the cursor.
      if (poll.position.page && !isOutage(error)) await poll.save({ page: undefined, passed: undefined });
      throw error;
    }
  }

  async function* messagesOf(
    { items, cursor: pageCursor }: Page,
    tracker: CursorTracker,
    poll: PollContext,
  ): AsyncGenerator<Incoming> {
    const cursors = items.map(cursorOf);
    if (options.cursor && items.length > 0 && cursors.every((cursor) => cursor === undefined))
      throw new Error(
        `No item has a value at ${options.cursor}. Check "cursor", which starts from the item.`,
      );
    const pass = (cursor: string | undefined): void => {
      tracker.passed = newestFirst ? (tracker.passed ?? cursor) : (cursor ?? tracker.passed);
    };
    for (const [index, item] of items.entries()) {
      const cursor = cursors[index];
      if (cursor !== undefined && !newestFirst) await tracker.reach(cursor);
      poll.signal.throwIfAborted();
      const newExchange = (): Exchange => {
        const exchange = new Exchange({ body: stringifyJson(item), variables: { cursor: cursor ?? null } });
        markBatch(exchange, index, items.length);
        return exchange;
      };
      yield incomingOf(poll, newExchange, cursor);
      pass(cursor);
    }
    pass(pageCursor);
    if (pageCursor !== undefined && !newestFirst) await tracker.commit();
  }

  return async function* (poll) {
    const { cursor = initialCursor, page: resumed, passed } = poll.position;
    const first = pages.first(cursor);
    const canResume = resumed !== undefined && new URL(resumed).origin === first.origin;
    const tracker = new CursorTracker(poll, canResume ? passed : undefined);
    const visited = new Set<string>();
    let url = canResume ? new URL(resumed) : first;
    let activity: PollActivity = 'idle';
    while (visited.size < maxPages) {
      visited.add(url.href);
      const page = await fetchPage(url, poll);
      // The cursor is about to move, and would then be ahead of the stored page.
      if (poll.position.page && options.cursorParameter && !newestFirst)
        await poll.save({ page: undefined, passed: undefined });
      yield* messagesOf(page, tracker, poll);
      if (page.items.length > 0) activity = 'busy';
      const next = page.next === undefined ? undefined : pages.after(url, page.next);
      // Some feeds end on an empty page that names itself.
      if (!next || (visited.has(next.href) && page.items.length === 0)) {
        await tracker.commit();
        if (poll.position.page ?? poll.position.failures)
          await poll.save({ page: undefined, passed: undefined, failures: undefined });
        return activity;
      }
      if (visited.has(next.href))
        throw new Error(
          'The pages go round in a circle. Check "nextLink", or "pageToken" and "pageParameter".',
        );
      url = next;
    }
    await poll.save({ page: url.href, passed: tracker.passed });
    return activity;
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
      if (names.has(name))
        throw mistake(
          'duplicate-name',
          `Two routes would share the cursor of ${name}. Rename one.`,
          `Dos rutas compartirían el cursor de ${name}. Cambia el nombre de una.`,
        );
      names.add(name);
      const times = cron ? await Cron.parse(cron, timeZone) : undefined;
      const poll = await compilePoll(options, route, context);
      return pollers.create(
        { ...options, delay, times, route, poll, subject: name, leaseName: () => name, durable: true },
        context,
      );
    },
  });
}

// A batch serves many traces and a span has one parent, so its attempt is a trace of its own. Each member's trace gets a
// span for that attempt, and links lead both ways.
import { ROOT_CONTEXT, SpanKind, trace, type Context } from '@opentelemetry/api';
import { inSpan, startSpan } from '../../environment/spans.js';
import { storedContext } from '../../environment/stored-context.js';
import type { Queryable } from '../../storage/queryable.js';
import { column, lookUp } from '../../storage/sql.js';
import { attemptSpanStart, noteOutcome, processAttributes } from '../dispatch/attempt-span.js';
import type { Outcome } from '../dispatch/outcome.js';
import { readTraceparents } from '../sql/read-traceparents.js';
import type { Batch, Member } from './batch.js';
import type { MemberOutcome } from './endings.js';

/** The members' spans all end at once. Many more would overflow the SDK's queue of 2,048, at the cost of other traces. */
const MAX_MEMBER_SPANS = 1_000;

export interface BatchOutcomes {
  desenlace: Outcome['desenlace'];
  memberOutcomes: MemberOutcome[];
}

/** They are read after the claim, so that only a router with an SDK pays for them. A failure must not cost the attempt. */
async function traceparentsOf(database: Queryable, members: Member[]): Promise<(string | null)[]> {
  const query = readTraceparents({
    orders: column(members, 'orden'),
    moments: column(members, 'momento'),
    revisions: column(members, 'bodyRevision'),
  });
  return column(await lookUp(database, query).catch(() => []), 'traceparent');
}

/** A batch whose members are all of one trace stays in it. */
function parentOf(contexts: Context[]): Context {
  const traces = new Set(contexts.map((context) => trace.getSpanContext(context)?.traceId));
  return (traces.size === 1 && contexts[0]) || ROOT_CONTEXT;
}

export async function inBatchSpans(
  channel: string,
  { key, n, members }: Batch,
  database: Queryable,
  attempt: () => Promise<BatchOutcomes>,
): Promise<void> {
  const traceparents = await traceparentsOf(database, members);
  const traced = members
    .flatMap((member, at) => (traceparents[at] ? [{ ...member, n, traceparent: traceparents[at] }] : []))
    .slice(0, MAX_MEMBER_SPANS);
  const attributes = {
    ...processAttributes(channel, n),
    'messaging.batch.message_count': members.length,
    'arriero.batch.key': key,
  };
  const start = {
    name: `process ${channel}`,
    kind: SpanKind.CONSUMER,
    attributes,
    parent: parentOf([...new Set(traceparents)].map(storedContext)),
    links: traced.map(({ traceparent }) => storedContext(traceparent)),
  };
  await inSpan(start, async (batchSpan, context) => {
    const spans = new Map(
      traced.map((member) => [
        member.id,
        startSpan({ ...attemptSpanStart(channel, member), links: [context] }),
      ]),
    );
    try {
      const { desenlace, memberOutcomes } = await attempt();
      noteOutcome(batchSpan, desenlace);
      for (const outcome of memberOutcomes) {
        const span = spans.get(outcome.member.id);
        if (span) noteOutcome(span, outcome.desenlace);
      }
    } finally {
      for (const span of spans.values()) span.setAttribute('arriero.batch.key', key).end();
    }
  });
}

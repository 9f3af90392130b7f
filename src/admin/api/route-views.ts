import { z } from 'zod';

export const routeView = z
  .object({
    id: z.string(),
    from: z.string(),
    running: z.boolean().describe('Whether it takes messages on this replica.'),
    nextRuns: z.array(z.date()).describe('Empty unless it follows a cron expression.'),
    counts: z
      .object({ total: z.int(), failed: z.int(), inFlight: z.int(), meanMs: z.number() })
      .describe('On this replica, since the routes were loaded.'),
    polls: z
      .object({ polls: z.int(), emptyPolls: z.int(), failedPolls: z.int(), lastPoll: z.date().optional() })
      .optional()
      .describe('Only for a poller that runs on this replica.'),
    graph: z.object({
      nodes: z.array(
        z.object({
          id: z.string(),
          kind: z.string(),
          label: z.string(),
          link: z.string().optional().describe('The `direct:` or `seda:` name that it calls or answers to.'),
        }),
      ),
      edges: z.array(z.object({ from: z.string(), to: z.string(), label: z.string().optional() })),
    }),
  })
  .meta({ id: 'Route' });

export const runView = z
  .object({
    route: z.string(),
    outcome: z.enum(['completed', 'failed', 'busy', 'idle', 'elsewhere']),
    body: z.unknown().optional().describe('What a completed route left.'),
    error: z.string().optional(),
  })
  .meta({ id: 'Run' });

export type RouteView = z.output<typeof routeView>;
export type RunView = z.output<typeof runView>;

// One test, on routes that were loaded for it alone.
import { dirname } from 'node:path';
import type { INestApplicationContext } from '@nestjs/common';
import { Catalog } from '../engine/catalog.js';
import { messageOf } from '../engine/errors.js';
import { LoadError, type Fault, type Place } from '../engine/loading/faults.js';
import type { Program } from '../engine/loading/program.js';
import { Router } from '../engine/router.js';
import { Settings } from '../engine/settings.js';
import { unlessAborted } from '../engine/steps/support/waiting.js';
import { Ledgers } from '../ledger/ledgers.js';
import { isolateBeans } from './beans.js';
import { compare, type Mismatch } from './compare.js';
import { Isolation } from './isolation.js';
import { LazyLedger } from './lazy-ledger.js';
import type { ScratchPostgres } from './scratch-postgres.js';
import { Sender } from './sender.js';
import { Stubs } from './stubs.js';
import type { Step, Suite, Test } from './suite.js';

const MISSING = /^The placeholder (\{\{.*\}\}) has no value/;

export type Problem = { place: Place } & (Mismatch | { message: string });

export interface TestResult {
  /** Empty if it passed. */
  problems: Problem[];
  log: string[];
  /** The placeholders that had no value. */
  unfilled: string[];
  isolation: Pick<Isolation, 'endpoints' | 'matched'>;
}

export interface TestTools {
  /** Gives an application that has loaded no routes. */
  createApplication(options: {
    paths: string[];
    properties: Record<string, string>;
    environment: Record<string, string>;
    logOutput: (line: string) => void;
  }): Promise<INestApplicationContext>;
  postgres: ScratchPostgres;
  stop: AbortSignal;
}

/** A part that is left out for want of a setting would make the test pass or fail for the wrong reason. */
function refuseFaults({ faults, unbuilt }: Program): void {
  const errors = faults.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new LoadError(errors);
  const remedy = 'A placeholder here has no value: give it one under "env" or "properties" in the test file.';
  if (unbuilt.length > 0)
    throw new LoadError(unbuilt.map((fault): Fault => ({ ...fault, message: `${fault.message} ${remedy}` })));
}

function problemsOf(error: unknown, step: Step): Problem[] {
  return error instanceof LoadError
    ? error.faults
    : [{ place: step.placeAt(['send']), message: messageOf(error) }];
}

async function play(
  app: INestApplicationContext,
  suite: Suite,
  test: Test,
  tools: TestTools,
  log: string[],
): Promise<TestResult> {
  const catalog = app.get(Catalog);
  isolateBeans(catalog);
  // Workflows run by the clock. Their endpoint takes a stub.
  catalog.documents.length = 0;
  const stubs = new Stubs();
  const ledger = new LazyLedger(tools.postgres, app.get(Ledgers));
  const parts = { declared: test.stubs, stubs, ledger, real: suite.real };
  const program = await app.get(Router).rehearse((loading) => new Isolation(loading, parts));
  refuseFaults(program);
  const isolation = program.standIns as Isolation;
  const sender = new Sender(program, {
    isolation,
    ledger,
    settings: app.get(Settings),
    folder: dirname(suite.file),
  });

  const check = async (step: Step): Promise<Problem[]> => {
    const logged = log.length;
    const sent = await sender.send(step);
    const place = step.placeAt(['send']);
    if (isolation.escapes.size > 0) return [...isolation.escapes].map((message) => ({ place, message }));
    const outcome = { ...sent, calls: stubs.takeCalls(), log: log.slice(logged) };
    return compare(step.expect, outcome).map((found) => ({
      ...found,
      place: step.placeAt(['expect', ...found.path]),
    }));
  };

  const over = new AbortController();
  const interrupt = (): void => over.abort(new Error('The run was stopped.'));
  const late = `The test did not end within ${test.timeoutMs} ms. If it needs longer, raise its "timeout".`;
  const timer = setTimeout(() => over.abort(new Error(late)), Math.min(test.timeoutMs, 2 ** 31 - 1));
  tools.stop.addEventListener('abort', interrupt);
  let problems: Problem[] = [];
  try {
    await program.start('all');
    for (const step of test.steps) {
      problems = await unlessAborted(check(step), over.signal).catch((error: unknown) =>
        problemsOf(error, step),
      );
      if (problems.length > 0) break;
    }
  } finally {
    clearTimeout(timer);
    tools.stop.removeEventListener('abort', interrupt);
    const stopping = program.stop();
    // What outlasted the test would hold up the drain too. It can reach nothing, so it is left behind.
    if (!over.signal.aborted) await stopping;
    await ledger.stop();
  }
  const unfilled = program.faults.flatMap(({ message }) => MISSING.exec(message)?.[1] ?? []);
  return { problems, log, unfilled: [...new Set(unfilled)], isolation };
}

/** Throws when the routes do not load. */
export async function runTest(suite: Suite, test: Test, tools: TestTools): Promise<TestResult> {
  const log: string[] = [];
  // Not even a test file can point the ledger at a real server.
  const { DATABASE_URL, REDIS_URL, ...environment } = suite.environment;
  const app = await tools.createApplication({
    paths: suite.routes,
    properties: suite.properties,
    environment: { ...environment, LOG_FORMAT: 'text' },
    logOutput: (line) => log.push(line.slice(line.indexOf(' ') + 1).trimEnd()),
  });
  try {
    return await play(app, suite, test, tools, log);
  } finally {
    await app.close();
  }
}

// One test, on routes that were loaded for it alone.
import { dirname } from 'node:path';
import type { INestApplicationContext } from '@nestjs/common';
import { Catalog } from '../engine/catalog.js';
import type { Compilation } from '../engine/compile/compilation.js';
import { Compiler } from '../engine/compile/compiler.js';
import { faultAt, faultsIn, LoadError, type Fault, type Place } from '../engine/model/faults.js';
import { unlessAborted } from '../engine/steps/support/waiting.js';
import { Settings } from '../environment/settings.js';
import { LONGEST_TIMER_MS } from '../environment/timers.js';
import { Ledgers } from '../ledger/ledgers.js';
import { coded, explanationOf } from '../message/coded.js';
import { messageOf } from '../message/errors.js';
import { words } from '../message/words.js';
import { Database } from '../storage/database.js';
import type { Trace } from '../tracing/views.js';
import { Deployments } from '../workflows/deployments.js';
import { isolateBeans } from './beans.js';
import { compare, type Mismatch } from './compare.js';
import { compareExecutions } from './compare-executions.js';
import { Isolation } from './isolation.js';
import { LazyLedger } from './lazy-ledger.js';
import { LazyWorkflows } from './lazy-workflows.js';
import type { ScratchPostgres } from './scratch-postgres.js';
import { Sender } from './sender.js';
import { Stubs } from './stubs.js';
import type { Step, Suite, Test } from './suite.js';
import { TestTraces } from './test-traces.js';

const MISSING = /^The placeholder (\{\{.*\}\}) has no value/;

export type Problem = Fault | ({ place: Place } & (Mismatch | { message: string }));

export interface TestResult {
  /** Empty if it passed. */
  problems: Problem[];
  /** What the messages of the send that failed did. */
  traces: Trace[];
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

/**
 * Fails if any part of the routes was left unbuilt because a setting is missing, since the test would then pass or fail
 * for the wrong reason.
 */
function refuseFaults({ faults, unbuilt }: Compilation): void {
  const errors = faults.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new LoadError(errors);
  const remedy = words(
    'A placeholder here has no value: give it one under "env" or "properties" in the test file.',
    'Aquí hay un marcador sin valor: dáselo bajo "env" o "properties" en el archivo de pruebas.',
  );
  if (unbuilt.length > 0)
    throw new LoadError(
      unbuilt.map((fault) => faultAt(fault.place, coded(fault.code, fault.message, fault.spanish, remedy))),
    );
}

function problemsOf(error: unknown, step: Step): Problem[] {
  const place = step.placeAt([step.send ? 'send' : 'wait']);
  return explanationOf(error) ? faultsIn(error, place) : [{ place, message: messageOf(error) }];
}

async function runSteps(
  app: INestApplicationContext,
  suite: Suite,
  test: Test,
  tools: TestTools,
  log: string[],
): Promise<TestResult> {
  const catalog = app.get(Catalog);
  isolateBeans(catalog);
  const stubs = new Stubs();
  const ledger = new LazyLedger(tools.postgres, app.get(Ledgers));
  const workflows = new LazyWorkflows({
    ledger,
    deployments: app.get(Deployments),
    database: app.get(Database),
  });
  workflows.isolate(catalog);
  const parts = {
    declared: test.stubs,
    stubs,
    ledger,
    workflows,
    hasGuards: test.hasGuards,
    real: suite.real,
  };
  const program = await app.get(Compiler).loadWithStandIns((loading) => new Isolation(loading, parts));
  refuseFaults(program);
  const isolation = program.standIns as Isolation;
  if (catalog.supplied.length > 0) isolation.excuseStubsOfCode();
  const sender = new Sender(program, {
    isolation,
    ledger,
    workflows,
    settings: app.get(Settings),
    folder: dirname(suite.file),
  });

  const recorded = new TestTraces(program, app.get(Settings));

  const check = async (step: Step): Promise<Problem[]> => {
    recorded.clear();
    const logged = log.length;
    const earlier = await workflows.executions();
    const sent = await sender.send(step, step === test.steps.at(-1));
    const place = step.placeAt([step.send ? 'send' : 'wait']);
    if (isolation.escapes.size > 0) return [...isolation.escapes].map((message) => ({ place, message }));
    const outcome = { ...sent, calls: stubs.takeCalls(), log: log.slice(logged) };
    const ofExecutions = compareExecutions(step.expect.executions, await workflows.executions(), earlier);
    return [...ofExecutions, ...compare(step.expect, outcome)].map((found) => ({
      ...found,
      place: step.placeAt(['expect', ...found.path]),
    }));
  };

  const over = new AbortController();
  const interrupt = (): void => over.abort(new Error('The run was stopped.'));
  const timeoutMessage = `The test did not end within ${test.timeoutMs} ms. If it needs longer, raise its "timeout".`;
  const timer = setTimeout(
    () => over.abort(new Error(timeoutMessage)),
    Math.min(test.timeoutMs, LONGEST_TIMER_MS),
  );
  tools.stop.addEventListener('abort', interrupt);
  let problems: Problem[] = [];
  let traces: Trace[] = [];
  try {
    await program.start('all');
    for (const step of test.steps) {
      problems = await unlessAborted(check(step), over.signal).catch((error: unknown) =>
        problemsOf(error, step),
      );
      if (problems.length > 0) break;
    }
    if (problems.length > 0) traces = recorded.take();
  } finally {
    clearTimeout(timer);
    tools.stop.removeEventListener('abort', interrupt);
    const stopping = program.stop();
    workflows.stop();
    // Work that outlasted the test's timeout would block the drain too. It can reach nothing outside, so it is not
    // waited for.
    if (!over.signal.aborted) await stopping;
    await ledger.stop();
  }
  const unfilled = program.faults.flatMap(({ message }) => MISSING.exec(message)?.[1] ?? []);
  return { problems, traces, log, unfilled: [...new Set(unfilled)], isolation };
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
    return await runSteps(app, suite, test, tools, log);
  } finally {
    await app.close();
  }
}

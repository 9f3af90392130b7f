// One run of a workflow's function, from the top. It only notes what the function asks for, and gives it the outcomes
// that it is handed. It causes no effect, so a run can be dropped at any point: the promises of its unfinished steps
// then never settle, and no `catch` or `finally` of the function sees a thing.
import { createHmac } from 'node:crypto';
import { within } from '../../environment/timers.js';
import { RouteError } from '../../message/errors.js';
import { copyJson } from '../../message/json.js';
import { fractionOf } from '../machine/data/intrinsics.js';
import type { Failure } from '../machine/protocol.js';
import type { Address } from '../runner/store.js';
import { watched } from './interest.js';
import { Identities, type Journal, type Outcome } from './journal.js';
import { MAX_STEPS } from './limits.js';
import { checkStepName, doRequest, sendRequest, showStep, sleepRequest, waitRequest } from './requests.js';
import type { Request } from './requests.js';
import { currentScope, inScope } from './scope.js';
import { errorFrom, StepError } from './step-error.js';
import type { WorkflowStep } from './workflow.js';

export interface Code {
  signals: readonly string[] | undefined;
  run(input: unknown, step: WorkflowStep): unknown;
}

export interface Ask {
  id: string;
  request: Request;
  promise: Promise<unknown>;
  /** Whether it came after an `await` of something that is not a step. */
  isLate: boolean;
  /** The error that it was rejected with, if any. */
  error?: StepError;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

export interface RunSetting {
  code: Code;
  address: Address;
  /** What `step.random` comes from. */
  secret: string;
  /** Called when the function acts by itself, after an `await` of something that is not a step. */
  onNews?: () => void;
  onUnhandled?: (error: Error) => void;
}

/** Resolves once every promise callback that can run has run. A tick that a callback asks for comes after them all. */
async function untilQuiet(): Promise<void> {
  await Promise.resolve();
  await new Promise((resolve) => process.nextTick(resolve));
}

export class Run {
  readonly asks = new Map<string, Ask>();
  /** How many of the journal's moments it has been through. */
  cursor = 0;
  end: { output: unknown } | { error: Error } | undefined;
  /** A limit that it passed. The function cannot catch its way around that. */
  fatal: Failure | undefined;
  /** Whether it has acted by itself since a turn last looked. */
  hasNews = false;
  private readonly versions = new Map<string, number>();
  private readonly identities = new Identities();
  private unchecked: Ask[] = [];
  private time: number;
  /** The step whose outcome it last got, and how many random numbers it has drawn since. */
  private draws = { after: '', count: 0 };
  private isBeingDriven = false;
  private hasBegun = false;
  private wake: (() => void) | undefined;

  constructor(
    private readonly setting: RunSetting,
    private journal: Journal,
  ) {
    this.time = journal.startedAt;
  }

  /** Calls the function, the first time only. */
  async begin(): Promise<void> {
    if (this.hasBegun) return;
    this.hasBegun = true;
    await this.drive(() => void this.scoped(undefined, () => this.call()));
  }

  /** Outcomes are given one at a time, so that `Promise.race` and parallel branches see them in the recorded order. */
  async deliver(id: string, { time, output, failure }: Outcome): Promise<void> {
    const ask = this.asks.get(id);
    if (!ask || this.end) return;
    this.time = time;
    this.draws = { after: id, count: 0 };
    if (failure) ask.error = new StepError(ask.request.name, failure);
    await this.drive(() => (ask.error ? ask.reject(ask.error) : ask.resolve(copyJson(output))));
  }

  /** Waits for the function to act by itself, and gives whether it did. */
  async actsWithin(milliseconds: number): Promise<boolean> {
    const hasActed = await within(
      milliseconds,
      new Promise<true>((resolve) => (this.wake = () => resolve(true))),
    );
    this.wake = undefined;
    await untilQuiet();
    return hasActed ?? false;
  }

  /** What it has asked for that the journal lacks, in order. */
  unrecorded(): Ask[] {
    return (this.unchecked = this.unchecked.filter(({ id }) => !this.journal.stepsById.has(id)));
  }

  unrecordedVersions(): [string, number][] {
    return [...this.versions].filter(
      ([change, version]) => version > 0 && !this.journal.versions.has(change),
    );
  }

  /** Goes back to a shorter journal, which must still hold every outcome that the function has got. */
  rewind(journal: Journal): void {
    this.journal = journal;
    this.cursor = Math.min(this.cursor, journal.moments.length);
    this.unchecked = [...this.asks.values()];
  }

  /** Runs the function, or with a name the work of one of its steps. */
  scoped<T>(step: string | undefined, work: () => T): T {
    const onUnhandled = (reason: unknown): void => this.setting.onUnhandled?.(errorFrom(reason));
    return inScope({ run: this, step, onUnhandled }, work);
  }

  private async call(): Promise<void> {
    try {
      this.end = { output: await this.setting.code.run(copyJson(this.journal.input), this.steps()) };
    } catch (thrown) {
      this.end = { error: errorFrom(thrown) };
    }
    this.noteActivity();
  }

  private async drive(push: () => void): Promise<void> {
    this.isBeingDriven = true;
    push();
    await untilQuiet();
    this.isBeingDriven = false;
  }

  private readonly noteActivity = (): void => {
    if (this.isBeingDriven) return;
    const wasKnown = this.hasNews;
    this.hasNews = true;
    if (this.wake) this.wake();
    else if (!wasKnown) inScope(undefined, () => this.setting.onNews?.());
  };

  /** The step whose work is calling, if any. */
  private enclosingStep(): string | undefined {
    const scope = currentScope();
    return scope?.run === this ? scope.step : undefined;
  }

  /** A replay skips the work of a finished step, so whatever that work asked for would be missing from it. */
  private refuseInsideStep(inner: { kind: string; name: string }): void {
    const name = this.enclosingStep();
    if (name === undefined) return;
    const message = `${showStep(inner)} was called inside ${showStep({ kind: 'do', name })}. Steps do not nest: move it out.`;
    throw new RouteError('NestedStep', message, { blame: 'invalid' });
  }

  private ask<T>(request: Request): Promise<T> {
    this.refuseInsideStep(request);
    if (this.asks.size >= MAX_STEPS) {
      const cause = `An execution may have ${MAX_STEPS} steps at most. Start another execution for the rest.`;
      this.fatal = { error: 'States.DataLimitExceeded', cause };
      throw new RangeError(cause);
    }
    let settlers: Pick<Ask, 'resolve' | 'reject'> = { resolve: () => undefined, reject: () => undefined };
    const promise = new Promise((resolve, reject) => (settlers = { resolve, reject }));
    // The function may await it long after it has failed.
    promise.catch(() => undefined);
    const id = this.identities.next(request.kind, request.name);
    const ask = { id, request, promise, isLate: !this.isBeingDriven, ...settlers };
    this.asks.set(id, ask);
    this.unchecked.push(ask);
    this.noteActivity();
    return watched(promise, this.noteActivity) as Promise<T>;
  }

  /** The count starts again at each outcome, so a draw that new code adds changes none after the next step. */
  private random(): number {
    if (this.enclosingStep() !== undefined) return Math.random();
    const purpose = `random ${this.draws.count++} ${this.draws.after}`;
    return fractionOf(createHmac('sha256', this.setting.secret).update(purpose).digest());
  }

  /** If the history has a later step and no marker, the code that went on from here had none. */
  private version(change: unknown, latest: unknown = 1): number {
    checkStepName('version', change);
    const marker = { kind: 'version', name: change };
    if (typeof latest !== 'number' || !Number.isSafeInteger(latest) || latest < 1)
      throw new TypeError(`In ${showStep(marker)}, the version must be a whole number, 1 or more.`);
    const known = this.versions.get(change);
    if (known !== undefined) return known;
    this.refuseInsideStep(marker);
    const version = this.journal.versions.get(change) ?? (this.cursor < this.journal.passed ? 0 : latest);
    this.versions.set(change, version);
    return version;
  }

  private steps(): WorkflowStep {
    const { address, code } = this.setting;
    return {
      execution: { workflow: address.workflow, name: address.name },
      do: (name, work, options) => this.ask(doRequest(name, work, options)),
      send: (name, uri, body, options) => this.ask(sendRequest(name, uri, body, options)),
      sleep: (name, time) => this.ask(sleepRequest(name, time)),
      waitFor: (name: string, options?: object) => this.ask(waitRequest(name, options, code.signals)),
      now: () => this.time,
      random: () => this.random(),
      version: (change, latest) => this.version(change, latest),
    };
  }
}

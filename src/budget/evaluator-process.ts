// An evaluator is a child process and not a worker thread, because one large allocation past a thread's heap limit
// aborts the whole process.
import { fork, type ChildProcess } from 'node:child_process';
import { LONGEST_TIMER_MS } from '../environment/timers.js';
import { asError, RouteError } from '../message/errors.js';
import { OverBudgetError, timedOut } from './errors.js';
import { EVALUATOR_FILE, EVALUATOR_FLAGS } from './evaluator-command.js';
import type { Job } from './task.js';
import type { EvaluatorMessage, TaskCall, TaskResult } from './transfer.js';

const MAX_HEAP_MB = 1024;

/** The router's side of one evaluator. It runs one task at a time. */
export class EvaluatorProcess {
  isAlive = true;
  private readonly child: ChildProcess;
  private isReady = false;

  constructor() {
    // The evaluator gets none of the router's secrets, nor its NODE_OPTIONS.
    this.child = fork(EVALUATOR_FILE, {
      execArgv: [...EVALUATOR_FLAGS, `--max-old-space-size=${MAX_HEAP_MB}`],
      env: { TZ: 'UTC' },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.child.on('error', () => this.kill()).on('exit', () => (this.isAlive = false));
  }

  kill(): void {
    this.isAlive = false;
    this.child.kill('SIGKILL');
  }

  /**
   * Gives undefined if the evaluator ended at the call's CPU limit. The time limit does not count the evaluator's
   * start. Whenever this gives no result, the evaluator is dead.
   */
  async run(
    call: TaskCall,
    job: Job,
    leftMs: number,
    signal: AbortSignal | undefined,
  ): Promise<TaskResult | undefined> {
    const { child } = this;
    let cleanUp: (() => void) | undefined;
    child.ref();
    child.channel?.ref();
    try {
      return await new Promise((resolve, reject) => {
        let timer: NodeJS.Timeout | undefined;
        const expire = (): void => reject(timedOut(job.what, job.timeoutMs));
        const send = (): void => {
          this.isReady = true;
          child.send(call);
          timer = setTimeout(expire, Math.min(leftMs, LONGEST_TIMER_MS));
        };
        const onMessage = (message: EvaluatorMessage): void =>
          message === 'ready' ? send() : resolve(message);
        const onAbort = (): void => reject(asError(signal?.reason));
        const onError = (error: Error): void => reject(evaluatorLost(job, error.message));
        const onExit = (code: number | null, exitSignal: string | null): void => {
          if (isOutOfMemory(exitSignal)) reject(outOfMemory(job));
          else if (call.cpuLimitMs !== undefined) resolve(undefined);
          else reject(evaluatorLost(job, exitSignal ?? `exit code ${code}`));
        };
        child.on('message', onMessage).on('error', onError).on('exit', onExit);
        signal?.addEventListener('abort', onAbort);
        cleanUp = () => {
          clearTimeout(timer);
          child.off('message', onMessage).off('error', onError).off('exit', onExit);
          signal?.removeEventListener('abort', onAbort);
        };
        if (this.isReady) send();
      });
    } catch (error) {
      this.kill();
      throw error;
    } finally {
      cleanUp?.();
      // An idle evaluator must not keep the router from ending.
      child.unref();
      child.channel?.unref();
    }
  }
}

/** V8 aborts when its heap is full, and traps when an array outgrows the largest that it can make. */
function isOutOfMemory(exitSignal: string | null): boolean {
  return exitSignal === 'SIGABRT' || exitSignal === 'SIGTRAP';
}

function outOfMemory({ what }: Job): Error {
  return new OverBudgetError(`${what} needs more than ${MAX_HEAP_MB} MB of memory`, 'invalid');
}

function evaluatorLost({ what }: Job, reason: string): Error {
  const message = `${what} lost the process that was evaluating it: ${reason}`;
  return new RouteError('java.io.IOException', message, { blame: 'unavailable' });
}

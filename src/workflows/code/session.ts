import type { Log } from '../../environment/log.js';
import { messageOf } from '../../message/errors.js';
import type { Address } from '../runner/store.js';
import { Journal } from './journal.js';
import { NO_CODE, replay, type Difference } from './replay.js';
import { Run, type Code } from './run.js';

const CAUSE_LENGTH = 300;

export interface SessionSetting {
  address: Address;
  secret: string;
  /** Undefined if the workflow is now a graph. */
  code: Code | undefined;
  log: Log;
  onNews(session: Session): void;
}

/** What a replica has in memory of one execution: its journal, and a run that has been through some of it. */
export class Session {
  /** The execution's row, once that is known. A name may be used again after its execution is deleted. */
  id: string | undefined;
  journal = new Journal();
  run: Run | undefined;
  /** False while the journal has entries that are not known to be committed. */
  isCommitted = true;
  private retriesOfRun = 0;
  private readonly warned = new Set<string>();

  constructor(readonly setting: SessionSetting) {}

  /** Gives the run once it has been through the first `count` moments, or else how the code differs from them. */
  async catchUp(count: number): Promise<Run | Difference> {
    const { journal, setting } = this;
    // A run that is kept may have gone another way than the one that wrote the history, so only a fresh one can diverge.
    if (this.run && this.retriesOfRun === journal.retries && !(await replay(this.run, journal, count)))
      return this.run;
    const { code, address, secret } = setting;
    if (!code) return NO_CODE;
    const onNews = (): void => {
      if (this.run === run) setting.onNews(this);
    };
    const onUnhandled = (error: Error): void =>
      this.warn('A promise was rejected, and the function had not awaited it.', messageOf(error));
    const run: Run = (this.run = new Run({ code, address, secret, onNews, onUnhandled }, journal));
    this.retriesOfRun = journal.retries;
    const difference = await replay(run, journal, count);
    if (difference) this.run = undefined;
    return difference ?? run;
  }

  /** A run that is only compared with the journal. The session does not keep it. */
  trialRun(journal: Journal): Run | undefined {
    const { code, address, secret } = this.setting;
    return code && new Run({ code, address, secret }, journal);
  }

  /** Takes back the entries after the first `count`. The run goes too, if it got an outcome from them. */
  rollBack(count: number): void {
    const undone = this.journal;
    this.journal = undone.upTo(count);
    const seen = undone.moments.slice(this.journal.moments.length, this.run?.cursor ?? 0);
    if (seen.some(({ outcome }) => outcome)) this.run = undefined;
    this.run?.rewind(this.journal);
  }

  /** Logs each kind of warning once. */
  warn(message: string, cause?: string): void {
    const kind = message.replace(/step\..*/s, '');
    if (this.warned.has(kind)) return;
    this.warned.add(kind);
    const { log, address } = this.setting;
    const why = cause !== undefined && { cause: cause.slice(0, CAUSE_LENGTH) };
    log.warn(message, { flujo: address.workflow, ejecucion: address.name, ...why });
  }
}

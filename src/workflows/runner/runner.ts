import { randomUUID } from 'node:crypto';
import { illegalArgument } from '../../engine/errors.js';
import { parseJson } from '../../engine/json.js';
import type { Log } from '../../engine/ports.js';
import { storableJson } from '../../ledger/intake/storable.js';
import type { Database } from '../../storage/database.js';
import { advance } from '../machine/advance.js';
import type { Failure, Status, WorkflowEvent } from '../machine/protocol.js';
import { FailureLog } from './failure-log.js';
import { checkName, checkSize, isName } from './limits.js';
import { Store, type Address, type Along } from './store.js';
import { Versions, type Version } from './versions.js';

type Verdict = 'nuevo' | 'repetido' | 'conflicto';
export type Answer = { output: unknown } | { failure: Failure } | { heartbeat: true };

export interface Outcome {
  status: Status;
  /** Why the event changed nothing, if so. */
  refusal?: string;
}

/** Takes events to executions, and commits what the machine makes of them. */
export class Runner {
  readonly versions: Versions;
  private readonly store: Store;
  private readonly failures: FailureLog;
  /** The last event in line for each execution that has one. Taking turns here spares the branches of a Map a race. */
  private readonly lines = new Map<string, Promise<unknown>>();

  constructor(
    database: Database,
    private readonly offer: (steps: string[]) => void,
    log: Log,
  ) {
    this.versions = new Versions(database);
    this.store = new Store(database);
    this.failures = new FailureLog(log);
  }

  async start(address: Address, { version, definition }: Version, json: string): Promise<Verdict> {
    checkName(address.name, 'an execution');
    const input = storableJson(json);
    const data = parseJson(input);
    checkSize(data, 'The input');
    for (;;) {
      const { same, now, signals } = await this.store.look(address, input);
      if (same !== null) return same ? 'repetido' : 'conflicto';
      const seed = randomUUID();
      const surroundings = { ...address, seed, now };
      const whole = advance(definition, undefined, { type: 'start', input: data }, surroundings);
      for (const signal of signals) {
        const { snapshot, effects, history } = advance(definition, whole.snapshot, signal, surroundings);
        whole.snapshot = snapshot;
        whole.effects.push(...effects);
        whole.history.push(...history);
      }
      const due = await this.store.create(address, whole, { version, seed, input, signals: signals.length });
      if (!due) continue;
      this.offer(due);
      this.failures.note(address, whole.snapshot);
      return 'nuevo';
    }
  }

  /** Gives `kept` if the execution has not started. */
  async signal(address: Address, name: string, payload: unknown): Promise<Outcome | 'kept'> {
    checkName(address.name, 'an execution');
    checkName(name, 'a signal');
    checkSize(payload, 'The signal');
    for (;;) {
      const outcome = await this.send(address, { type: 'signal', name, payload });
      if (outcome) return outcome;
      const kept = await this.store.keepSignal(address, name, payload);
      if (kept === 'kept') return kept;
      if (kept === 'full') {
        const message = `No more signals can wait for the execution "${address.name}". Start it first.`;
        throw illegalArgument(message, { blame: 'invalid' });
      }
    }
  }

  async answer(address: Address, token: string, answer: Answer): Promise<Outcome | undefined> {
    if ('output' in answer) checkSize(answer.output, 'The answer');
    return this.send(
      address,
      'heartbeat' in answer ? { type: 'heartbeat', token } : { type: 'token', token, ...answer },
    );
  }

  /** Gives undefined if there is no such execution. */
  async send(address: Address, event: WorkflowEvent, along: Along = {}): Promise<Outcome | undefined> {
    if (!isName(address.name)) return undefined;
    const key = `${address.workflow}/${address.name}`;
    const commit = (): Promise<Outcome | undefined> => this.commit(address, event, along);
    const turn = this.lines.get(key)?.then(commit, commit) ?? commit();
    this.lines.set(key, turn);
    try {
      return await turn;
    } finally {
      if (this.lines.get(key) === turn) this.lines.delete(key);
    }
  }

  /** A write is only refused because another was made, so going round again is always someone's progress. */
  private async commit(address: Address, event: WorkflowEvent, along: Along): Promise<Outcome | undefined> {
    for (;;) {
      const stored = await this.store.read(address);
      if (!stored) return undefined;
      const { snapshot, version, seed, now } = stored;
      const transition = advance(await this.versions.get(version), snapshot, event, {
        ...address,
        seed,
        now,
      });
      if (transition.history.length === 0) {
        if (along.fence) await this.store.discard(along.fence);
        return { status: snapshot.status, refusal: transition.refusal ?? 'It does not apply.' };
      }
      const due = await this.store.move(address, stored, transition, along);
      if (due) {
        this.offer(due);
        const { status } = transition.snapshot;
        if (status !== snapshot.status || event.type === 'retry')
          this.failures.note(address, transition.snapshot);
        return { status };
      }
      if (along.fence && !(await this.store.holds(along.fence)))
        return { status: snapshot.status, refusal: 'The step is no longer for this worker.' };
    }
  }
}

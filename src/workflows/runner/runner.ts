import { nextSlice } from '../../budget/time-slice.js';
import { KeyedLock } from '../../environment/keyed-lock.js';
import type { Log } from '../../environment/log.js';
import { contextToStore } from '../../environment/stored-context.js';
import { storableJson } from '../../ledger/intake/storable.js';
import { coded, invalidArgument } from '../../message/coded.js';
import { parseJson } from '../../message/json.js';
import { words, type Words } from '../../message/words.js';
import type { Database } from '../../storage/database.js';
import { isCode, type AnyDefinition } from '../code/definition.js';
import type { Failure, Status, WorkflowEvent } from '../machine/protocol.js';
import { FailureLog } from './failure-log.js';
import { graphInterpreter, type Interpreter, type ProposedTransition } from './interpreter.js';
import { checkName, checkSize, isName } from './limits.js';
import type { Verdict } from '../../ledger/intake/verdict.js';
import { originOf } from './origin.js';
import { Reservation } from './reservation.js';
import { Store, type Address, type SameCommit, type Stored } from './store.js';
import { Outdated } from './stored-parts.js';
import { Versions, type Version } from './versions.js';

export type Answer = { output: unknown } | { failure: Failure } | { heartbeat: true };

export interface EventResult {
  status: Status;
  /** Why the event changed nothing, if so. */
  refusal?: Words;
}

/**
 * The longest that one turn may run. The limit on its number of states is not enough, since a state over large data is
 * slow.
 */
const TURN_MS = 50;

/** Waits for a time slice, and returns the function that says when the turn's time is up. */
async function beginTurn(): Promise<() => boolean> {
  await nextSlice();
  const start = performance.now();
  return () => performance.now() - start > TURN_MS;
}

/** Applies events to executions through the state machine, and commits the resulting transitions. */
export class Runner {
  readonly versions: Versions;
  /** For tests, which skip time: the instant that executions see in place of the database's. */
  frozenAt: number | undefined;
  private readonly store: Store;
  private readonly failures: FailureLog;
  /** An execution's events are committed one at a time, so that the branches of a Map do not race and retry. */
  private readonly executions = new KeyedLock();

  constructor(
    private readonly database: Database,
    private readonly offer: (steps: string[], prefersThisWorker?: boolean) => void,
    log: Log,
    private readonly code: Interpreter,
  ) {
    this.versions = new Versions(database);
    this.store = new Store(database);
    this.failures = new FailureLog(log);
  }

  async start(address: Address, { version, definition }: Version, json: string): Promise<Verdict> {
    checkName(address.name, words('an execution', 'una ejecución'));
    const input = storableJson(json);
    const data = parseJson(input);
    checkSize(data, words('The input', 'La entrada'));
    for (;;) {
      const { same, now, signals, secret: databaseSecret } = await this.store.prepareStart(address, input);
      if (same !== null) return same ? 'repetido' : 'conflicto';
      const { seed, secret } = originOf(address, data, databaseSecret);
      const environment = { ...address, seed, now: this.frozenAt ?? now, isTimeUp: await beginTurn() };
      const start = { type: 'start', input: data, secret } as const;
      const combined = await this.interpreterOf(definition).begin(start, signals, environment);
      const due = await this.store.create(address, combined, {
        version,
        seed,
        input,
        signals: signals.length,
        traceparent: contextToStore(),
      });
      combined.afterWrite?.(due !== undefined);
      if (!due) continue;
      this.offer(due, combined.prefersThisWorker);
      this.failures.note(address, combined.snapshot);
      return 'nuevo';
    }
  }

  /** The definition that an execution began with, or undefined if it has not begun. */
  async definitionOf(address: Address): Promise<AnyDefinition | undefined> {
    const stored = await this.read(address);
    return stored && this.versions.get(stored.version);
  }

  async read(address: Address): Promise<Stored | undefined> {
    return isName(address.name) ? this.store.read(address) : undefined;
  }

  /** Gives `kept` if the execution has not started. */
  async signal(
    address: Address,
    name: string,
    payload: unknown,
    sameCommit: SameCommit = {},
  ): Promise<EventResult | 'kept'> {
    checkName(address.name, words('an execution', 'una ejecución'));
    checkName(name, words('a signal', 'una señal'));
    checkSize(payload, words('The signal', 'La señal'));
    for (;;) {
      const result = await this.send(
        address,
        { type: 'signal', name, payload, by: sameCommit.decision?.by },
        sameCommit,
      );
      if (result) return result;
      const kept = await this.store.keepSignal(address, name, payload, sameCommit);
      if (kept === 'kept') return kept;
      if (kept === 'full') {
        const fault = coded(
          'unprocessable',
          `No more signals can wait for the execution "${address.name}". Start it first.`,
          `Ya no caben más señales en espera de la ejecución "${address.name}". Iníciala primero.`,
        );
        throw invalidArgument(fault);
      }
    }
  }

  async answer(
    address: Address,
    token: string,
    answer: Answer,
    sameCommit: SameCommit = {},
  ): Promise<EventResult | undefined> {
    if ('output' in answer) checkSize(answer.output, words('The answer', 'La respuesta'));
    return this.send(
      address,
      'heartbeat' in answer ? { type: 'heartbeat', token } : { type: 'token', token, ...answer },
      sameCommit,
    );
  }

  /** Gives undefined if there is no such execution. */
  async send(
    address: Address,
    event: WorkflowEvent,
    sameCommit: SameCommit = {},
  ): Promise<EventResult | undefined> {
    if (!isName(address.name)) return undefined;
    return this.inOrder(address, async () => {
      const reservation = new Reservation(this.database);
      try {
        return await this.commit(address, event, sameCommit, reservation);
      } finally {
        await reservation.release();
      }
    });
  }

  /** Runs the work after the events of the execution that this replica has queued, and before any later one. */
  inOrder<T>(address: Address, work: () => Promise<T>): Promise<T> {
    return this.executions.run(`${address.workflow}/${address.name}`, work);
  }

  /** An execution keeps the form that it began with, whatever the workflow's is now. */
  private interpreterOf(definition: AnyDefinition): Interpreter {
    return isCode(definition) ? this.code : graphInterpreter(definition);
  }

  /**
   * Reads, advances and writes, and tries again if another write came first. Each retry means that some other event
   * was committed, so the loop ends.
   */
  private async commit(
    address: Address,
    event: WorkflowEvent,
    sameCommit: SameCommit,
    reservation: Reservation,
  ): Promise<EventResult | undefined> {
    for (;;) {
      const stored = await this.store.read(address);
      if (!stored) return undefined;
      if (await reservation.givesWay(stored)) continue;
      const { snapshot, version, seed, now } = stored;
      const definition = await this.versions.get(version);
      const environment = { ...address, seed, now: this.frozenAt ?? now, isTimeUp: await beginTurn() };
      let transition: ProposedTransition;
      try {
        transition = await this.interpreterOf(definition).advance(stored, event, environment);
      } catch (error) {
        if (!(error instanceof Outdated)) throw error;
        await reservation.noteLoss(stored);
        continue;
      }
      if (transition.history.length === 0) {
        if (sameCommit.fence) await this.store.discard(sameCommit.fence);
        return {
          status: snapshot.status,
          refusal: transition.refusal ?? words('It does not apply.', 'No aplica.'),
        };
      }
      const due = await this.store.advance(address, stored, transition, sameCommit);
      transition.afterWrite?.(due !== undefined);
      if (due) {
        this.offer(due, transition.prefersThisWorker);
        const { status } = transition.snapshot;
        if (status !== snapshot.status || event.type === 'retry')
          this.failures.note(address, transition.snapshot);
        return { status };
      }
      if (sameCommit.fence && !(await this.store.holds(sameCommit.fence)))
        return {
          status: snapshot.status,
          refusal: words(
            'The step is no longer for this worker.',
            'El paso ya no le corresponde a este proceso.',
          ),
        };
      await reservation.noteLoss(stored);
    }
  }
}

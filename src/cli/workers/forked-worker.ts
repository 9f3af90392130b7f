import { Workers, type WorkerAnswer } from '../../environment/workers.js';
import { messageOf, RouteError } from '../../message/errors.js';
import { OpenQuestions, type FromWorker, type Outcome, type Question, type ToWorker } from './messages.js';

/** Longer than the supervisor waits for any one worker. */
const ANSWER_MS = 10_000;

/** A worker's end of its channel to the supervisor. */
export class ForkedWorker extends Workers {
  override readonly isFirst: boolean;
  private readonly open = new OpenQuestions();

  constructor(
    number: number,
    override readonly count: number,
  ) {
    super();
    this.isFirst = number === 1;
    process.on('message', (message: ToWorker) => {
      if (message.kind === 'reply') this.open.settle(message.id, message.outcome);
      else void this.reply(message);
    });
  }

  /** A message that cannot be sent means that the supervisor has died, and Node then ends this process. */
  tell(message: FromWorker): void {
    process.send?.(message, () => undefined);
  }

  override askAll<T>(topic: string): Promise<WorkerAnswer<T>[]> {
    return this.ask('all', topic, undefined);
  }

  override askFirst<T>(topic: string, question: unknown): Promise<T> {
    return this.isFirst ? this.askHere(topic, question) : this.ask('first', topic, question);
  }

  private async ask<T>(to: 'all' | 'first', topic: string, question: unknown): Promise<T> {
    const outcome = await this.open.ask(
      (id) => this.tell({ kind: 'question', to, id, topic, question }),
      ANSWER_MS,
    );
    if ('value' in outcome) return outcome.value as T;
    throw new RouteError('java.lang.IllegalStateException', outcome.error, { blame: 'unavailable' });
  }

  private async reply({ id, topic, question }: Question): Promise<void> {
    const outcome: Outcome = await this.askHere(topic, question).then(
      (value) => ({ value }),
      (error: unknown) => ({ error: messageOf(error) }),
    );
    this.tell({ kind: 'reply', id, outcome });
  }
}

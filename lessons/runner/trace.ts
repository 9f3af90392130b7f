import { relative } from 'node:path';
import { chooseLanguage } from '../../src/cli/language.js';
import { traceLines } from '../../src/cli/trace-lines.js';
import { oneLine } from '../../src/environment/line-log.js';
import { translate, type Language, type Say } from '../../src/practice/course/language.js';
import type { TracedStep, TraceView } from '../../src/tracing/views.js';
import { errorText } from './known-errors.js';
import type { LearnerFiles } from './learner-files.js';
import type { LessonSystem } from './lesson-system.js';

const MOST_SHOWN = 4;

interface Batch {
  /** The number of the check that sent the messages. */
  check: number;
  traces: TraceView[];
}

/** What `--trace` prints: the way of a check's messages through the learner's own steps. */
export class Tracing {
  private readonly batches: Batch[] = [];
  private newest = 0;

  constructor(
    private readonly system: LessonSystem,
    private readonly files: LearnerFiles,
    private readonly language: Language,
  ) {}

  /** Takes what the router has recorded since the check before. */
  async collect(check: number): Promise<void> {
    const { router } = this.system;
    if (router.hasEnded) return;
    const { status, text } = await router.admin(
      `/api/traces?limit=100${this.newest ? `&after=${this.newest}` : ''}`,
    );
    const items = status === 200 ? (JSON.parse(text) as { items: TraceView[] }).items : [];
    this.newest = items[0]?.id ?? this.newest;
    const traces = items.toReversed().map((trace) => ({ ...trace, steps: this.ownSteps(trace.steps) }));
    const own = traces.filter(({ steps }) => steps.length > 0);
    if (own.length > 0) this.batches.push({ check, traces: own });
  }

  /** A check that sent nothing looks at what an earlier one sent, so the latest messages are shown. */
  showLatest(say: Say, orden = ''): void {
    const batch = this.batches.at(-1);
    const about = batch?.traces.filter((trace) => JSON.stringify(trace).includes(orden)) ?? [];
    this.show(say, batch && about.length > 0 ? { ...batch, traces: about } : batch);
  }

  showFirst(say: Say): void {
    this.show(say, this.batches[0]);
  }

  private show(say: Say, batch: Batch | undefined): void {
    if (!batch) {
      return say('\n      ', {
        en: 'No message has passed through a step of yours yet.\n',
        es: 'Todavía no ha pasado ningún mensaje por un paso tuyo.\n',
      });
    }
    const { check, traces } = batch;
    const shown = traces.slice(0, MOST_SHOWN);
    chooseLanguage(this.language);
    say('\n      ', {
      en: `Your steps during check ${check} (messages shown: ${shown.length} of ${traces.length}):`,
      es: `Tus pasos durante la comprobación ${check} (mensajes mostrados: ${shown.length} de ${traces.length}):`,
    });
    for (const trace of shown) say(...traceLines(trace).map((line) => `\n      ${oneLine(line)}`));
    say();
  }

  /** Each goes under the nearest of the learner's steps that it ran inside. */
  private ownSteps(steps: TracedStep[]): TracedStep[] {
    const kept: TracedStep[] = [];
    const positions: (number | null)[] = [];
    for (const step of steps) {
      const parent = step.parent === null ? null : (positions[step.parent] ?? null);
      const spot = this.files.ownSpot(step.place);
      positions.push(spot ? kept.length : parent);
      if (!spot) continue;
      const error = step.error && {
        ...step.error,
        message: translate(errorText(step.error.message), this.language),
      };
      kept.push({ ...step, parent, error, place: `${relative('.', spot.file.path)}:${spot.line}` });
    }
    return kept;
  }
}

import { readIfPresent } from '../../src/storage/embedded/processes.js';
import { showAnswer, type Answer } from '../../src/practice/sender.js';
import type { Text } from '../../src/practice/course/language.js';
import type { LessonSystem } from './lesson-system.js';
import type { Check, Finding } from './lesson.js';
import { whyNoStart } from './why-no-start.js';

// A warning is mostly an echo of the error, in a file that the learner has not touched.
const BESIDE_THE_POINT = /^$|^\S+ INFO |:\d+: (warning|advertencia): /;
// For a line that was written before the answer came, and has only a pipe to cross.
const LOG_LIMIT_MS = 500;

/** The order router without the three routes that receive, recognise and store. It needs all three destinations. */
export const ORDER_ROUTER = [
  'routes/doors.camel.yaml',
  'routes/warehouse-files.camel.yaml',
  'routes/ledger.camel.yaml',
  'routes/channels',
];

/** The three routes that ORDER_ROUTER leaves out: `direct:receive-moment`, on the ledger. */
export const INTAKE = [
  'routes/receive-moment.camel.yaml',
  'routes/recognise.camel.yaml',
  'routes/store-moment.camel.yaml',
];

export const DOOR_IDS = ['door-orders', 'door-shipments', 'door-carrier'];
export const CHANNEL_IDS = ['channel-api', 'channel-erp', 'channel-edi'];

/** A complaint that names a place is followed by the line that is there. */
function withItsLine(complaint: string): string[] {
  const [, file, line] = /^(.+?):(\d+):\d+: /.exec(complaint) ?? [];
  const written = file && readIfPresent(file)?.split(/\r?\n/)[Number(line) - 1];
  return written ? [complaint, `  ${line} | ${written}`] : [complaint];
}

/** Every lesson's first check: the router starts, and runs the routes with these ids. */
export function routerIsUp(
  ids: string[],
  title: Text = { en: 'The router starts with your routes', es: 'El router arranca con tus rutas' },
): Check {
  return {
    title,
    isPrerequisite: true,
    async run({ router, log }) {
      const running = await router.runningRoutes();
      if (!running) {
        const all = log.filter((line) => !BESIDE_THE_POINT.test(line));
        // After a slip in the YAML, what else is said of the file follows from it.
        const complaints = (all[0]?.endsWith('[invalid-yaml]') ? all.slice(0, 1) : all).map(withItsLine);
        return {
          expected: { en: 'a router that starts', es: 'un router que arranca' },
          saw: complaints.flat().join('\n        '),
          cause: whyNoStart(complaints[0]?.join('\n') ?? ''),
        };
      }
      const missing = ids.filter((id) => !running.includes(id)).join(', ');
      if (missing === '') return undefined;
      return {
        expected: ids.join(', '),
        saw: { en: `no ${missing}`, es: `falta ${missing}` },
        cause: {
          en: 'A route was removed or its id was changed. Compare with inicio/; `git status` shows any change outside your folder.',
          es: 'Se quitó una ruta o cambió su id. Compara con inicio/; `git status` muestra los cambios fuera de tu carpeta.',
        },
      };
    },
  };
}

/** Such as `202 recibida, 409 conflicto`, with `-` for an answer that never came. */
export function showAnswers(...answers: Answer[]): string {
  return answers.map((answer) => (answer.status === 0 ? '-' : showAnswer(answer))).join(', ');
}

/** Such as `1 × 202 recibida, 19 × 202 repetido`, for things that come in any order. */
export function tally(things: string[]): string {
  const kinds = [...new Set(things)].sort();
  return (
    kinds.map((kind) => `${things.filter((thing) => thing === kind).length} × ${kind}`).join(', ') || '-'
  );
}

/** Green when a line of the log holds the text. Otherwise it shows the last line that is `similar`. */
export async function logged(
  system: LessonSystem,
  text: string,
  cause: Text,
  similar?: RegExp,
): Promise<Finding | undefined> {
  const { log } = system;
  if (await system.waitFor(() => log.some((line) => line.includes(text)), LOG_LIMIT_MS)) return undefined;
  const saw = log.findLast((line) => similar?.test(line)) ?? { en: 'no such line', es: 'ninguna línea así' };
  return { expected: `${text} …`, saw, cause };
}

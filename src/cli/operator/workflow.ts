import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Signalled, Started, WorkflowView } from '../../admin/api/workflow-schemas.js';
import type { Page } from '../../ledger/queries/page.js';
import { wordsOf } from '../../message/coded.js';
import { messageOf } from '../../message/errors.js';
import { parseJson } from '../../message/json.js';
import type { ExecutionSummary } from '../../workflows/queries.js';
import type { ExecutionView } from '../../workflows/workflows.js';
import { say } from '../language.js';
import { refuse } from '../usage.js';
import { register as check } from '../workflow-check.js';
import { register as diff } from '../workflow-diff.js';
import { excerpt, pageBlocks, time } from './blocks.js';
import { executionBlocks, statusLine } from './execution-blocks.js';
import {
  apiCommand,
  authorOf,
  inSession,
  requireReason,
  revealOption,
  withAuthor,
  withPaging,
} from './options.js';
import type { AuthorOptions, PageOptions } from './options.js';
import type { Session } from './session.js';

type ListOptions = PageOptions & { status?: string };

const STATUSES = ['RUNNING', 'SUCCEEDED', 'FAILED', 'TIMED_OUT', 'ABORTED'] as const;

/** The value is wrapped, since Commander would replace a null. */
function readJson(text: string): { value: unknown } {
  try {
    return { value: parseJson(text) };
  } catch (error) {
    throw new InvalidArgumentError(
      say(`It must be JSON. ${messageOf(error)}`, `Debe ser JSON. ${wordsOf(error).es}`),
    );
  }
}

type Json = ReturnType<typeof readJson> | undefined;

function executions(workflow: string, ...below: string[]): string[] {
  return ['workflows', workflow, 'executions', ...below];
}

async function listWorkflows(session: Session): Promise<void> {
  const page = await session.api.get<Page<WorkflowView>>(['workflows']);
  const counts = STATUSES.map((status) => [status, (row: WorkflowView) => row.counts[status]] as const);
  session.show(page, () =>
    pageBlocks(page, say('No workflow is loaded.', 'No hay ningún flujo cargado.'), {
      [say('workflow', 'flujo')]: ({ name }) => name,
      [say('version', 'versión')]: ({ version }) => version.slice(0, 12),
      ...Object.fromEntries(counts),
      [say('signals', 'señales')]: ({ signals, takesAnySignal }) =>
        takesAnySignal ? say('any', 'cualquiera') : signals.join(', '),
    }),
  );
}

function list(workflow: string | undefined, options: ListOptions, command: Command): Promise<void> {
  const { status, limit, cursor } = options;
  if (workflow === undefined && (status ?? limit ?? cursor) !== undefined)
    refuse(
      command,
      'wrong-usage',
      "--status, --limit and --cursor need a workflow's name",
      '--status, --limit y --cursor necesitan el nombre de un flujo',
    );
  return inSession(command, async (session) => {
    if (workflow === undefined) return listWorkflows(session);
    const page = await session.api.get<Page<ExecutionSummary>>(executions(workflow), {
      status,
      limit,
      cursor,
    });
    session.show(page, () =>
      pageBlocks(
        page,
        say(
          `There are no ${status ? `${status} ` : ''}executions.`,
          `No hay ejecuciones${status ? ` ${status}` : ''}.`,
        ),
        {
          [say('name', 'nombre')]: (row) => row.name,
          [say('status', 'estado')]: (row) => row.status,
          [say('at', 'en')]: (row) => excerpt(row.at.join(', ')),
          [say('started', 'inicio')]: (row) => time(row.started),
          [say('ended', 'fin')]: (row) => time(row.ended),
          error: (row) => excerpt(row.error),
        },
      ),
    );
  });
}

function show(
  workflow: string,
  name: string,
  options: AuthorOptions & { reveal?: true },
  command: Command,
): Promise<void> {
  if (options.reveal) requireReason(options, command);
  return inSession(command, async (session) => {
    const execution = await (options.reveal
      ? session.api.post<ExecutionView>(executions(workflow, name, 'reveal'), authorOf(options))
      : session.api.get<ExecutionView>(executions(workflow, name)));
    session.show(execution, () => executionBlocks(execution));
  });
}

function start(
  workflow: string,
  name: string,
  input: Json,
  _options: unknown,
  command: Command,
): Promise<void> {
  return inSession(command, async (session) => {
    const answer = await session.api.post<Started>(executions(workflow), { name, input: input?.value });
    const outcome =
      answer.resultado === 'nuevo'
        ? say('has started', 'empezó')
        : say('had already started with this input', 'ya había empezado con esta entrada');
    session.show(answer, () => [
      say(`Execution ${name} of ${workflow} ${outcome}.`, `La ejecución ${name} de ${workflow} ${outcome}.`),
    ]);
  });
}

function signal(
  workflow: string,
  name: string,
  which: string,
  payload: Json,
  options: AuthorOptions,
  command: Command,
): Promise<void> {
  return inSession(command, async (session) => {
    const request = { ...authorOf(options), signal: which, payload: payload?.value };
    const answer = await session.api.post<Signalled>(executions(workflow, name, 'signals'), request);
    if (answer.warning !== undefined) session.warn(say(answer.warning, answer.advertencia ?? answer.warning));
    session.show(answer, () => [
      answer.resultado === 'entregada'
        ? say(
            `Execution ${name} of ${workflow} has the signal ${which}.`,
            `La ejecución ${name} de ${workflow} recibió la señal ${which}.`,
          )
        : say(
            `No execution of ${workflow} is named ${name} yet. The signal ${which} is kept for it.`,
            `Todavía ninguna ejecución de ${workflow} se llama ${name}. La señal ${which} se le guarda.`,
          ),
    ]);
  });
}

/** Serves `retry`, `stop` and `dismiss`, whose names are also the last segment of their API path. */
function decide(workflow: string, name: string, options: AuthorOptions, command: Command): Promise<void> {
  requireReason(options, command);
  return inSession(command, async (session) => {
    const path = executions(workflow, name, command.name());
    const execution = await session.api.post<ExecutionView>(path, authorOf(options));
    session.show(execution, () => [statusLine(execution)]);
  });
}

export function register(program: Command): void {
  const workflow = program
    .command('workflow')
    .description(
      say(
        'compare and check workflows, and operate their executions',
        'compara y comprueba flujos, y opera sus ejecuciones',
      ),
    );
  const onExecution = (name: string, description: string): Command =>
    apiCommand(workflow, name, description)
      .argument(
        '<workflow>',
        say(
          "its name: for a file, the file's without .asl.yaml",
          'su nombre: si es un archivo, el de este sin .asl.yaml',
        ),
      )
      .argument('<name>', say("the execution's name", 'el nombre de la ejecución'));

  diff(workflow);
  check(workflow);
  withPaging(
    apiCommand(
      workflow,
      'list',
      say('list the workflows, or the executions of one', 'lista los flujos, o las ejecuciones de uno'),
    ),
  )
    .argument('[workflow]', say('whose executions to list', 'de cuál listar las ejecuciones'))
    .addOption(new Option('--status <status>', say('which to list', 'cuáles listar')).choices(STATUSES))
    .action(list);
  withAuthor(
    onExecution(
      'show',
      say("show an execution's states and history", 'muestra los estados y la historia de una ejecución'),
    ),
  )
    .addOption(revealOption())
    .action(show);
  onExecution(
    'start',
    say('start an execution, once for each name', 'inicia una ejecución, una sola vez por nombre'),
  )
    .argument('[input]', say('JSON (default: {})', 'JSON (por omisión: {})'), readJson)
    .action(start);
  withAuthor(
    onExecution(
      'signal',
      say(
        'send a signal on record, which is kept if it comes early',
        'envía una señal, dejando constancia; se guarda si llega antes de tiempo',
      ),
    ),
  )
    .argument('<signal>', say("the signal's name", 'el nombre de la señal'))
    .argument('[payload]', say('JSON (default: {})', 'JSON (por omisión: {})'), readJson)
    .action(signal);
  withAuthor(
    onExecution(
      'retry',
      say(
        'go on from the state that failed; needs --reason',
        'sigue desde el estado que falló; necesita --reason',
      ),
    ),
  ).action(decide);
  withAuthor(
    onExecution(
      'stop',
      say(
        'end it for good, with no compensation; needs --reason',
        'la termina para siempre, sin compensación; necesita --reason',
      ),
    ),
  ).action(decide);
  withAuthor(
    onExecution(
      'dismiss',
      say('give up on one that failed; needs --reason', 'descarta una que falló; necesita --reason'),
    ),
  ).action(decide);
}

import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Signalled, Started, WorkflowView } from '../../admin/api/workflow-schemas.js';
import { messageOf } from '../../engine/errors.js';
import { parseJson } from '../../engine/json.js';
import type { Page } from '../../ledger/queries/page.js';
import type { ExecutionSummary } from '../../workflows/queries.js';
import type { ExecutionView } from '../../workflows/workflows.js';
import { register as diff } from '../workflow-diff.js';
import { excerpt, pageBlocks, time } from './blocks.js';
import { executionBlocks, standing } from './execution-blocks.js';
import { apiCommand, authorOf, inSession, requireReason, withAuthor, withPaging } from './options.js';
import type { AuthorOptions, PageOptions } from './options.js';
import type { Session } from './session.js';

type ListOptions = PageOptions & { status?: string };

const STATUSES = ['RUNNING', 'SUCCEEDED', 'FAILED', 'TIMED_OUT', 'ABORTED'] as const;

/** Wrapped, since Commander changes a null. */
function readJson(text: string): { value: unknown } {
  try {
    return { value: parseJson(text) };
  } catch (error) {
    throw new InvalidArgumentError(`It must be JSON. ${messageOf(error)}`);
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
    pageBlocks(page, 'No workflow is loaded.', {
      workflow: ({ name }) => name,
      version: ({ version }) => version.slice(0, 12),
      ...Object.fromEntries(counts),
      signals: ({ signals }) => signals.join(', '),
    }),
  );
}

function list(workflow: string | undefined, options: ListOptions, command: Command): Promise<void> {
  const { status, limit, cursor } = options;
  if (workflow === undefined && (status ?? limit ?? cursor) !== undefined)
    command.error("error: --status, --limit and --cursor need a workflow's name");
  return inSession(command, async (session) => {
    if (workflow === undefined) return listWorkflows(session);
    const page = await session.api.get<Page<ExecutionSummary>>(executions(workflow), {
      status,
      limit,
      cursor,
    });
    session.show(page, () =>
      pageBlocks(page, `There are no ${status ? `${status} ` : ''}executions.`, {
        name: (row) => row.name,
        status: (row) => row.status,
        at: (row) => excerpt(row.at.join(', ')),
        started: (row) => time(row.started),
        ended: (row) => time(row.ended),
        error: (row) => excerpt(row.error),
      }),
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
    const outcome = answer.resultado === 'nuevo' ? 'has started' : 'had already started with this input';
    session.show(answer, () => [`Execution ${name} of ${workflow} ${outcome}.`]);
  });
}

function signal(
  workflow: string,
  name: string,
  which: string,
  payload: Json,
  _options: unknown,
  command: Command,
): Promise<void> {
  return inSession(command, async (session) => {
    const path = executions(workflow, name, 'signals', which);
    const answer = await session.api.post<Signalled>(path, payload?.value ?? {});
    session.show(answer, () => [
      answer.resultado === 'entregada'
        ? `Execution ${name} of ${workflow} has the signal ${which}.`
        : `No execution of ${workflow} is named ${name} yet. The signal ${which} is kept for it.`,
    ]);
  });
}

/** The command's name is the API's word for the decision. */
function decide(workflow: string, name: string, options: AuthorOptions, command: Command): Promise<void> {
  requireReason(options, command);
  return inSession(command, async (session) => {
    const path = executions(workflow, name, command.name());
    const execution = await session.api.post<ExecutionView>(path, authorOf(options));
    session.show(execution, () => [standing(execution)]);
  });
}

export function register(program: Command): void {
  const workflow = program.command('workflow').description('compare workflows, and operate their executions');
  const onExecution = (name: string, description: string): Command =>
    apiCommand(workflow, name, description)
      .argument('<workflow>', "its file's name, without .asl.yaml")
      .argument('<name>', "the execution's name");

  diff(workflow);
  withPaging(apiCommand(workflow, 'list', 'list the workflows, or the executions of one'))
    .argument('[workflow]', 'whose executions to list')
    .addOption(new Option('--status <status>', 'which to list').choices(STATUSES))
    .action(list);
  withAuthor(onExecution('show', "show an execution's states and history"))
    .option('--reveal', 'show masked values, on record; needs --reason')
    .action(show);
  onExecution('start', 'start an execution, once for each name')
    .argument('[input]', 'JSON (default: {})', readJson)
    .action(start);
  onExecution('signal', 'send a signal, which is kept if it comes early')
    .argument('<signal>', "the signal's name")
    .argument('[payload]', 'JSON (default: {})', readJson)
    .action(signal);
  withAuthor(onExecution('retry', 'go on from the state that failed; needs --reason')).action(decide);
  withAuthor(onExecution('stop', 'end it for good, with no compensation; needs --reason')).action(decide);
}

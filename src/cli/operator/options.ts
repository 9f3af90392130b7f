import { userInfo } from 'node:os';
import { InvalidArgumentError, type Command } from 'commander';
import { messageOf } from '../../engine/errors.js';
import type { Session } from './session.js';

export interface ApiOptions {
  url?: string;
  json?: true;
}
export interface PageOptions extends ApiOptions {
  limit?: number;
  cursor?: string;
}
export interface AuthorOptions extends ApiOptions {
  by?: string;
  reason?: string;
}

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

function readUrl(text: string): string {
  if (/^https?:\/\/[^@?#\s]+$/.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('Write it as http://127.0.0.1:8081, with no password or query.');
}

export function readId(text: string): string {
  if (/^[1-9]\d{0,17}$/.test(text)) return text;
  throw new InvalidArgumentError('It must be a whole number from 1.');
}

export function readCount(text: string): number {
  return Number(readId(text));
}

/** A time with no zone would mean one instant here and another at the router, so it is refused. */
export function readTime(text: string): string {
  const [, amount, unit = ''] = /^(\d{1,5})([smhd])$/.exec(text) ?? [];
  if (amount !== undefined) return new Date(Date.now() - Number(amount) * (UNIT_MS[unit] ?? 0)).toISOString();
  const [, day] = /^(\d{4}-\d\d-\d\d)(T[\d:.]+(Z|[+-]\d\d:\d\d))?$/.exec(text) ?? [];
  if (day !== undefined && Number.isFinite(Date.parse(text)) && new Date(day).toISOString().startsWith(day))
    return new Date(text).toISOString();
  throw new InvalidArgumentError(
    'Write how long ago, as 2h; a UTC day, as 2026-02-03; or 2026-02-03T09:00-06:00.',
  );
}

export function apiCommand(parent: Command, name: string, description: string): Command {
  return parent
    .command(name)
    .description(description)
    .option('--url <url>', 'the admin listener (default: ADMIN_HOST and ADMIN_PORT)', readUrl)
    .option('--json', "print the API's answer as JSON");
}

export function withPaging(command: Command): Command {
  return command
    .option('--limit <n>', 'how many to list', readCount)
    .option('--cursor <cursor>', 'where the page before ended', readId);
}

export function withAuthor(command: Command): Command {
  return command
    .option('--reason <text>', 'why, for the record')
    .option('--by <name>', 'who decides (default: your login name)');
}

function loginName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no name.
    return process.env.USER ?? 'admin';
  }
}

export function authorOf({ by = loginName(), reason }: AuthorOptions): { by: string; reason?: string } {
  return { by, reason };
}

export function requireReason({ reason }: AuthorOptions, command: Command): void {
  if (!reason?.trim()) command.error('error: this goes on record, so say why with --reason "…"');
}

/** A parent takes its options wherever they stand, and a filter that is ignored would widen a bulk change. */
function refuseParentOptions(command: Command): void {
  const own = command.options.map(({ long }) => long);
  const stray = command.parent?.options.find(
    (option) =>
      !own.includes(option.long) && command.parent?.getOptionValueSource(option.attributeName()) === 'cli',
  );
  if (stray) command.error(`error: "${command.name()}" does not take ${stray.long ?? stray.flags}`);
}

/** Runs a command's work against the router. What the API finds malformed is wrong usage. */
export async function inSession(command: Command, work: (session: Session) => Promise<void>): Promise<void> {
  refuseParentOptions(command);
  const [{ Session }, { ApiRefusal }, { oneLine }] = await Promise.all([
    import('./session.js'),
    import('./admin-client.js'),
    import('../../engine/line-log.js'),
  ]);
  try {
    await work(await Session.open(command.optsWithGlobals<ApiOptions>(), command));
  } catch (error) {
    if (!(error instanceof ApiRefusal)) throw error;
    const message = oneLine(messageOf(error));
    if (error.status === 400) command.error(`error: ${message}`);
    throw new Error(message, { cause: error });
  }
}

import { userInfo } from 'node:os';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { say } from '../language.js';
import { refuse } from '../usage.js';
import type { ApiOptions, Session } from './session.js';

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
  throw new InvalidArgumentError(
    say(
      'Write it as http://127.0.0.1:8081, with no password or query.',
      'Escríbela como http://127.0.0.1:8081, sin contraseña ni consulta.',
    ),
  );
}

export function readId(text: string): string {
  if (/^[1-9]\d{0,17}$/.test(text)) return text;
  throw new InvalidArgumentError(
    say('It must be a whole number from 1.', 'Debe ser un número entero desde 1.'),
  );
}

export function readCount(text: string): number {
  return Number(readId(text));
}

/** A time with no zone would mean one instant here and another at the router, so it is refused. */
function readTime(text: string): string {
  const [, amount, unit = ''] = /^(\d{1,5})([smhd])$/.exec(text) ?? [];
  if (amount !== undefined) return new Date(Date.now() - Number(amount) * (UNIT_MS[unit] ?? 0)).toISOString();
  const [, day] = /^(\d{4}-\d\d-\d\d)(T[\d:.]+(Z|[+-]\d\d:\d\d))?$/.exec(text) ?? [];
  if (day !== undefined && Number.isFinite(Date.parse(text)) && new Date(day).toISOString().startsWith(day))
    return new Date(text).toISOString();
  throw new InvalidArgumentError(
    say(
      'Write how long ago, as 2h; a UTC day, as 2026-02-03; or 2026-02-03T09:00-06:00.',
      'Escribe hace cuánto, como 2h; un día en UTC, como 2026-02-03; o 2026-02-03T09:00-06:00.',
    ),
  );
}

export function apiCommand(parent: Command, name: string, description: string): Command {
  return parent
    .command(name)
    .description(description)
    .option(
      '--url <url>',
      say(
        'the admin listener (default: ADMIN_HOST and ADMIN_PORT)',
        'el servidor de administración (por omisión: ADMIN_HOST y ADMIN_PORT)',
      ),
      readUrl,
    )
    .option('--json', say("print the API's answer as JSON", 'imprime la respuesta de la API en JSON'));
}

export function ledgerCommand(parent: Command, name: string, description: string): Command {
  return apiCommand(parent, name, description).option(
    '--ledger <bean>',
    say('which ledger, where there are several', 'qué libro, si hay varios'),
  );
}

export function withPeriod(command: Command): Command {
  return command
    .option(
      '--since <time>',
      say(
        'from this time: 2h (ago), 2026-02-03, or ISO with a zone',
        'desde esta hora: 2h (hace), 2026-02-03, o ISO con zona',
      ),
      readTime,
    )
    .option('--until <time>', say('up to this time', 'hasta esta hora'), readTime);
}

export function withPaging(command: Command): Command {
  return command
    .option('--limit <n>', say('how many to list', 'cuántos listar'), readCount)
    .option(
      '--cursor <cursor>',
      say('where the page before ended', 'dónde terminó la página anterior'),
      readId,
    );
}

export function withAuthor(command: Command): Command {
  return command
    .option('--reason <text>', say('why, for the record', 'por qué, para que conste'))
    .option(
      '--by <name>',
      say(
        "who decides, with the router's own token (default: your login name)",
        'quién decide, con el token del propio enrutador (por omisión: tu nombre de usuario)',
      ),
    );
}

export function revealOption(): Option {
  return new Option(
    '--reveal',
    say(
      'show masked values, on record; needs --reason',
      'muestra los valores enmascarados, dejando constancia; necesita --reason',
    ),
  );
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
  if (!reason?.trim())
    refuse(
      command,
      'reason-required',
      'this goes on record, so say why with --reason "…"',
      'esto queda registrado, así que di por qué con --reason "…"',
    );
}

/** Commander gives a parent command its options even after a subcommand. A filter ignored that way would widen a bulk change. */
function refuseParentOptions(command: Command): void {
  const own = command.options.map(({ long }) => long);
  const stray = command.parent?.options.find(
    (option) =>
      !own.includes(option.long) && command.parent?.getOptionValueSource(option.attributeName()) === 'cli',
  );
  if (stray)
    refuse(
      command,
      'unknown-flag',
      `"${command.name()}" does not take ${stray.long ?? stray.flags}`,
      `"${command.name()}" no acepta ${stray.long ?? stray.flags}`,
    );
}

/** Runs a command's work against the router. A 400 from the API is reported as a usage error. */
export async function inSession(command: Command, work: (session: Session) => Promise<void>): Promise<void> {
  refuseParentOptions(command);
  const [{ Session }, { ApiError }] = await Promise.all([
    import('./session.js'),
    import('./admin-client.js'),
  ]);
  try {
    await work(await Session.open(command.optsWithGlobals<ApiOptions>(), command));
  } catch (error) {
    if (!(error instanceof ApiError) || error.status !== 400) throw error;
    const { code, en, es } = error.fault;
    refuse(command, code, en, es);
  }
}

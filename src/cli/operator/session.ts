import { createInterface } from 'node:readline/promises';
import type { Command } from 'commander';
import { oneLine } from '../../environment/line-log.js';
import { Settings } from '../../environment/settings.js';
import { shellWord } from '../../environment/shell-word.js';
import { mistake } from '../../message/coded.js';
import { stringifyJson } from '../../message/json.js';
import { say } from '../language.js';
import { showTable } from '../table.js';
import { refuse } from '../usage.js';
import { AdminClient } from './admin-client.js';
import type { Block, Cell } from './blocks.js';

export interface ApiOptions {
  url?: string;
  ledger?: string;
  json?: true;
}

function cellText(cell: Cell): string {
  return oneLine(String(cell ?? ''));
}

function blockText(block: Block): string {
  if (typeof block === 'string') return oneLine(block);
  return showTable(
    block.headings,
    block.rows.map((row) => row.map(cellText)),
  );
}

/** One command's API client and terminal. All output is escaped here, since it may hold text from a sender. */
export class Session {
  private constructor(
    readonly api: AdminClient,
    private readonly options: ApiOptions,
    private readonly command: Command,
  ) {}

  static async open(options: ApiOptions, command: Command): Promise<Session> {
    return new Session(
      (await AdminClient.open(new Settings(process.env).values, options.url)).inLedger(options.ledger),
      options,
      command,
    );
  }

  /** Prints the document for a script, or the blocks for a person. */
  show(document: unknown, blocks: () => Block[]): void {
    // JSON leaves some control characters bare; escaped, they are the same JSON.
    const lines = this.options.json ? stringifyJson(document, 2).split('\n') : blocks();
    console.log(lines.map(blockText).join('\n'));
  }

  /** A command to paste, which reaches the same router as this one did. A null `ledger` names none. */
  suggest(args: string, ledger: string | null | undefined = this.options.ledger): string {
    const flag = (name: string, value: string | undefined): string =>
      value === undefined ? '' : ` --${name} ${shellWord(value)}`;
    return `arriero ${args}${flag('ledger', ledger ?? undefined)}${flag('url', this.options.url?.replaceAll("'", '%27'))}`;
  }

  /** Goes to standard error, so that the result can be piped. */
  progress(line: string, isLast: boolean): void {
    if (process.stderr.isTTY) process.stderr.write(`\r${line}${isLast ? '\n' : ''}`);
    else console.error(line);
  }

  /** Goes to standard error, like progress. */
  warn(line: string): void {
    console.error(say(`warning: ${oneLine(line)}`, `advertencia: ${oneLine(line)}`));
  }

  /** Whether a person is there to be asked. A script is only warned, since it could not answer. */
  get canAsk(): boolean {
    return process.stdin.isTTY;
  }

  async confirm(question: string): Promise<void> {
    if (!(await this.ask(question))) throw mistake('declined', 'Nothing was changed.', 'No se cambió nada.');
  }

  async ask(question: string): Promise<boolean> {
    if (!this.canAsk)
      refuse(
        this.command,
        'confirmation-required',
        `${oneLine(question)} With no terminal to ask, add --yes.`,
        `${oneLine(question)} Sin una terminal donde preguntar, agrega --yes.`,
      );
    const terminal = createInterface({ input: process.stdin, output: process.stderr });
    const answer = await new Promise<string>((resolve) => {
      terminal.once('close', () => resolve(''));
      terminal
        .question(say(`${oneLine(question)} [y/N] `, `${oneLine(question)} [s/N] `))
        .then(resolve, () => resolve(''));
    });
    terminal.close();
    return /^(y|yes|s|s[ií])$/i.test(answer.trim());
  }
}

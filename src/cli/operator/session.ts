import { createInterface } from 'node:readline/promises';
import type { Command } from 'commander';
import { stringifyJson } from '../../engine/json.js';
import { oneLine } from '../../engine/line-log.js';
import { Settings } from '../../engine/settings.js';
import { showTable } from '../table.js';
import { AdminClient } from './admin-client.js';
import type { Block, Cell } from './blocks.js';
import type { ApiOptions } from './options.js';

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

/** One command's talk with the router and the person. All that it prints is escaped here, for it may be a sender's. */
export class Session {
  private constructor(
    readonly api: AdminClient,
    private readonly options: ApiOptions,
    private readonly command: Command,
  ) {}

  static async open(options: ApiOptions, command: Command): Promise<Session> {
    return new Session(
      await AdminClient.open(new Settings(process.env).values, options.url),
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

  /** A command to paste, which reaches the same router as this one did. */
  suggest(words: string): string {
    const { url } = this.options;
    const quoted = url !== undefined && /[^\w:/.-]/.test(url) ? `'${url.replaceAll("'", '%27')}'` : url;
    return `arriero ${words}${quoted === undefined ? '' : ` --url ${quoted}`}`;
  }

  /** Goes to standard error, so that the result can be piped. */
  progress(line: string, isLast: boolean): void {
    if (process.stderr.isTTY) process.stderr.write(`\r${line}${isLast ? '\n' : ''}`);
    else console.error(line);
  }

  async confirm(question: string): Promise<void> {
    if (!process.stdin.isTTY)
      this.command.error(`error: ${oneLine(question)} With no terminal to ask, add --yes.`);
    const terminal = createInterface({ input: process.stdin, output: process.stderr });
    const answer = await new Promise<string>((resolve) => {
      terminal.once('close', () => resolve(''));
      terminal.question(`${oneLine(question)} [y/N] `).then(resolve, () => resolve(''));
    });
    terminal.close();
    if (!/^(y|yes|s|s[ií])$/i.test(answer.trim())) throw new Error('Nothing was changed.');
  }
}

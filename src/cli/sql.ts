import { text } from 'node:stream/consumers';
import type { Command } from 'commander';

async function sql(given: string | undefined, options: { url?: true }, command: Command): Promise<void> {
  if (options.url && given !== undefined) command.error('error: give a query or --url, not both');
  const { printRows, printUrl } = await import('./sql-session.js');
  if (options.url) return printUrl();
  const written = given ?? (process.stdin.isTTY ? '' : await text(process.stdin));
  if (written.trim() === '') command.error('error: give a query, as an argument or on standard input');
  await printRows(written);
}

export function register(program: Command): void {
  program
    .command('sql')
    .description("query the router's database, whether or not the router is up")
    .argument('[query]', 'the SQL; read from standard input if left out')
    .option('--url', "print the database's address, password included")
    .action(sql);
}

import type { Command } from 'commander';
import type { SendOptions } from './send-request.js';

async function send(
  target: string,
  body: string | undefined,
  options: SendOptions,
  command: Command,
): Promise<void> {
  const { sendRequest } = await import('./send-request.js');
  await sendRequest(target, body, options, (message) => command.error(`error: ${message}`));
}

export function register(program: Command): void {
  program
    .command('send')
    .description('send a message to a door, signed if there is a secret')
    .argument('<target>', 'a URL, or a path on the router at HOST and PORT')
    .argument('[body]', 'the body, or @FILE; read from standard input if left out')
    .option('-f, --file <path>', 'read the body from this file')
    .option('-X, --method <method>', 'the HTTP method', 'POST')
    .option('-H, --header <line>', 'a header, as "Name: value"; may be repeated', (line, all?: string[]) => [
      ...(all ?? []),
      line,
    ])
    .option('--scheme <name>', 'how to sign, as the door\'s "verify" (default: standard-webhooks)')
    .option('--secret-env <name>', 'the variable that holds the secret (default for a path: WEBHOOK_SECRET)')
    .option('--secret <text>', 'the secret itself, which other users of this machine can then see')
    .option('--id <id>', "the event's id (default: a new one)")
    .option('--timestamp <seconds>', 'the Unix time to sign (default: now)')
    .option('--public-url <url>', "for twilio: the door's publicUrl")
    .option('--signature-header <name>', 'for hmac: the header with the signature')
    .option('--timestamp-header <name>', 'for hmac: the header with the time')
    .option('--encoding <name>', 'for hmac: hex, base64 or base64url')
    .option('--algorithm <name>', 'for hmac: sha1, sha256, sha384 or sha512')
    .option('--prefix <text>', 'for hmac: what comes before the signature')
    .action(send);
}

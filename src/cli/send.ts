import type { Command } from 'commander';
import { say, shown } from './language.js';
import type { SendOptions } from './send-request.js';

async function send(
  target: string,
  body: string | undefined,
  options: SendOptions,
  command: Command,
): Promise<void> {
  const { sendRequest } = await import('./send-request.js');
  await sendRequest(target, body, options, (message) => command.error(`error: ${shown(message)}`));
}

export function register(program: Command): void {
  program
    .command('send')
    .description(
      say(
        'send a message to a door, signed if there is a secret',
        'envía un mensaje a una puerta, firmado si hay un secreto',
      ),
    )
    .argument(
      '<target>',
      say(
        'a URL, or a path on the router at HOST and PORT',
        'una URL, o una dirección del enrutador que está en HOST y PORT',
      ),
    )
    .argument(
      '[body]',
      say(
        'the body, or @FILE; read from standard input if left out',
        'el cuerpo, o @ARCHIVO; si se omite, se lee de la entrada estándar',
      ),
    )
    .option('-f, --file <path>', say('read the body from this file', 'lee el cuerpo de este archivo'))
    .option('-X, --method <method>', say('the HTTP method', 'el método HTTP'), 'POST')
    .option(
      '-H, --header <line>',
      say(
        'a header, as "Name: value"; may be repeated',
        'un encabezado, como "Nombre: valor"; se puede repetir',
      ),
      (line, all?: string[]) => [...(all ?? []), line],
    )
    .option(
      '--scheme <name>',
      say(
        'how to sign, as the door\'s "verify" (default: standard-webhooks)',
        'cómo firmar, como el "verify" de la puerta (por omisión: standard-webhooks)',
      ),
    )
    .option(
      '--secret-env <name>',
      say(
        'the variable that holds the secret (default for a path: WEBHOOK_SECRET)',
        'la variable que guarda el secreto (por omisión, para una dirección del enrutador: WEBHOOK_SECRET)',
      ),
    )
    .option(
      '--secret <text>',
      say(
        'the secret itself, which other users of this machine can then see',
        'el secreto mismo, que otros usuarios de esta máquina podrán ver',
      ),
    )
    .option(
      '--id <id>',
      say("the event's id (default: a new one)", 'el id del evento (por omisión: uno nuevo)'),
    )
    .option(
      '--timestamp <seconds>',
      say('the Unix time to sign (default: now)', 'la hora Unix que se firma (por omisión: ahora)'),
    )
    .option(
      '--public-url <url>',
      say("for twilio: the door's publicUrl", 'para twilio: el publicUrl de la puerta'),
    )
    .option(
      '--signature-header <name>',
      say('for hmac: the header with the signature', 'para hmac: el encabezado con la firma'),
    )
    .option(
      '--timestamp-header <name>',
      say('for hmac: the header with the time', 'para hmac: el encabezado con la hora'),
    )
    .option(
      '--encoding <name>',
      say('for hmac: hex, base64 or base64url', 'para hmac: hex, base64 o base64url'),
    )
    .option(
      '--algorithm <name>',
      say('for hmac: sha1, sha256, sha384 or sha512', 'para hmac: sha1, sha256, sha384 o sha512'),
    )
    .option(
      '--prefix <text>',
      say('for hmac: what comes before the signature', 'para hmac: lo que va antes de la firma'),
    )
    .action(send);
}

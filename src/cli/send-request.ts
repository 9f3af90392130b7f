import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { STATUS_CODES } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { request } from 'undici';
import { showBody } from '../components/http/charsets.js';
import { signerOf, signingOptions } from '../components/http/inbound-options.js';
import { isSaneToken } from '../components/http/reply.js';
import type { Signer } from '../components/http/signatures/scheme.js';
import { FORM } from '../components/http/wire-headers.js';
import { httpOrigin } from '../environment/http-origin.js';
import { wordsOfIssue } from '../environment/schema-words.js';
import { Settings } from '../environment/settings.js';
import { coded, errorOf } from '../message/coded.js';
import { messageOf } from '../message/errors.js';
import { joined, verbatim, words, type Words } from '../message/words.js';

/** Any further property is a signature option, named as it is on an `inbound:` endpoint. */
export interface SendOptions {
  method: string;
  file?: string;
  header?: string[];
  scheme?: string;
  secret?: string;
  secretEnv?: string;
  id?: string;
  timestamp?: string;
}

type UsageError = (message: Words) => never;

const TIMEOUT_MS = 30_000;

function urlOf(target: string, usageError: UsageError): URL {
  if (/^https?:\/\//i.test(target) && URL.canParse(target)) return new URL(target);
  if (!target.startsWith('/'))
    usageError(
      words(
        'the target must be an http(s) URL, or a path that starts with /',
        'el destino debe ser una URL http(s), o una dirección que empiece con /',
      ),
    );
  const { HOST, PORT } = new Settings(process.env).values;
  const host = HOST === '0.0.0.0' || HOST === '::' ? 'localhost' : HOST;
  return new URL(httpOrigin(host, PORT) + target);
}

async function bodyOf(
  given: string | undefined,
  { file, method }: SendOptions,
  usageError: UsageError,
): Promise<Buffer> {
  if (given !== undefined && file !== undefined)
    usageError(words('give a body or --file, not both', 'indica un cuerpo o --file, no ambos'));
  const path = given?.startsWith('@') ? given.slice(1) : file;
  if (path !== undefined) {
    return readFile(path).catch((error: unknown) =>
      usageError(
        words(`cannot read ${path}: ${messageOf(error)}`, `no se puede leer ${path}: ${messageOf(error)}`),
      ),
    );
  }
  if (given !== undefined && given !== '-') return Buffer.from(given);
  if (/^(GET|HEAD)$/i.test(method)) return Buffer.alloc(0);
  if (process.stdin.isTTY)
    usageError(
      words(
        'give a body: as an argument, as @FILE or on standard input',
        'indica un cuerpo: como argumento, como @ARCHIVO o por la entrada estándar',
      ),
    );
  return buffer(process.stdin);
}

function contentTypeOf(body: Buffer): string {
  const text = body.toString();
  if (/^\s*[{[]/.test(text)) return 'application/json';
  return /^[^\s=&]+=\S*$/.test(text) ? FORM : 'text/plain';
}

function headersOf(lines: string[], usageError: UsageError): Record<string, string> {
  const entryOf = (line: string): [string, string] => {
    const [, name, value = ''] = /^([\w-]+):\s*(.*)$/.exec(line) ?? [];
    if (name === undefined)
      usageError(words('write each header as "Name: value"', 'escribe cada encabezado como "Nombre: valor"'));
    return [name.toLowerCase(), value];
  };
  return Object.fromEntries(lines.map(entryOf));
}

function secretOf(
  { secret, secretEnv, scheme }: SendOptions,
  target: string,
  usageError: UsageError,
): string | undefined {
  if (secret !== undefined) return secret;
  if (secretEnv !== undefined)
    return (
      process.env[secretEnv] ??
      usageError(words(`the variable ${secretEnv} is not set`, `la variable ${secretEnv} no está definida`))
    );
  // A signed request can be replayed, so another host gets one only when that was asked for.
  const isWanted = target.startsWith('/') || scheme !== undefined;
  return isWanted && process.env.WEBHOOK_SECRET !== '' ? process.env.WEBHOOK_SECRET : undefined;
}

function signerFor(
  options: SendOptions,
  secret: string | undefined,
  usageError: UsageError,
): Signer | undefined {
  if (secret === undefined && options.scheme !== undefined && options.scheme !== 'none') {
    usageError(
      words(
        '--scheme needs a secret: set WEBHOOK_SECRET, or name another variable with --secret-env',
        '--scheme necesita un secreto: define WEBHOOK_SECRET, o nombra otra variable con --secret-env',
      ),
    );
  }
  const { data, error } = signingOptions.strip().safeParse({ ...options, secret, verify: options.scheme });
  const flagOf = (option: string): string =>
    option === 'verify' ? 'scheme' : option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (error) {
    const faults = error.issues.map((issue) =>
      joined([verbatim(`--${flagOf(issue.path.join())}`), wordsOfIssue(issue)]),
    );
    usageError(joined(faults, verbatim('; ')));
  }
  return signerOf(data);
}

/** Prints the reply's status on standard error and its body on standard output. Fails unless it is a 2xx. */
export async function sendRequest(
  target: string,
  given: string | undefined,
  options: SendOptions,
  usageError: UsageError,
): Promise<void> {
  const { id = `msg_${randomUUID()}`, timestamp = String(Math.floor(Date.now() / 1000)) } = options;
  if (!isSaneToken(id))
    usageError(
      words(
        '--id must be up to 128 letters, digits and simple signs, with no spaces',
        '--id admite hasta 128 letras, dígitos y signos sencillos, sin espacios',
      ),
    );
  if (!/^\d{1,15}$/.test(timestamp))
    usageError(
      words(
        '--timestamp must be whole Unix seconds',
        '--timestamp debe ser una hora Unix, en segundos enteros',
      ),
    );
  const url = urlOf(target, usageError);
  const signer = signerFor(options, secretOf(options, target, usageError), usageError);
  const headers = headersOf(options.header ?? [], usageError);
  const body = await bodyOf(given, options, usageError);
  const contentType = (headers['content-type'] ??= contentTypeOf(body));
  const address = url.origin + url.pathname + url.search;
  const signature = signer?.sign({ url: address, body, contentType, id, timestamp: Number(timestamp) });

  const reply = await request(signature?.url ?? address, {
    method: options.method.toUpperCase(),
    headers: { ...signature?.headers, ...headers },
    body,
    reset: true,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: unknown) => {
    const fault = coded(
      'command-failed',
      `No reply from ${url.origin}: ${messageOf(error)}. Check the address, and that the router is running.`,
      `No hubo respuesta de ${url.origin}: ${messageOf(error)}. Revisa la dirección, y que el enrutador esté en marcha.`,
    );
    throw errorOf(fault, { cause: error });
  });
  const text = showBody(Buffer.from(await reply.body.arrayBuffer()), reply.headers['content-type']);
  console.error(`${reply.statusCode} ${STATUS_CODES[reply.statusCode] ?? ''}`);
  if (text !== '') console.log(text);
  if (reply.statusCode >= 300) process.exitCode = 1;
}

import { readFile } from 'node:fs/promises';
import { tokenFileIn, USUAL_ADMIN_PORT } from '../../admin/admin-defaults.js';
import { asError, causesOf, messageOf } from '../../engine/errors.js';
import { httpOrigin } from '../../engine/http-origin.js';
import { parseJson, stringifyJson } from '../../engine/json.js';
import type { SettingValues } from '../../engine/settings.js';
import { isMap } from '../../engine/values.js';

const PATIENCE_MS = 60_000;
const LOOPBACK_FOR: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

/** A type of the server's as it arrives: its dates are ISO text. */
export type Wire<T> = T extends Date ? string : T extends object ? { [Key in keyof T]: Wire<T[Key]> } : T;
export type Query = Record<string, string | number | undefined>;

/** The API answered, and said no. */
export class ApiRefusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

interface Token {
  value: string;
  /** Where it was found, for when it is refused. */
  origin: string;
}

function addressOf({ ADMIN_HOST, ADMIN_PORT = USUAL_ADMIN_PORT }: SettingValues): string {
  return httpOrigin(LOOPBACK_FOR[ADMIN_HOST] ?? ADMIN_HOST, ADMIN_PORT);
}

async function tokenOf({ ADMIN_TOKEN, ARRIERO_DATA }: SettingValues): Promise<Token> {
  if (ADMIN_TOKEN?.trim()) return { value: ADMIN_TOKEN.trim(), origin: 'ADMIN_TOKEN' };
  const file = tokenFileIn(ARRIERO_DATA);
  const text = await readFile(file, 'utf8').catch((error: unknown) => {
    throw new Error(
      `There is no admin token (${messageOf(error)}). Start the router with "arriero run", ` +
        'or set ARRIERO_DATA to its data folder, or ADMIN_TOKEN to its token.',
    );
  });
  return { value: text.trim(), origin: file };
}

function documentOf(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

/** The admin API of a running router. Paths are lists of names under `/api`, and numbers keep every digit. */
export class AdminClient {
  private constructor(
    readonly url: string,
    private readonly token: Token,
  ) {}

  static async open(settings: SettingValues, url = addressOf(settings)): Promise<AdminClient> {
    const token = await tokenOf(settings);
    // fetch would quote such a token in its own error.
    if (!/^[ -~]+$/.test(token.value)) throw new Error(`${token.origin} must hold one line of ASCII text.`);
    return new AdminClient(url.replace(/\/+$/, ''), token);
  }

  get<T>(path: string[], query: Query = {}): Promise<Wire<T>> {
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    const search = new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
    return this.request(path, `?${search.toString()}`, { signal: AbortSignal.timeout(PATIENCE_MS) });
  }

  /** With no time limit of ours: a triggered route may take long, and giving up would not stop it. */
  post<T>(path: string[], body: unknown): Promise<Wire<T>> {
    return this.request(path, '', { method: 'POST', body: stringifyJson(body) });
  }

  private async request<T>(path: string[], search: string, init: RequestInit): Promise<T> {
    const headers = { Authorization: `Bearer ${this.token.value}`, 'Content-Type': 'application/json' };
    const address = `${this.url}/api/${path.map(encodeURIComponent).join('/')}${search}`;
    const { status, text } = await fetch(address, { ...init, headers, redirect: 'manual' })
      .then(async (reply) => ({ status: reply.status, text: await reply.text() }))
      .catch((error: unknown) => {
        throw this.unanswered(error, init.method === 'POST');
      });
    const document = documentOf(text);
    if (status === 401) {
      const remedy = 'Set ADMIN_TOKEN to its token, or ARRIERO_DATA to its data folder.';
      throw new ApiRefusal(
        status,
        `The router at ${this.url} refused the token in ${this.token.origin}. ${remedy}`,
      );
    }
    if (status < 300 && isMap(document)) return document as T;
    if (isMap(document) && typeof document.detail === 'string') throw new ApiRefusal(status, document.detail);
    throw new Error(
      `${this.url} answered ${status}, and not as an admin API does. Check ADMIN_PORT or --url.`,
    );
  }

  private unanswered(error: unknown, changes: boolean): Error {
    const cause = messageOf(causesOf(asError(error)).at(-1));
    const doubt =
      changes && !/ECONNREFUSED|ENOTFOUND/.test(cause)
        ? ' The change may have been made: look before repeating it.'
        : '';
    return new Error(
      `No router answers at ${this.url} (${cause}). Start it with "arriero run", ` +
        `or give its address with ADMIN_HOST and ADMIN_PORT, or --url.${doubt}`,
    );
  }
}

import { say } from './language.js';

const TOKEN = 'arriero.token';
const READ_TIMEOUT_MS = 15_000;

export type Query = Record<string, string | number | undefined>;

export class ApiError extends Error {
  /** `status` is 0 when no answer came. */
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The token lasts as long as the tab. */
export const token = {
  get: (): string | null => sessionStorage.getItem(TOKEN),
  set: (value: string): void => sessionStorage.setItem(TOKEN, value.trim()),
  forget: (): void => sessionStorage.removeItem(TOKEN),
};

/** Each part is encoded, so that a name cannot reach another path. */
export function pathOf(parts: (string | number)[], query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '');
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return parts.map(encodeURIComponent).join('/') + (search && `?${search}`);
}

/** A number that a double would change keeps its text, in browsers that can. */
function keepDigits(_name: string, value: unknown, context?: { source?: string }): unknown {
  const { rawJSON } = JSON as { rawJSON?: (text: string) => unknown };
  const source = context?.source;
  return rawJSON && typeof value === 'number' && source && source !== String(value) ? rawJSON(source) : value;
}

export function parseJson(text: string): unknown {
  return JSON.parse(text, keepDigits);
}

function detailOf(text: string): string | undefined {
  try {
    return (JSON.parse(text) as { detail?: string }).detail;
  } catch {
    return undefined;
  }
}

async function request<Answer>(path: string, init: RequestInit): Promise<Answer> {
  const secret = token.get() ?? '';
  // `fetch` would throw on such a header, which would look like a router that is down.
  if (/[^ -\xff]/.test(secret)) throw new ApiError(401, 'Unauthorized');
  const headers = { Authorization: `Bearer ${secret}`, 'Content-Type': 'application/json' };
  const [reply, text] = await fetch(`api/${path}`, { ...init, headers })
    .then(async (answer) => [answer, await answer.text()] as const)
    .catch(() => {
      throw new ApiError(0, say('The router does not answer.', 'El enrutador no responde.'));
    });
  if (!reply.ok) throw new ApiError(reply.status, detailOf(text) ?? `HTTP ${reply.status}`);
  return parseJson(text) as Answer;
}

export function get<Answer>(parts: (string | number)[], query?: Query): Promise<Answer> {
  return request(pathOf(parts, query), { signal: AbortSignal.timeout(READ_TIMEOUT_MS) });
}

export function post<Answer>(parts: (string | number)[], body: unknown): Promise<Answer> {
  return request(pathOf(parts), { method: 'POST', body: JSON.stringify(body) });
}

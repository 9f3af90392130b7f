export const TOKEN = 'a-token-for-tests';
export const ADMIN_SETTINGS = { ADMIN_PORT: '0', ADMIN_TOKEN: TOKEN };
export const ANA = { by: 'ana', reason: 'The carrier confirmed it by phone' };

/** A client of the admin listener that these log lines announce. */
export function adminOf({ logs }: { logs: string[] }, token = TOKEN) {
  const url = /http:\/\/[^\s"]+/.exec(logs.find((line) => line.includes('Admin listening'))!)![0];
  const call = async (path: string, init: RequestInit = {}) => {
    const headers = { Authorization: `Bearer ${token}`, ...init.headers };
    const reply = await fetch(url + path, { ...init, headers });
    const text = await reply.text();
    return { status: reply.status, headers: reply.headers, text, body: JSON.parse(text) };
  };
  return {
    url,
    call,
    get: async (path: string) => (await call(path)).body,
    post: (path: string, body: unknown = ANA) =>
      call(path, {
        method: 'POST',
        body: JSON.stringify(body),
        headers: { 'Content-Type': 'application/json' },
      }),
  };
}

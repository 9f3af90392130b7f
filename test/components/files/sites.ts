import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryFolder } from '../../support/folders.js';
import { startOpenSsh } from '../../support/openssh.js';
import { startRoutes } from '../../support/routes.js';

let server: ReturnType<typeof startOpenSsh> | undefined;
export const sharedServer = () => (server ??= startOpenSsh());

export const SCHEMES = ['file', 'sftp'] as const;

/** A new folder, and the way to it through either component. */
export async function siteFor(scheme: (typeof SCHEMES)[number], files: Record<string, string | Buffer> = {}) {
  const outer = temporaryFolder();
  const folder = join(outer, 'box');
  mkdirSync(folder);
  const put = (name: string, content: string | Buffer) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(outer, 'arriving'), content);
    renameSync(join(outer, 'arriving'), join(folder, name));
  };
  for (const [name, content] of Object.entries(files)) put(name, content);
  const ssh = scheme === 'sftp' ? await sharedServer() : undefined;
  const uri = ssh ? `sftp://${ssh.username}@127.0.0.1:${ssh.port}/${folder}` : `file:${folder}`;
  const login = ssh && { privateKeyFile: ssh.keyFile, hostKey: ssh.hostKey };
  const endpoint = (options: object = {}) => ({ uri, parameters: { ...login, ...options } });

  return {
    outer,
    folder,
    put,
    endpoint,
    files: (encoding: BufferEncoding = 'utf8') =>
      Object.fromEntries(
        readdirSync(folder, { recursive: true, encoding: 'utf8' })
          .filter((name) => statSync(join(folder, name)).isFile())
          .map((name) => [name, readFileSync(join(folder, name), encoding)]),
      ),
    async producer(options: object = {}) {
      const routes = await startRoutes(route({ uri: 'direct:write' }, [{ to: endpoint(options) }]));
      return (body: unknown, name?: string) =>
        routes.send('direct:write', { body, headers: name === undefined ? {} : { CamelFileName: name } });
    },
    async consumer(options: object = {}, steps: object[] = []) {
      const from = endpoint({ initialDelay: 0, delay: 10, ...options });
      const routes = await startRoutes(route(from, [{ log: 'got <${file:name} ${body}>' }, ...steps]));
      return {
        ...routes,
        got: () => routes.logs.flatMap((line) => /got <(.*)>/.exec(line)?.slice(1) ?? []),
        errors: () => routes.logs.filter((line) => / (ERROR|WARN) /.test(line)),
      };
    },
  };
}

export function route(from: object, steps: object[]) {
  return JSON.stringify([{ from: { ...from, steps } }], null, 1);
}

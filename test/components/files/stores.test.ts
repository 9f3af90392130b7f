import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import { isNoSuchFile, type FileStore } from '../../../src/components/files/file-store.js';
import { LocalStore } from '../../../src/components/files/local-store.js';
import { SftpStore, type SftpOptions } from '../../../src/components/files/sftp-store.js';
import { stopAtEnd } from '../../support/cleanup.js';
import { startOpenSsh } from '../../support/openssh.js';
import { until } from '../../support/until.js';

let server: Awaited<ReturnType<typeof startOpenSsh>>;
let folder: string;
const at = (name: string) => join(folder, name);
const failureOf = (work: Promise<unknown>) =>
  work.then(() => new Error('It succeeded.')).catch((error) => error);

beforeAll(async () => {
  server = await startOpenSsh();
});
beforeEach(() => {
  folder = mkdtempSync(join(server.folder, 'case-'));
});

function sftpStore(overrides: Partial<SftpOptions> = {}) {
  const { port, username, hostKey, keyFile } = server;
  const options = { host: '127.0.0.1', port, username, hostKey, privateKey: readFileSync(keyFile) };
  const store = new SftpStore({ ...options, timeoutMs: 20_000, ...overrides });
  stopAtEnd(() => store.close());
  return store;
}

/** Stands between a store and the server, to stall or cut what is connected through it. */
async function startRelay() {
  const sockets: Socket[] = [];
  const relay = createServer((near) => {
    const far = connect(server.port, '127.0.0.1');
    for (const socket of [near, far]) sockets.push(socket.on('error', () => undefined));
    near.pipe(far).pipe(near);
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  const cut = () => sockets.splice(0).forEach((socket) => socket.destroy());
  const close = stopAtEnd(() => {
    cut();
    relay.close();
  });
  const stall = () => sockets.forEach((socket) => socket.unpipe());
  return { port: (relay.address() as AddressInfo).port, stall, cut, close };
}

describe.each([
  ['the local store', () => new LocalStore()],
  ['the SFTP store', () => sftpStore()],
])('%s', (_name, make) => {
  let store: FileStore;
  beforeAll(() => {
    store = make();
  });

  it.each([0, 1, 700_001])('writes, appends to and reads back %i bytes', async (size) => {
    const bytes = randomBytes(size);
    await store.write(at('a'), Buffer.from('to be overwritten'));
    await store.write(at('a'), bytes);
    await store.write(at('a'), bytes, { append: true });
    expect((await store.read(at('a'), 2 * size)).equals(Buffer.concat([bytes, bytes]))).toBe(true);
  });

  it('refuses a file that is one byte over the limit', async () => {
    writeFileSync(at('a'), '12345');
    await expect(store.read(at('a'), 4)).rejects.toMatchObject({ blame: 'invalid' });
  });

  it('lists files and folders, and does not follow links', async () => {
    await Promise.all([store.makeFolder(at('b/c/d')), store.makeFolder(at('b/c/d'))]);
    writeFileSync(at('año.txt'), 'abc');
    symlinkSync(at('año.txt'), at('link'));
    const entries = (await store.list(folder)).sort((a, b) => a.name.localeCompare(b.name));
    expect(entries).toMatchObject([
      { name: 'año.txt', kind: 'file', size: 3 },
      { name: 'b', kind: 'folder' },
      { name: 'link', kind: 'other' },
    ]);
    expect([await store.exists(at('b/c/d')), await store.exists(at('b/x'))]).toEqual([true, false]);
  });

  it('renames onto another file only when told to replace it', async () => {
    writeFileSync(at('a'), 'new');
    writeFileSync(at('b'), 'old');
    expect(isNoSuchFile(await failureOf(store.rename(at('a'), at('b'))))).toBe(false);
    expect(readFileSync(at('b'), 'utf8')).toBe('old');
    await store.replace(at('a'), at('b'));
    await store.rename(at('b'), at('c'));
    expect(readFileSync(at('c'), 'utf8')).toBe('new');
    await store.remove(at('c'));
    expect(await store.list(folder)).toEqual([]);
  });

  it('tells a missing file from other failures', async () => {
    writeFileSync(at('there'), '');
    const missing = at('missing');
    const attempts = [
      store.read(missing, 1),
      store.list(missing),
      store.remove(missing),
      store.rename(missing, at('there')),
      store.write(at('missing/a'), Buffer.from('x')),
      store.read(folder, 1),
    ];
    const failures = await Promise.all(attempts.map(failureOf));
    expect(failures.map(isNoSuchFile)).toEqual([true, true, true, true, true, false]);
  });

  it('starts nothing once its signal is aborted', async () => {
    const signal = AbortSignal.abort(new Error('lease lost'));
    await expect(store.write(at('a'), Buffer.from('x'), {}, signal)).rejects.toThrow('lease lost');
    expect(existsSync(at('a'))).toBe(false);
  });
});

describe('an SFTP connection', () => {
  it('is shared by concurrent operations', async () => {
    const [store, before] = [sftpStore(), server.logins()];
    await Promise.all(Array.from({ length: 40 }, (_, n) => store.write(at(`${n}`), Buffer.from(`${n}`))));
    expect(await store.list(folder)).toHaveLength(40);
    await until(() => expect(server.logins()).toBe(before + 1), 2000);
  });

  it('is refused when the host key is not pinned, and the error shows the one seen', async () => {
    const store = sftpStore({ hostKey: `SHA256:${'A'.repeat(43)}` });
    const error = await failureOf(store.write(at('a'), Buffer.from('x')));
    expect(error).toMatchObject({ blame: 'unavailable', message: expect.stringContaining(server.hostKey) });
    expect(existsSync(at('a'))).toBe(false);
  });

  it('finds a pinned key of a type that the server does not show first', async () => {
    expect(await sftpStore({ hostKey: [server.secondHostKey] }).exists(folder)).toBe(true);
  });

  it.each([
    [{ privateKey: undefined, password: 'hunter2' }, /refused the login/],
    [{ privateKey: 'hunter2' }, /privateKey/],
  ])('keeps the secret out of a failed login', async (overrides, expected) => {
    const error = await failureOf(sftpStore(overrides).list(folder));
    expect(error).toMatchObject({ blame: 'unavailable', message: expect.stringMatching(expected) });
    expect(error.stack).not.toContain('hunter2');
  });

  it('fails a stalled write by its deadline, and is new on the next call', async () => {
    const relay = await startRelay();
    const store = sftpStore({ port: relay.port, timeoutMs: 1500 });
    await until(() => store.exists(folder));
    relay.stall();
    const error = await failureOf(store.write(at('a'), Buffer.from('x')));
    expect(error).toMatchObject({ blame: 'unavailable', message: expect.stringContaining('over 1500 ms') });
    expect(await until(() => store.list(folder))).toEqual([]);
  });

  it('frees an aborted caller, fails the others when cut, and says when nobody listens', async () => {
    const relay = await startRelay();
    const store = sftpStore({ port: relay.port });
    await store.exists(folder);
    relay.stall();
    const lease = new AbortController();
    const [aborted, other] = [failureOf(store.list(folder, lease.signal)), failureOf(store.exists(folder))];
    lease.abort(new Error('lease lost'));
    expect((await aborted).message).toBe('lease lost');
    relay.cut();
    expect(await other).toMatchObject({ blame: 'unavailable' });
    expect(await store.exists(folder)).toBe(true);
    await relay.close();
    await until(() => expect(store.list(folder)).rejects.toThrow(/unavailable.*ECONNREFUSED/));
  });
});

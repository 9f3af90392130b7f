import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  existsSync,
  mkdtempSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import { utils, type ParsedKey } from 'ssh2';
import { isNoSuchFile, type FileStore } from '../../../src/components/files/file-store.js';
import { LocalStore } from '../../../src/components/files/local-store.js';
import type { SftpOptions } from '../../../src/components/files/sftp-login.js';
import { SftpStore } from '../../../src/components/files/sftp-store.js';
import { stopAtEnd } from '../../support/cleanup.js';
import { startOpenSsh } from '../../support/openssh.js';
import { startScriptedSftp } from '../../support/scripted-sftp.js';
import { until } from '../../support/until.js';

const FOLDER = { mode: 0o40755, uid: 0, gid: 0, size: 0, atime: 0, mtime: 0 };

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
  const privateKey = utils.parseKey(readFileSync(keyFile)) as ParsedKey;
  const options = { host: '127.0.0.1', port, username, hostKey, privateKey };
  const store = new SftpStore({ ...options, timeoutMs: 20_000, ...overrides });
  stopAtEnd(() => store.close());
  return store;
}

/** Stands between a store and the server, to stall or cut what is connected through it. */
async function startRelay(onReply: (bytes: number) => void = () => undefined) {
  const sockets: Socket[] = [];
  const relay = createServer((near) => {
    const far = connect(server.port, '127.0.0.1');
    for (const socket of [near, far]) sockets.push(socket.on('error', () => undefined));
    near.pipe(far).pipe(near);
    far.on('data', (reply) => onReply(reply.length));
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

describe('the SFTP store alone', () => {
  it('takes no failure of the server for a missing file', async () => {
    const failing = await startScriptedSftp({
      serve: (session) => session.on('LSTAT', (id) => session.status(id, 4, 'Backend is busy')),
    });
    await expect(sftpStore(failing).exists('a')).rejects.toThrow(
      'Cannot look at a on 127.0.0.1: Backend is busy',
    );
  });

  it('fails a write that the server refuses after opening the file', async () => {
    const { port, hostKey, keyFile } = await startOpenSsh({ forbidden: ['write'] });
    const store = sftpStore({
      port,
      hostKey,
      privateKey: utils.parseKey(readFileSync(keyFile)) as ParsedKey,
    });
    writeFileSync(at('local'), 'x');
    const refusal = /^Cannot write \S+ on 127.0.0.1: Permission denied$/;
    await expect(store.write(at('a'), Buffer.from('x'))).rejects.toThrow(refusal);
    await expect(store.upload(at('local'), at('a'))).rejects.toThrow(refusal);
    await expect(store.write(at('a'), Buffer.from('x'), { append: true })).rejects.toThrow(refusal);
  });

  it("leaves a file's permissions to the server, and makes a relative folder under its own name", async () => {
    const store = sftpStore();
    writeFileSync(at('a'), '', { mode: 0o600 });
    writeFileSync(at('local'), 'x');
    await store.write(at('a'), Buffer.from('x'));
    await store.upload(at('local'), at('a'));
    expect(statSync(at('a')).mode & 0o777).toBe(0o600);

    const made: string[] = [];
    const scripted = await startScriptedSftp({
      serve(session) {
        session.on('LSTAT', (id, path) => (path === '.' ? session.attrs(id, FOLDER) : session.status(id, 2)));
        session.on('MKDIR', (id, path) => {
          made.push(path);
          session.status(id, 0);
        });
      },
    });
    await sftpStore(scripted).makeFolder('.done');
    expect(made).toEqual(['.done']);
  });

  it('knows a file in a listing that does not look like that of ls', async () => {
    const file = { ...FOLDER, mode: 0o100644, size: 3 };
    const scripted = await startScriptedSftp({
      serve(session) {
        const pages = [[{ filename: 'data.csv', longname: 'data.csv', attrs: file }]];
        session.on('OPENDIR', (id) => session.handle(id, Buffer.from('1')));
        session.on('READDIR', (id) =>
          pages.length > 0 ? session.name(id, pages.pop()!) : session.status(id, 1),
        );
        session.on('CLOSE', (id) => session.status(id, 0)).on('LSTAT', (id) => session.attrs(id, file));
      },
    });
    expect(await sftpStore(scripted).list('in')).toMatchObject([{ name: 'data.csv', kind: 'file', size: 3 }]);
  });
});

describe('an SFTP transfer', () => {
  const MIB = 1024 * 1024;

  /** A download of 32 MiB, during which `interrupt` runs once. */
  async function interrupted(
    interrupt: (relay: Awaited<ReturnType<typeof startRelay>>) => void,
    { signal, timeoutMs = 20_000 }: { signal?: AbortSignal; timeoutMs?: number } = {},
  ) {
    writeFileSync(at('large'), Buffer.alloc(32 * MIB));
    let left = MIB;
    const relay = await startRelay((bytes) => {
      if (left > 0 && (left -= bytes) <= 0) interrupt(relay);
    });
    const store = sftpStore({ port: relay.port, timeoutMs });
    await until(() => store.exists(folder));
    const error = await failureOf(store.download(at('large'), at('copy'), signal));
    await until(() => store.exists(at('large')));
    return error;
  }

  it.each([0, 1, 5_000_001])('uploads, appends and downloads %i bytes', async (size) => {
    const [store, bytes] = [sftpStore(), randomBytes(size)];
    writeFileSync(at('local'), bytes);
    writeFileSync(at('remote'), 'to be overwritten');
    await store.upload(at('local'), at('remote'));
    await store.write(at('remote'), bytes, { append: true });
    await store.download(at('remote'), at('copy'));
    expect(readFileSync(at('copy')).equals(Buffer.concat([bytes, bytes]))).toBe(true);
  });

  it('is one of many at once, beside short operations', async () => {
    const [store, before] = [sftpStore(), server.logins()];
    writeFileSync(at('local'), randomBytes(MIB));
    const uploads = Array.from({ length: 12 }, (_, n) => store.upload(at('local'), at(`${n}`)));
    await Promise.all([...uploads, store.exists(folder)]);
    expect((await store.list(folder)).filter(({ size }) => size === MIB)).toHaveLength(13);
    expect(server.logins()).toBeLessThanOrEqual(before + 4);
  });

  it('tells a missing remote file from a missing local one', async () => {
    const store = sftpStore();
    writeFileSync(at('there'), 'x');
    const attempts = [
      store.download(at('missing'), at('copy')),
      store.upload(at('there'), at('missing/a')),
      store.download(at('there'), at('missing/copy')),
      store.upload(at('missing'), at('a')),
    ];
    const failures = await Promise.all(attempts.map(failureOf));
    expect(failures.map(isNoSuchFile)).toEqual([true, true, false, false]);
    expect(failures.every(({ message }) => message.startsWith('Cannot'))).toBe(true);
  });

  it('may outlast the timeout while it moves', async () => {
    const attrs = { ...FOLDER, mode: 0o100644, size: 20 };
    const slow = await startScriptedSftp({
      serve(session) {
        session.on('LSTAT', (id) => session.attrs(id, attrs)).on('FSTAT', (id) => session.attrs(id, attrs));
        session
          .on('OPEN', (id) => session.handle(id, Buffer.from('1')))
          .on('CLOSE', (id) => session.status(id, 0));
        session.on('READ', (id) => void setTimeout(() => session.data(id, 'x'), 200));
      },
    });
    await sftpStore({ ...slow, timeoutMs: 3500 }).download('slow', at('copy'));
    expect(readFileSync(at('copy'), 'utf8')).toBe('x'.repeat(20));
  });

  it('fails when it stands still, or its connection is cut', async () => {
    const stalled = await interrupted((relay) => relay.stall(), { timeoutMs: 2500 });
    expect(stalled).toMatchObject({ blame: 'unavailable', message: expect.stringContaining('over 2500 ms') });
    const cut = await interrupted((relay) => relay.cut());
    expect(cut).toMatchObject({ blame: 'unavailable', message: expect.not.stringMatching(/over \d+ ms/) });
  });

  it('fails when the file shrinks, and stops when aborted', async () => {
    expect((await interrupted(() => truncateSync(at('large'), 10))).message).toContain('the file shrank');
    const lease = new AbortController();
    expect(
      (await interrupted(() => lease.abort(new Error('lease lost')), { signal: lease.signal })).message,
    ).toBe('lease lost');
  });
});

describe('an SFTP connection', () => {
  it('is shared by concurrent operations, and is one of four at most', async () => {
    const [store, before] = [sftpStore(), server.logins()];
    await Promise.all(Array.from({ length: 8 }, () => store.exists(folder)));
    await until(() => expect(server.logins()).toBe(before + 1));
    await Promise.all(Array.from({ length: 40 }, (_, n) => store.write(at(`${n}`), Buffer.from(`${n}`))));
    expect(await store.list(folder)).toHaveLength(40);
    expect(server.logins()).toBeLessThanOrEqual(before + 4);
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

  it('keeps the secret out of a failed login', async () => {
    const error = await failureOf(sftpStore({ privateKey: undefined, password: 'hunter2' }).list(folder));
    expect(error).toMatchObject({
      blame: 'unavailable',
      message: expect.stringMatching(/refused the login/),
    });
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

  it('leaves nothing waiting when it is cut under more work than it has room for', async () => {
    const relay = await startRelay();
    const store = sftpStore({ port: relay.port });
    await store.exists(folder);
    relay.stall();
    const failures = Array.from({ length: 100 }, () => failureOf(store.exists(folder)));
    await relay.close();
    expect(new Set((await Promise.all(failures)).map(({ blame }) => blame))).toEqual(
      new Set(['unavailable']),
    );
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

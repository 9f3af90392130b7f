import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import SftpClient from 'ssh2-sftp-client';
import { PracticePartner } from '../../src/practice/sandbox/practice-partner.js';
import { stopAtEnd } from '../support/cleanup.js';
import { temporaryFolder } from '../support/folders.js';

const run = promisify(execFile);

async function startPartner(folder = temporaryFolder()) {
  const partner = new PracticePartner(folder);
  const settings = await partner.start();
  stopAtEnd(() => partner.stop());
  const { hostname: host, port, username } = new URL(settings.SFTP_URL);
  const connect = async (password = settings.SFTP_PASSWORD) => {
    const client = new SftpClient('test', { error() {}, end() {}, close() {} });
    await client.connect({ host, port: Number(port), username, password });
    return client;
  };
  return { partner, folder, settings, port, connect };
}

it('takes a file once it has its final name, and never renames over another', async () => {
  const { partner, connect } = await startPartner();
  const client = await connect();
  await client.put(Buffer.from('first'), '/entrada/.a');
  expect(partner.effects()).toEqual([]);
  await client.rename('/entrada/.a', '/entrada/a.edi');
  await expect(client.rename('/entrada/.a', '/entrada/a.edi')).rejects.toMatchObject({ code: 2 });

  await client.put(Buffer.from('second'), 'entrada/.b');
  await expect(client.rename('entrada/.b', 'entrada/a.edi')).rejects.toMatchObject({ code: 4 });
  await client.put(Buffer.from('direct'), 'entrada/c.edi');
  expect(readFileSync(join(partner.entrada, 'a.edi'), 'utf8')).toBe('first');
  expect(partner.effects()).toMatchObject([
    { name: 'a.edi', how: 'rename', content: 'first' },
    { name: 'c.edi', how: 'upload', content: 'direct' },
  ]);
});

it('lists, serves and removes what the partner leaves', async () => {
  const { partner, connect } = await startPartner();
  const large = Buffer.alloc(300_000, 'ISA*00');
  for (let n = 0; n < 250; n++) writeFileSync(join(partner.salida, `${n}.edi`), n === 0 ? large : '');
  const client = await connect();
  expect((await client.list('/')).map(({ type, name }) => type + name).sort()).toEqual([
    'dentrada',
    'dsalida',
  ]);
  expect(await client.list('/salida')).toHaveLength(250);
  expect(large.equals((await client.get('/salida/0.edi')) as Buffer)).toBe(true);
  await client.delete('/salida/0.edi');
  expect(await client.exists('/salida/0.edi')).toBe(false);
});

it('wants its password, and keeps a client inside its folder', async () => {
  const { partner, folder, connect } = await startPartner();
  await expect(connect('wrong')).rejects.toThrow(/authentication/);
  symlinkSync(folder, join(partner.root, 'link'));
  const client = await connect();
  await client.put(Buffer.from('x'), '/../outside');
  await expect(client.put(Buffer.from('x'), '/link/outside')).rejects.toThrow(/denied/i);
  expect(existsSync(join(folder, 'outside'))).toBe(false);
  expect(readdirSync(partner.root)).toContain('outside');
});

it('cuts an upload halfway, or a rename once it is done, when told to', async () => {
  const { partner, connect } = await startPartner();
  partner.fault = () => 'cut';
  await expect((await connect()).put(Buffer.from('12345678'), '/entrada/.a')).rejects.toThrow();
  expect(readFileSync(join(partner.entrada, '.a'), 'utf8')).toBe('1234');
  expect(partner.effects()).toEqual([]);
  await expect((await connect()).rename('/entrada/.a', '/entrada/a')).rejects.toThrow();
  expect(partner.effects()).toMatchObject([{ name: 'a' }]);
});

it("serves OpenSSH's client under the same host key and password after a restart", async () => {
  const first = await startPartner();
  await first.partner.stop();
  const folder = temporaryFolder({ 'a.edi': 'ISA' });
  const { partner, port } = await startPartner(first.folder);
  writeFileSync(join(folder, 'askpass'), `#!/bin/sh\necho ${first.settings.SFTP_PASSWORD}\n`, {
    mode: 0o700,
  });

  const options = [
    '-v',
    '-F',
    'none',
    '-P',
    port,
    '-oStrictHostKeyChecking=no',
    '-oUserKnownHostsFile=/dev/null',
  ];
  const env = { ...process.env, SSH_ASKPASS: join(folder, 'askpass'), SSH_ASKPASS_REQUIRE: 'force' };
  const sftp = run('sftp', [...options, 'arriero@127.0.0.1'], { cwd: folder, env });
  sftp.child.stdin?.end('put a.edi entrada/.a\nrename entrada/.a entrada/a.edi\n');
  expect((await sftp).stderr).toContain(`ecdsa-sha2-nistp256 ${first.settings.SFTP_HOST_KEY}`);
  expect(partner.effects()).toMatchObject([{ name: 'a.edi', content: 'ISA' }]);
});

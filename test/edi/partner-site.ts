import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import { X12Parser } from 'node-x12';
import { stopAtEnd } from '../support/cleanup.js';
import { startOpenSsh } from '../support/openssh.js';

/** OpenSSH behind a link that a test can cut, and the partner's view of its folder. */
export async function startPartnerSite() {
  const ssh = await startOpenSsh();
  const folder = join(ssh.folder, 'entrada');
  mkdirSync(folder);
  const sockets = new Set<Socket>();
  let shouldCut: (() => boolean) | undefined;
  const cut = () => sockets.forEach((socket) => socket.destroy());

  const link = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: '127.0.0.1', port: ssh.port, noDelay: true });
    for (const socket of [near, far]) {
      sockets.add(socket);
      socket.on('error', () => undefined).on('close', () => [near, far].forEach((end) => end.destroy()));
    }
    near.pipe(far);
    far.on('data', (reply) => {
      if (!shouldCut?.()) return near.write(reply);
      shouldCut = undefined;
      cut();
    });
  }).listen(0, '127.0.0.1');
  await once(link, 'listening');
  stopAtEnd(() => {
    cut();
    link.close();
  });

  const names = () => readdirSync(folder).sort();
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  return {
    folder,
    names,
    read,
    environment: {
      SFTP_URL: ssh.url.replace(`:${ssh.port}`, `:${(link.address() as AddressInfo).port}`),
      SFTP_KEY_FILE: ssh.keyFile,
      SFTP_HOST_KEY: ssh.hostKey,
    },
    /** Loses the server's first reply after the condition holds, and the connection with it. */
    cutWhen(condition: () => boolean) {
      shouldCut = condition;
    },
    /** Takes the finished files away, as a partner does. Each must pass node-x12 in strict mode. */
    collect() {
      const finished = names().filter((name) => !name.startsWith('.'));
      return finished.map((name) => {
        const text = read(name);
        new X12Parser(true).parse(text);
        rmSync(join(folder, name));
        return { name, text, segments: text.split('~').slice(3, -4) };
      });
    },
  };
}

import type { Client, ConnectConfig, ServerHostKeyAlgorithm, SFTPWrapper } from 'ssh2';
import { asError, messageOf } from '../../engine/errors.js';
import { FileError } from './file-store.js';
import { fingerprintOf, isPinned, type HostKeys } from './host-keys.js';

export interface SftpOptions {
  host: string;
  port: number;
  username: string;
  password?: string | undefined;
  /** The key itself, not its file's name. */
  privateKey?: string | Buffer | undefined;
  passphrase?: string | undefined;
  hostKey: HostKeys;
  /** How long one operation may take, connecting included. */
  timeoutMs: number;
}

const KEEPALIVE_MS = 15_000;

const HOST_KEY_ALGORITHMS: [algorithm: ServerHostKeyAlgorithm, keyType: string][] = [
  ['ssh-ed25519', 'ssh-ed25519'],
  ['ecdsa-sha2-nistp256', 'ecdsa-sha2-nistp256'],
  ['ecdsa-sha2-nistp384', 'ecdsa-sha2-nistp384'],
  ['ecdsa-sha2-nistp521', 'ecdsa-sha2-nistp521'],
  ['rsa-sha2-512', 'ssh-rsa'],
  ['rsa-sha2-256', 'ssh-rsa'],
  ['ssh-rsa', 'ssh-rsa'],
];

function keyTypeOf(key: Buffer): string {
  return key.toString('latin1', 4, 4 + key.readUInt32BE(0));
}

/** One SSH connection with its SFTP channel. Once it has failed it stays failed. */
export class SftpConnection {
  readonly channel: Promise<SFTPWrapper>;
  failure: FileError | undefined;
  private client: Client | undefined;
  private readonly watchers = new Set<(failure: FileError) => void>();
  /** The host keys that were shown and are not pinned: fingerprints by key type. */
  private readonly refused = new Map<string, string>();

  constructor(private readonly options: SftpOptions) {
    this.channel = this.open().catch((error: unknown) => {
      throw this.destroy(messageOf(error));
    });
  }

  /** Calls `watcher` if the connection fails, until the result is called. */
  watch(watcher: (failure: FileError) => void): () => void {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }

  /** Ends the connection at once, and fails whatever is in flight on it. */
  destroy(reason: string): FileError {
    if (this.failure) return this.failure;
    const { username, host, port } = this.options;
    const message = `The SFTP server ${username}@${host}:${port} is unavailable: ${reason}`;
    this.failure = new FileError(message, { blame: 'unavailable' });
    for (const watcher of this.watchers) watcher(this.failure);
    this.client?.end().destroy();
    return this.failure;
  }

  /** A server has a host key of each type and shows one, so the others are asked for before giving up. */
  private async open(): Promise<SFTPWrapper> {
    const { default: ssh2 } = await import('ssh2');
    for (;;) {
      if (this.failure) throw this.failure;
      const refusedBefore = this.refused.size;
      const client = (this.client = new ssh2.Client());
      try {
        return await this.logIn(client);
      } catch (error) {
        client.destroy();
        if (this.refused.size > refusedBefore && this.untriedAlgorithms().length > 0) continue;
        throw this.explained(asError(error));
      }
    }
  }

  private logIn(client: Client): Promise<SFTPWrapper> {
    return new Promise((resolve, reject) => {
      let fail: (error: Error) => unknown = reject;
      const closed = (): unknown => fail(new Error('it closed the connection.'));
      client.on('error', (error) => fail(error)).on('close', closed);
      // Some servers take a password only as the answer to a prompt.
      client.on('keyboard-interactive', (_name, _text, _language, prompts, answer) =>
        answer(prompts.map(() => this.options.password ?? '')),
      );
      client.on('ready', () => {
        client.setNoDelay(true).sftp((error, channel) => {
          if (error) return reject(error);
          fail = (lost) => this.destroy(messageOf(lost));
          channel.on('error', fail).on('end', closed).on('close', closed);
          resolve(channel);
        });
      });
      client.connect(this.configuration());
    });
  }

  private configuration(): ConnectConfig {
    const { host, port, username, password, privateKey, passphrase, hostKey } = this.options;
    return {
      host,
      port,
      username,
      password,
      privateKey,
      passphrase,
      tryKeyboard: password !== undefined,
      readyTimeout: 0,
      keepaliveInterval: KEEPALIVE_MS,
      algorithms: { serverHostKey: this.untriedAlgorithms() },
      // Must stay synchronous: ssh2 takes a promise for a yes.
      hostVerifier: (key: Buffer): boolean => {
        const fingerprint = fingerprintOf(key);
        const isTrusted = isPinned(fingerprint, hostKey);
        if (isTrusted) this.refused.clear();
        else this.refused.set(keyTypeOf(key), fingerprint);
        return isTrusted;
      },
    };
  }

  private untriedAlgorithms(): ServerHostKeyAlgorithm[] {
    return HOST_KEY_ALGORITHMS.filter(([, type]) => !this.refused.has(type)).map(([algorithm]) => algorithm);
  }

  private explained(error: Error & { level?: string }): Error {
    if (this.refused.size > 0) {
      const seen = [...this.refused.values()].join(', ');
      return new Error(`its host key (${seen}) is not the pinned one. Check it with the server's owner.`);
    }
    if (error.level !== 'client-authentication') return error;
    return new Error('it refused the login. Check the user name and the password or key.');
  }
}

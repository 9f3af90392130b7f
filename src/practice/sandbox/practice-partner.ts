import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import ssh2, { type Connection } from 'ssh2';
import { isSameSecret } from '../../environment/same-secret.js';
import { mistake } from '../../message/coded.js';
import { AppendLog, type Logged } from './append-log.js';
import { keptSecret } from './kept-files.js';
import { LOOPBACK, LoopbackListener } from './loopback-listener.js';
import { PartnerResponder } from './partner-responder.js';
import { serveSftp, type PartnerFault, type PartnerRequest, type SessionHost } from './sftp-session.js';

export type PartnerSettings = Record<
  'SFTP_URL' | 'SFTP_PASSWORD' | 'SFTP_HOST_KEY' | 'EDI_SENDER' | 'EDI_RECEIVER',
  string
>;

export interface PartnerOptions {
  /** Move each X12 file to `recogidos/` as it arrives, and answer with a 997 in `salida/`. */
  acknowledge?: boolean;
}

interface Arrival {
  /** The file's name in `entrada/`. */
  name: string;
  how: 'rename' | 'upload';
  /** Kept here because the file may since have been collected or replaced. */
  content: string;
}

type PartnerEffect = Arrival & Logged;

/** As the router sees them: it is the sender, and the partner the receiver. */
export const PARTNER_IDS = { EDI_SENDER: 'ZZ:ARRIERO', EDI_RECEIVER: 'ZZ:SOCIO' } as const;

const USER = 'arriero';
const DELIVERED_FILE = /^\/entrada\/([^./][^/]*)$/;

// Not ed25519: a few in a thousand of those that ssh2 generates do not parse.
function generateHostKey(): string {
  return ssh2.utils.generateKeyPairSync('ecdsa', { bits: 256 }).private;
}

function fingerprintOf(hostKey: string): string {
  const key = ssh2.utils.parseKey(hostKey);
  if (key instanceof Error)
    throw mistake(
      'command-failed',
      `The practice partner's host key is damaged: ${key.message}`,
      `La llave del servidor del socio de práctica está dañada: ${key.message}`,
    );
  return `SHA256:${createHash('sha256').update(key.getPublicSSH()).digest('base64').replace(/=+$/, '')}`;
}

/** A trading partner's SFTP server, confined to `partner` in the data folder. */
export class PracticePartner {
  /** Asked before each write and each rename. */
  fault?: (request: PartnerRequest) => PartnerFault | undefined;

  readonly root: string;
  /** Where the partner takes files in, and where it leaves its own. */
  readonly entrada: string;
  readonly salida: string;
  /** What the partner keeps to itself, outside `root`. */
  readonly folder: string;

  private readonly log: AppendLog<Arrival>;
  private listener?: LoopbackListener;
  private responder?: PartnerResponder;

  constructor(
    dataFolder: string,
    private readonly options: PartnerOptions = {},
  ) {
    this.root = join(dataFolder, 'partner');
    this.entrada = join(this.root, 'entrada');
    this.salida = join(this.root, 'salida');
    this.folder = join(dataFolder, 'sandbox', 'sftp');
    this.log = new AppendLog(join(this.folder, 'effects.jsonl'));
  }

  async start(): Promise<PartnerSettings> {
    for (const folder of [this.folder, this.entrada, this.salida]) mkdirSync(folder, { recursive: true });
    this.log.repair();
    if (this.options.acknowledge) {
      const { entrada, salida, folder: own } = this;
      this.responder = new PartnerResponder({
        entrada,
        salida,
        own,
        recogidos: join(this.root, 'recogidos'),
      });
    }
    const password = keptSecret(join(this.folder, 'password'));
    const hostKey = keptSecret(join(this.folder, 'host-key'), generateHostKey);
    const fingerprint = fingerprintOf(hostKey);

    // One ssh2 server a socket, because ssh2 does not say which socket a client came on, and a cut needs it.
    const server = createServer({ noDelay: true }, (socket) => {
      const admit = (client: Connection): void => this.admit(client, socket, password);
      new ssh2.Server({ hostKeys: [hostKey] }, admit).injectSocket(socket);
    });
    this.listener = new LoopbackListener(server, join(this.folder, 'port'));
    return {
      SFTP_URL: `sftp://${USER}@${LOOPBACK}:${await this.listener.start()}/`,
      SFTP_PASSWORD: password,
      SFTP_HOST_KEY: fingerprint,
      ...PARTNER_IDS,
    };
  }

  async stop(): Promise<void> {
    await this.listener?.stop();
    this.responder?.answer();
  }

  /** Each time a whole file appeared in `entrada/` under a name with no leading dot, oldest first. */
  effects(): PartnerEffect[] {
    return this.log.read();
  }

  private admit(client: Connection, socket: Socket, password: string): void {
    const host: SessionHost = {
      root: this.root,
      fault: (request) => this.fault?.(request),
      cut: () => socket.destroy(),
      arrived: (path, how, content) => {
        const name = DELIVERED_FILE.exec(path)?.[1];
        if (name === undefined) return;
        const arrival = { name, how, content: content() };
        this.log.append(arrival);
        this.responder?.collect(name, arrival.content);
      },
    };
    client.on('error', () => socket.destroy());
    client.on('authentication', (login) => {
      const isKnown = login.method === 'password' && isSameSecret(login.password, password);
      if (isKnown && login.username === USER) login.accept();
      else login.reject(['password']);
    });
    client.on('session', (acceptSession) => {
      acceptSession().on('sftp', (acceptSftp) => serveSftp(acceptSftp(), host));
    });
  }
}

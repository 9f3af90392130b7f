import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { z } from 'zod';
import type { FileStore } from '../components/files/file-store.js';
import { FINGERPRINT } from '../components/files/host-keys.js';
import { SftpStore } from '../components/files/sftp-store.js';
import { defineBean, type BuildContext } from '../engine/definitions.js';
import { duration, flag, integer, oneOf, text, textList } from '../engine/options.js';
import type { Service } from '../engine/ports.js';
import { enclose, party, type Agreement, type Draft } from '../formats/x12/envelope.js';
import { DEFAULT_DELIMITERS, MAX_CONTROL } from '../formats/x12/model.js';
import { sftpUrl } from './sftp-url.js';

const options = z.strictObject({
  sender: party().describe('Our interchange id, as `qualifier:id`.'),
  receiver: party().describe("The partner's interchange id, as `qualifier:id`."),
  groupSender: text().optional().describe("GS02, when it is not the sender's id."),
  groupReceiver: text().optional().describe("GS03, when it is not the receiver's id."),
  usage: oneOf('T', 'P').default('T').describe('Whether the files are tests or production.'),
  requestTa1: flag().default(false).describe('Whether ISA14 asks for a TA1.'),
  elementSeparator: text().default(DEFAULT_DELIMITERS.element).describe('Stands between elements.'),
  componentSeparator: text().default(DEFAULT_DELIMITERS.component).describe('Stands inside a composite.'),
  segmentTerminator: text().default(DEFAULT_DELIMITERS.segment).describe('Ends each segment.'),
  lineBreaks: flag().default(false).describe('Whether a line feed follows each segment.'),
  firstControl: integer(1, MAX_CONTROL).default(1).describe('The lowest control number to use.'),

  url: sftpUrl().describe('The server and base folder, as `sftp://user@host:port/base`.'),
  password: text().optional().describe('The password. This or `keyFile` is required.'),
  keyFile: text().optional().describe('The file that holds our private key.'),
  passphrase: text().optional().describe("That key's passphrase."),
  hostKey: textList()
    .refine(
      (keys) => keys.length > 0 && keys.every((key) => FINGERPRINT.test(key)),
      'must be the SHA256:… fingerprint of the host key, as "ssh-keygen -l" prints it',
    )
    .describe("The `SHA256:…` fingerprints of the server's host keys."),
  timeout: duration(1).default(30_000).describe('How long one SFTP operation may take.'),
  folder: text().default('entrada').describe('Where files are delivered, under the base folder.'),
  upload: oneOf('rename', 'direct')
    .default('rename')
    .describe('`direct` writes the final name at once: the partner may see part of a file, or a file twice.'),
  ackFolder: text().default('salida').describe('Where it leaves its 997s and TA1s, under the base folder.'),
  ackWithin: z
    .union([oneOf('never'), duration(1)], { error: 'must be a time such as 30m or 4h, or "never"' })
    .optional()
    .describe('How long a 997 may take before a warning, or `never`. Default: OVERDUE_MS.'),
});

type Options = z.output<typeof options>;
type Write = (typeof import('../formats/x12/writer.js'))['writeX12'];

/** Whom we exchange X12 with: how its files are written, and where they go. */
export class Partner implements Service {
  readonly agreement: Agreement;
  readonly firstControl: number;
  readonly upload: Options['upload'];
  readonly folder: string;
  readonly ackFolder: string;
  readonly ackWithin: Options['ackWithin'];
  private readonly lineBreaks: boolean;

  constructor(
    readonly name: string,
    settings: Options,
    readonly files: FileStore,
    private readonly write: Write,
  ) {
    const { sender, receiver, groupSender, groupReceiver, usage, requestTa1: ackRequested } = settings;
    const delimiters = {
      element: settings.elementSeparator,
      component: settings.componentSeparator,
      segment: settings.segmentTerminator,
    };
    this.agreement = { sender, receiver, groupSender, groupReceiver, usage, ackRequested, delimiters };
    this.firstControl = settings.firstControl;
    this.upload = settings.upload;
    this.folder = posix.join(settings.url.base, settings.folder);
    this.ackFolder = posix.join(settings.url.base, settings.ackFolder);
    this.ackWithin = settings.ackWithin;
    this.lineBreaks = settings.lineBreaks;
  }

  render(draft: Draft, control: number): Buffer {
    const interchange = enclose(draft, this.agreement, control, new Date());
    return Buffer.from(this.write(interchange, { lineBreaks: this.lineBreaks }));
  }

  pathOf(fileName: string): string {
    return posix.join(this.folder, fileName);
  }

  stop(): Promise<void> {
    return this.files.close();
  }
}

/** A variable that is set to nothing, as `.env` templates leave them, counts as unset. */
function given(value: string | undefined): string | undefined {
  return value === '' ? undefined : value;
}

function storeFor(settings: Options, context: BuildContext): FileStore {
  const { host, port, username } = settings.url;
  const password = given(settings.password) ?? settings.url.password;
  const keyFile = given(settings.keyFile);
  if (password === undefined && keyFile === undefined) {
    throw new Error('The partner has no way to log in to its SFTP server. Give it "password" or "keyFile".');
  }
  return new SftpStore({
    host,
    port,
    username,
    password,
    privateKey: keyFile === undefined ? undefined : readFileSync(context.resourcePath(keyFile)),
    passphrase: given(settings.passphrase),
    hostKey: settings.hostKey,
    timeoutMs: settings.timeout,
  });
}

export const partnerBean = defineBean({
  name: 'arriero.Partner',
  description: 'A trading partner: its X12 ids and delimiters, and the SFTP folder that takes its files.',
  options,

  async create(settings, context, name) {
    // The writer brings a large transliteration table.
    const { writeX12 } = await import('../formats/x12/writer.js');
    const partner = new Partner(name, settings, storeFor(settings, context), writeX12);
    // Ids and delimiters that no file could carry should stop the load, not reject every delivery.
    partner.render({ id: '997', functionalId: 'FA', segments: [] }, settings.firstControl);
    return partner;
  },
});

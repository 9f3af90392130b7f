import { posix } from 'node:path';
import { z } from 'zod';
import type { FileStore } from '../components/files/file-store.js';
import { defineBean, type BuildContext } from '../engine/definitions.js';
import type { Service } from '../engine/runtime/service.js';
import { duration, flag, integer, oneOf, text, textList } from '../environment/options.js';
import { phrase } from '../environment/schema-words.js';
import { isAcknowledgement } from '../formats/x12/acknowledgements.js';
import { DEFAULT_REPETITION, DEFAULT_VERSION, enclose, party } from '../formats/x12/envelope.js';
import type { Agreement, Draft } from '../formats/x12/envelope.js';
import type { Guide } from '../formats/x12/guides/guide.js';
import { loadGuide, shippedGuide } from '../formats/x12/guides/load.js';
import { tolerant, type GuideReader } from '../formats/x12/guides/tolerant.js';
import { DEFAULT_DELIMITERS, MAX_CONTROL } from '../formats/x12/model.js';
import type { Delimiters, Interchange, Party } from '../formats/x12/model.js';
import { canDelimit } from '../formats/x12/syntax.js';
import { mistake } from '../message/coded.js';
import { DEFAULT_FILE_NAME, fileNameOf, fileNameTemplate } from './outbox/file-name.js';
import { pgpFor, pgpShape, type Pgp } from './transport/pgp.js';
import { isSameServer, urlOf, type RemotePlace } from './transport/place.js';
import { transportFor, transportShape, type Transport } from './transport/transport.js';

const options = z.strictObject({
  sender: party().describe('Our interchange id, as `qualifier:id`.'),
  receiver: party().describe("The partner's interchange id, as `qualifier:id`."),
  groupSender: text()
    .optional()
    .describe("The application sender's code (GS02). Default: the id in `sender`."),
  groupReceiver: text()
    .optional()
    .describe("The application receiver's code (GS03). Default: the id in `receiver`."),
  usage: oneOf('T', 'P')
    .default('T')
    .describe('The usage indicator (ISA15): `T` for test files, or `P` for production.'),
  requestTa1: flag()
    .default(false)
    .describe('Whether our files ask for an interchange acknowledgement (TA1), in ISA14.'),
  elementSeparator: text()
    .default(DEFAULT_DELIMITERS.element)
    .describe('The character between the elements of a segment.'),
  componentSeparator: text()
    .default(DEFAULT_DELIMITERS.component)
    .describe('The character between the components of a composite element.'),
  segmentTerminator: text().default(DEFAULT_DELIMITERS.segment).describe('Ends each segment.'),
  repetitionSeparator: text()
    .optional()
    .describe(
      'The character between the repeats of an element (ISA11), from version 004020 on. Default: `^`, or a spare character if `^` is already a delimiter.',
    ),
  version: text()
    .regex(
      /^00[4-9]\d{3}[A-Z0-9]{0,6}$/,
      phrase(
        'must be 004010 or a later version as GS08 has it, such as 005010 or 004010VICS',
        'debe ser 004010 o una versión posterior tal como va en GS08, como 005010 o 004010VICS',
      ),
    )
    .default(DEFAULT_VERSION)
    .describe('The X12 version (GS08) of the sets that we send. Its first five digits go in ISA12.'),
  guides: textList()
    .default([])
    .describe(
      "The partner's implementation guides, one for each transaction set. Each is a file, or the id of a built-in guide such as `850`.",
    ),
  defaultGuides: flag()
    .default(true)
    .describe('Whether the built-in guides are used for the sets that `guides` does not cover.'),
  answerWith: oneOf('997', '999', 'none')
    .default('997')
    .describe("The acknowledgement that we send for the partner's transaction sets."),
  reusesControlNumbers: flag()
    .default(false)
    .describe(
      'Whether the partner may reuse an interchange control number (ISA13). If true, different content under a used number is a new interchange. If false, it is a conflict.',
    ),
  lineBreaks: flag().default(false).describe('Whether a line feed follows each segment.'),
  firstControl: integer(1, MAX_CONTROL).default(1).describe('The lowest control number to use.'),

  ...transportShape,
  ...pgpShape,
  folder: text().default('entrada').describe('The folder that we upload files to, under the path in `url`.'),
  fileName: fileNameTemplate()
    .optional()
    .describe(
      `The pattern for the names of the files that we send. It must hold \`{control}\`, and may hold \`{set}\`, \`{orden}\`, \`{sender}\`, \`{receiver}\`, \`{date}\` and \`{time}\`. Default: \`${DEFAULT_FILE_NAME}\`.`,
    ),
  answerFileName: fileNameTemplate()
    .optional()
    .describe('The pattern for the names of the 997, 999 and TA1 files that we send. Default: `fileName`.'),
  upload: oneOf('rename', 'direct')
    .default('rename')
    .describe(
      'How a file is uploaded. `rename` writes it under a temporary name and then renames it. `direct` writes under the final name, so the partner may see part of a file, or the same file twice.',
    ),
  ackFolder: text()
    .default('salida')
    .describe(
      'The folder in which the partner leaves its documents and acknowledgements, under the path in `url`.',
    ),
  ackWithin: z
    .union([oneOf('never'), duration(1)], {
      error: phrase(
        'must be a time such as 30m or 4h, or "never"',
        'debe ser un tiempo como 30m o 4h, o "never"',
      ),
    })
    .optional()
    .describe(
      "How long to wait for the partner's 997 before a warning. Use `never` for a partner that sends none. Default: the setting OVERDUE_MS.",
    ),
});

type Options = z.output<typeof options>;
type Write = (typeof import('../formats/x12/writer.js'))['writeX12'];

/** What a partner is made of, besides its options. */
interface Parts {
  transport: Transport;
  pgp: Pgp | undefined;
  guides: ReadonlyMap<string, Guide>;
  writeX12: Write;
}

const EMPTY_SET: Draft = { id: '997', functionalId: 'FA', segments: [] };
const SPARE_SEPARATORS = [DEFAULT_REPETITION, '|', '`', '{'];

export function idOf({ qualifier, id }: Party): string {
  return `${qualifier}:${id}`;
}

/** An answer is in the version of what it answers, so even a partner of 004010 may need a repetition separator. */
function repetitionFor({ repetitionSeparator: given }: Options, delimiters: Delimiters): string | undefined {
  const isFree = (mark: string): boolean => !Object.values(delimiters).includes(mark);
  if (given === undefined) return SPARE_SEPARATORS.find(isFree);
  if (/^[!-~]$/.test(given) && canDelimit(given) && isFree(given) && !'.-'.includes(given)) return given;
  throw mistake(
    'invalid-option',
    '"repetitionSeparator" must be one ASCII mark that is no other delimiter, "." or "-".',
    '"repetitionSeparator" debe ser un solo signo ASCII que no sea otro delimitador, "." ni "-".',
  );
}

function agreementOf(settings: Options): Agreement {
  const { sender, receiver, groupSender, groupReceiver, usage, version, requestTa1: ackRequested } = settings;
  const delimiters = {
    element: settings.elementSeparator,
    component: settings.componentSeparator,
    segment: settings.segmentTerminator,
  };
  const repetition = repetitionFor(settings, delimiters);
  return {
    sender,
    receiver,
    groupSender,
    groupReceiver,
    usage,
    ackRequested,
    delimiters,
    version,
    repetition,
  };
}

/** A trading partner: how its files are written, and where they go. */
export class Partner implements Service {
  readonly agreement: Agreement;
  readonly version: string;
  readonly pair: [sender: string, receiver: string];
  /** The guides that it lists, by their sets. */
  readonly guides: ReadonlyMap<string, Guide>;
  readonly answerWith: Options['answerWith'];
  readonly reusesControlNumbers: boolean;
  readonly files: FileStore;
  readonly pgp: Pgp | undefined;
  readonly host: string;
  /** Where its files are delivered. */
  readonly place: RemotePlace;
  readonly firstControl: number;
  readonly upload: Options['upload'];
  readonly folder: string;
  readonly ackFolder: string;
  /** The URL of `ackFolder`. Partners behind one network may have the same. */
  readonly mailbox: string;
  readonly ackWithin: Options['ackWithin'];
  private readonly writeX12: Write;

  constructor(
    readonly name: string,
    private readonly settings: Options,
    { transport: { files, host, base }, pgp, guides, writeX12 }: Parts,
  ) {
    this.agreement = agreementOf(settings);
    this.version = settings.version;
    this.pair = [idOf(settings.sender), idOf(settings.receiver)];
    this.guides = guides;
    this.answerWith = settings.answerWith;
    this.reusesControlNumbers = settings.reusesControlNumbers;
    this.files = files;
    this.pgp = pgp;
    this.host = host;
    this.firstControl = settings.firstControl;
    this.upload = settings.upload;
    this.folder = posix.join(base.folder, settings.folder);
    this.place = { ...base, folder: this.folder };
    this.ackFolder = posix.join(base.folder, settings.ackFolder);
    this.mailbox = urlOf({ ...base, folder: this.ackFolder });
    this.ackWithin = settings.ackWithin;
    this.writeX12 = writeX12;
  }

  async guideFor(set: string): Promise<Guide | undefined> {
    return this.guides.get(set) ?? (this.settings.defaultGuides ? shippedGuide(set) : undefined);
  }

  /** What its own sets are held to. */
  async readerFor(set: string): Promise<GuideReader | undefined> {
    const guide = await this.guideFor(set);
    return guide && !this.guides.has(set) ? tolerant(guide) : guide;
  }

  write(interchange: Interchange<unknown>): Buffer {
    return Buffer.from(this.writeX12(interchange, { lineBreaks: this.settings.lineBreaks }));
  }

  /** Throws what writing the set would. */
  checkWritable(draft: Draft): void {
    this.write(enclose(draft, this.agreement, this.firstControl, new Date()));
  }

  fileNameOf(set: string, orden: string, control: number): string {
    const { sender, receiver, fileName = DEFAULT_FILE_NAME, answerFileName = fileName } = this.settings;
    const template = set === 'TA1' || isAcknowledgement(set) ? answerFileName : fileName;
    return fileNameOf(template, {
      set,
      orden,
      control,
      sender: sender.id,
      receiver: receiver.id,
      at: new Date(),
    });
  }

  /** The path of a name in the partner's folder, or in the folder where it was written, if this server has that. */
  pathOf(fileName: string, written?: RemotePlace): string {
    return posix.join(written && isSameServer(written, this.place) ? written.folder : this.folder, fileName);
  }

  stop(): Promise<void> {
    return this.files.close();
  }
}

async function guidesOf(references: string[], context: BuildContext): Promise<Map<string, Guide>> {
  const guides = new Map<string, Guide>();
  for (const reference of references) {
    const guide = await loadGuide(/^\d{3}$/.test(reference) ? reference : context.resourcePath(reference));
    if (guides.has(guide.set)) {
      throw mistake(
        'duplicate-name',
        `The partner has two guides for set ${guide.set}. Keep one, or have one extend the other.`,
        `El socio tiene dos guías para el conjunto ${guide.set}. Deja una, o haz que una extienda la otra.`,
      );
    }
    guides.set(guide.set, guide);
  }
  return guides;
}

export const partnerBean = defineBean({
  name: 'arriero.Partner',
  standIn: () => ({}),
  description:
    'A trading partner: its X12 ids, version and guides, and the server on which files are exchanged.',
  options,

  async create(settings, context, name) {
    // The writer brings a large transliteration table.
    const { writeX12 } = await import('../formats/x12/writer.js');
    const guides = await guidesOf(settings.guides, context);
    const [transport, pgp] = [await transportFor(settings, context), await pgpFor(settings, context)];
    const partner = new Partner(name, settings, { transport, pgp, guides, writeX12 });
    // Ids and delimiters that no file could carry should stop the load, not reject every delivery.
    partner.checkWritable(EMPTY_SET);
    return partner;
  },
});

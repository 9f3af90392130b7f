import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { enclose, party, type Draft } from '../../formats/x12/envelope.js';
import { writeX12 } from '../../formats/x12/writer.js';
import { mistake } from '../../message/coded.js';
import { leaveFile } from './partner-responder.js';
import { PARTNER_IDS, type PracticePartner } from './practice-partner.js';

/** B2A01. */
const PURPOSES = { original: '00', cancellation: '01', change: '04' } as const;

export interface TenderOptions {
  purpose?: keyof typeof PURPOSES;
  /** In pounds. */
  weight?: number | undefined;
  /** The pickup gets a date that does not exist. */
  faulty?: boolean | undefined;
}

/** The partner's 997s count from 1 in another process, so its tenders count from far above them. */
const FIRST_CONTROL = 500_000_001;

/** The dates are fixed, so that the samples of examples/carrier fit them. A change moves the delivery to the next day. */
function tenderOf(load: string, { purpose = 'original', weight = 18_000, faulty }: TenderOptions): Draft {
  const segments = [
    ['B2', null, 'PAQX', null, load, null, 'PP'],
    ['B2A', PURPOSES[purpose]],
    ['L11', `BOL-${load}`, 'BM'],
    ['S5', 1, 'CL'],
    ['G62', '10', faulty ? '20260231' : '20260203'],
    ['N1', 'SH', 'PRACTICE ROASTERS'],
    ['N3', '100 MILL RD'],
    ['N4', 'LAREDO', 'TX', '78045', 'US'],
    ['S5', 2, 'CU'],
    ['G62', '68', purpose === 'change' ? '20260205' : '20260204'],
    ['N1', 'CN', 'PRACTICE GROCERS'],
    ['N3', '200 MARKET ST'],
    ['N4', 'TULSA', 'OK', '74103', 'US'],
    ['L3', weight, 'G'],
  ];
  return { id: '204', functionalId: 'SM', segments };
}

/** Has the practice partner tender loads. It only writes files, so it works from any process, beside a running sandbox. */
export class PracticeShipper {
  /** A copy of each tender. Their count gives the next control number. */
  private readonly sent: string;

  constructor(private readonly partner: PracticePartner) {
    this.sent = join(partner.folder, 'tenders');
  }

  /** Gives the name of the file that it left in `salida/`. */
  tender(load: string, options: TenderOptions = {}): string {
    if (!/^[\w-]{1,24}$/.test(load))
      throw mistake(
        'command-failed',
        "A load's id is 1 to 24 letters, digits, _ or -.",
        'El id de una carga lleva de 1 a 24 letras, dígitos, _ o -.',
      );
    const control = FIRST_CONTROL + this.sentNames().length;
    const agreement = {
      sender: party().parse(PARTNER_IDS.EDI_RECEIVER),
      receiver: party().parse(PARTNER_IDS.EDI_SENDER),
    };
    const interchange = enclose(tenderOf(load, options), agreement, control, new Date());
    const content = writeX12(interchange, { lineBreaks: true });
    const name = `204-${control}.edi`;
    // Of two commands that chose the same number, the second fails here, before it has sent anything.
    writeFileSync(join(this.sent, name), content, { flag: 'wx' });
    leaveFile(this.partner.salida, name, content);
    return name;
  }

  /** Leaves the bytes of the last tender under a new name, as a partner does that missed its 997. */
  tenderAgain(): string {
    const last = this.sentNames().at(-1);
    if (last === undefined)
      throw mistake(
        'command-failed',
        'No tender has been sent yet. Send one without --again first.',
        'Todavía no se ha enviado ninguna oferta de carga. Envía primero una sin --again.',
      );
    const name = last.replace('.edi', `-again-${Date.now()}.edi`);
    leaveFile(this.partner.salida, name, readFileSync(join(this.sent, last), 'utf8'));
    return name;
  }

  private sentNames(): string[] {
    requireSandbox(this.partner);
    mkdirSync(this.sent, { recursive: true });
    return readdirSync(this.sent)
      .filter((name) => /^204-\d+\.edi$/.test(name))
      .sort();
  }
}

/** In the wrong folder, a tender would wait where nobody reads, and the partner would seem to have received nothing. */
export function requireSandbox({ folder, root }: PracticePartner): void {
  if (existsSync(folder)) return;
  throw mistake(
    'command-failed',
    `No sandbox has served ${root}. Start "arriero sandbox" here, or set ARRIERO_DATA to its data folder.`,
    `Ningún entorno de práctica ha usado ${root}. Inicia "arriero sandbox" aquí, o pon su carpeta de datos en ARRIERO_DATA.`,
  );
}

import { enclose, party } from '../../src/formats/x12/envelope.js';
import { writeX12 } from '../../src/formats/x12/writer.js';
import { leaveFile } from '../../src/practice/sandbox/partner-responder.js';
import { PARTNER_IDS } from '../../src/practice/sandbox/practice-partner.js';
import type { LessonSystem } from '../runner/lesson-system.js';

export interface Line {
  sku: string;
  cantidad: number;
  precio: number | null;
  /** PO103. */
  unit: string | null;
}

export interface PurchaseOrder {
  orden: string;
  lines: Line[];
  /** Adds segments and elements that the standard allows and that the lesson's mapping does not read. */
  hasExtras?: boolean;
}

const FIRST_CONTROL = 101;
const AGREEMENT = {
  sender: party().parse(PARTNER_IDS.EDI_RECEIVER),
  receiver: party().parse(PARTNER_IDS.EDI_SENDER),
};

function segmentsOf({ orden, lines, hasExtras }: PurchaseOrder): unknown[] {
  const extra = (...segments: unknown[]): unknown[] => (hasExtras ? segments : []);
  return [
    ['BEG', '00', 'SA', orden, null, '20260203'],
    ...extra(['REF', 'DP', '038'], ['TAX', '123456']),
    ['N1', 'ST', 'TIENDA CENTRO', '92', 'T-501'],
    ...lines.flatMap(({ sku, cantidad, precio, unit }, index) => [
      ['PO1', index + 1, cantidad, unit, precio, null, 'SK', sku],
      ...extra(['PID', 'F', null, null, null, 'CAFE MOLIDO']),
    ]),
    ['CTT', lines.length],
  ];
}

/** The partner that sends purchase orders, and reads the 997s that come back. */
export class Buyer {
  private envelopes = 0;
  private files = 0;

  constructor(private readonly system: LessonSystem) {}

  /** The orders as X12, under the next control number. */
  envelopeOf(...orders: PurchaseOrder[]): string {
    const sets = orders.map((order) => ({ id: '850', functionalId: 'PO', segments: segmentsOf(order) }));
    const interchange = enclose(sets, AGREEMENT, FIRST_CONTROL + this.envelopes++, new Date());
    return writeX12(interchange, { lineBreaks: true });
  }

  /**
   * Leaves the envelope in a new file, and stays until the router has done all that it will about it.
   * Gives the verdicts that came back, such as `AK3*PO1*4 AK4*4 AK5*R`, or `-` for no 997.
   */
  async send(envelope: string): Promise<string> {
    const { system } = this;
    const { partner } = system.sandbox;
    const answersBefore = partner.effects().length;
    leaveFile(partner.salida, `850-${++this.files}.edi`, envelope);
    // An envelope is committed together with its sets and the answers that they are owed.
    await system.waitFor(async () => (await system.count('edi_intercambio')) >= this.files);
    for (const table of ['edi_respuesta', 'edi_documento'])
      await system.waitFor(async () => (await system.count(`${table} WHERE estado = 'pendiente'`)) === 0);
    await system.settle();
    const answers = partner.effects().slice(answersBefore);
    const verdicts = answers.flatMap(({ content }) => content.match(/\bAK(3\*\w+\*\d+|4\*\d+|5\*\w)/g) ?? []);
    return verdicts.join(' ') || '-';
  }
}

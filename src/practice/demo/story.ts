import { words, type Language } from '../../message/words.js';
import { noticesOf, type Notice, type OrderNotices } from '../notices.js';
import type { Sandbox } from '../sandbox/sandbox.js';
import { showAnswer, type Answer, type Sender } from '../sender.js';
import { waitFor } from '../wait-for.js';

const FIRST_ORDER = 4001;
// Longer than the first retry's wait, so that one hiccup does not spoil the story.
const DELIVERY_LIMIT_MS = 20_000;

interface Receipt {
  /** What must match the expected sequence. */
  what: string;
  line: string;
}

type Destination = 'API' | 'ERP' | 'Partner';

/** One order's life, with a repeat and a contradiction, judged by what the destinations themselves logged. */
export class Story {
  private wentWell = true;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly sender: Sender,
    private readonly language: Language,
    private readonly signal: AbortSignal,
  ) {}

  /** Prints it as it goes, and gives whether it went as it should. */
  async tell(store: string | undefined): Promise<boolean> {
    const { orden, notices, answer } = await this.createNewOrder(store);
    const earlier =
      orden === String(FIRST_ORDER)
        ? ''
        : this.say(
            ` (the router already knows ${FIRST_ORDER})`,
            ` (el enrutador ya conoce la ${FIRST_ORDER})`,
          );
    console.log(
      this.say(
        `\nWhat the senders say about order ${orden}${earlier}`,
        `\nLo que dicen los remitentes de la orden ${orden}${earlier}`,
      ),
    );
    this.report(this.say('The shop: it was created', 'La tienda: se creó'), answer, '202 recibida');
    this.report(
      this.say('The warehouse: it shipped', 'La bodega: se embarcó'),
      await this.send(notices.shipped),
      '202 recibida',
    );
    this.report(
      this.say('The carrier: it was delivered', 'La paquetería: se entregó'),
      await this.send(notices.delivered),
      '202 recibida',
    );
    this.report(
      this.say(
        'The carrier again, with the fields reversed',
        'La paquetería repite, con los campos al revés',
      ),
      await this.send(notices.resent),
      '202 repetido',
    );
    this.report(
      this.say('The carrier again, with another guia', 'La paquetería repite, con otra guía'),
      await this.send(notices.contradicted),
      '409 conflicto',
    );

    const { guia } = notices;
    const expected: Record<Destination, string[]> = {
      API: ['creado', `embarcado ${guia}`, `entregado ${guia}`],
      ERP: ['CREADO', `EMBARCADO ${guia}`, `ENTREGADO ${guia}`],
      Partner: ['850', '856', '214'],
    };
    const allArrived = async (): Promise<boolean> =>
      Object.values(await this.receipts(orden)).every((receipts) => receipts.length >= 3);
    if (this.wentWell) await waitFor(allArrived, DELIVERY_LIMIT_MS, this.signal);

    console.log(
      this.say(
        '\nWhat each destination got, from its own log',
        '\nLo que recibió cada destino, según su propia bitácora',
      ),
    );
    const got = await this.receipts(orden);
    for (const name of Object.keys(expected) as Destination[]) {
      const lines =
        got[name].map(({ line }) => line).join(`\n${' '.repeat(13)}`) || this.say('nothing', 'nada');
      const saw = got[name].map(({ what }) => what);
      const label = name === 'Partner' ? this.say(name, 'Socio') : name;
      this.mark(`${label.padEnd(9)}${lines}`, saw.join(', '), expected[name].join(', '));
    }
    return this.wentWell;
  }

  /**
   * An order that was stored before would be a repeat, so each demo on one data folder takes the next order number.
   */
  private async createNewOrder(
    store?: string,
  ): Promise<{ orden: string; notices: OrderNotices; answer: Answer }> {
    for (let number = FIRST_ORDER; ; number++) {
      const orden = String(number);
      if (await this.sandbox.erp.order(orden)) continue;
      const notices = noticesOf(orden, store);
      const answer = await this.send(notices.created);
      const isKnown = answer.resultado === 'repetido' || answer.resultado === 'conflicto';
      if (!isKnown) return { orden, notices, answer };
    }
  }

  private async receipts(orden: string): Promise<Record<Destination, Receipt[]>> {
    const { api, erp, partner } = this.sandbox;
    const isOurs = ({ pedido }: { pedido: string }): boolean => pedido === orden;
    const withGuia = (word: string, guia: unknown): string =>
      typeof guia === 'string' ? `${word} ${guia}` : word;
    return {
      API: api
        .effects()
        .filter(isOurs)
        .map(({ method, path, tipo, body }) => {
          const what = withGuia(tipo, body.guia);
          return { what, line: `${`${method} ${path}`.padEnd(28)}${what}` };
        }),
      ERP: (await erp.effects()).filter(isOurs).map(({ estatus, guia }) => {
        const what = withGuia(estatus, guia);
        return { what, line: `${`pedido ${orden}`.padEnd(28)}${what}` };
      }),
      Partner: partner.effects().flatMap(({ name }) => {
        const [set = '', itsOrder] = name.split('-');
        return itsOrder === orden ? { what: set, line: `entrada/${name}` } : [];
      }),
    };
  }

  private send(notice: Notice): Promise<Answer> {
    return this.sender.send(notice, this.signal);
  }

  private report(event: string, answer: Answer, expected: string): void {
    const reason = answer.resultado === undefined ? ` ${answer.text}` : '';
    this.mark(`${event.padEnd(46)}${showAnswer(answer)}${reason}`, showAnswer(answer), expected);
  }

  private mark(line: string, saw: string, expected: string): void {
    const label = this.say('expected', 'se esperaba');
    console.log(saw === expected ? `  ✓ ${line}` : `  ✗ ${line}\n    ${label}: ${expected}`);
    this.wentWell &&= saw === expected;
  }

  private say(english: string, spanish: string): string {
    return words(english, spanish)[this.language];
  }
}

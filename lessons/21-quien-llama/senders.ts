import { createHmac } from 'node:crypto';
import { standardWebhooksHeaders, type Answer } from '../../src/practice/sender.js';
import type { Draw } from '../runner/draw.js';
import type { LessonSystem } from '../runner/lesson-system.js';
import { drawnOrder, storyOrder, type Order } from '../runner/orders.js';

export interface Request {
  door: string;
  headers: Record<string, string>;
  body: string;
}

function webhookSecret(draw: Draw, label: string): string {
  return `whsec_${Buffer.from(draw.letters(label, 24)).toString('base64')}`;
}

/** They are drawn for each run, so a route cannot have them written in. */
export function secretsOf(draw: Draw): Record<'WEBHOOK_SECRET' | 'BODEGA_SECRET', string> {
  return { WEBHOOK_SECRET: webhookSecret(draw, 'carrier'), BODEGA_SECRET: draw.letters('warehouse', 32) };
}

/**
 * The carrier and the warehouse. A check names orders and returns as the story does, and the senders that are
 * `isDrawn` put a drawn value in the place of each.
 */
export class Senders {
  /** The order that the returns are of. */
  readonly orden: string;
  readonly forgersSecret: string;
  sent = 0;

  private readonly draw: Draw;
  private start: number | undefined;

  constructor(
    private readonly system: LessonSystem,
    readonly isDrawn: boolean,
  ) {
    this.draw = system.draw;
    this.orden = this.orderOf('4001').orden;
    this.forgersSecret = webhookSecret(this.draw, 'forger');
  }

  folioOf(devolucion: string): string {
    return this.isDrawn ? this.draw.letters(`folio ${devolucion}`, 8) : devolucion;
  }

  /** The story's number of seconds, or a drawn one that is also well past five minutes. */
  tooLong(seconds: number): number {
    return this.isDrawn ? this.draw.integer(`instead of ${seconds} s`, 20 * 60, 50 * 60) : seconds;
  }

  delivery(orden: string, secondsAgo = 0, secret = secretsOf(this.draw).WEBHOOK_SECRET): Request {
    const { door, text } = this.orderOf(orden).delivered;
    const at = new Date(this.timeAt(secondsAgo) * 1000);
    return { door, body: text, headers: standardWebhooksHeaders(secret, text, { at }) };
  }

  /** The same content in other bytes than were signed. */
  respacedDelivery(orden: string): Request {
    return { ...this.delivery(orden), body: this.orderOf(orden).resent.text };
  }

  goodsBack(devolucion: string, secondsAgo: number): Request {
    const folio = this.folioOf(devolucion);
    const importe = this.isDrawn ? this.draw.integer(`importe ${devolucion}`, 40, 3999) / 4 : 129.5;
    const body = JSON.stringify({
      orden: this.orden,
      devolucion: folio,
      importe,
      enviado: this.timeAt(secondsAgo),
    });
    const signature = createHmac('sha256', secretsOf(this.draw).BODEGA_SECRET).update(body).digest('base64');
    return { door: '/devoluciones', body, headers: { 'X-Firma': `sha256=${signature}`, 'X-Aviso': folio } };
  }

  async send(...requests: Request[]): Promise<Answer[]> {
    const answers: Answer[] = [];
    for (const { door, ...request } of requests)
      answers.push(await this.system.router.request(door, request));
    this.sent += requests.length;
    return answers;
  }

  private orderOf(orden: string): Order {
    return this.isDrawn ? drawnOrder(this.draw, `instead of ${orden}`) : storyOrder(orden);
  }

  /** Counted from the first request, so that the same arguments make the same bytes. */
  private timeAt(secondsAgo: number): number {
    this.start ??= Math.floor(Date.now() / 1000);
    return this.start - secondsAgo;
  }
}

/** The story's senders, and then the drawn ones. */
export const castsOf = (system: LessonSystem): Senders[] => [
  new Senders(system, false),
  new Senders(system, true),
];

import type { Order } from '../runner/orders.js';
import type { Call, StandInReply } from '../runner/stand-in.js';

const PAGE_SIZE = 3;

/** The carrier's list of every notice that it has tried to send, oldest first. */
export class CarrierList {
  url = '';
  /** How many events it has handed out. */
  served = 0;
  private readonly events: { folio: number; aviso: unknown }[] = [];

  add({ delivered }: Order): void {
    this.events.push({ folio: this.events.length + 1, aviso: JSON.parse(delivered.text) });
  }

  answer({ url }: Call): StandInReply {
    if (url.pathname !== '/eventos') return { status: 404 };
    const after = Number(url.searchParams.get('despues') ?? 0);
    if (Number.isNaN(after)) return { status: 400, body: { detail: '"despues" must be a folio.' } };
    const rest = this.events.filter(({ folio }) => folio > after);
    const eventos = rest.slice(0, PAGE_SIZE);
    this.served += eventos.length;
    const siguiente = rest.length > PAGE_SIZE ? `${this.url}/eventos?despues=${eventos.at(-1)?.folio}` : null;
    return { body: { eventos, siguiente } };
  }
}

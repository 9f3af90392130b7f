import { noticesOf } from '../../src/practice/notices.js';
import { seeded } from '../../test/chaos/random.js';
import type { Call } from './wire.js';

const SEED = 4001;
const NEW = 0.8;
const RESENDS = 0.19;
const MARK = '@orden@';

export const CHANNELS = ['api', 'erp', 'edi'];

const { created, shipped, delivered } = noticesOf(MARK);
/** An order's notices in sequence, each as a function of the order. */
export const MOMENTS = Object.entries({ creada: created, embarcada: shipped, entregada: delivered }).map(
  ([momento, { door, text }]) => {
    const pieces = JSON.stringify(JSON.parse(text)).split(MARK);
    return { momento, path: door, bodyOf: (orden: string): string => pieces.join(orden) };
  },
);

let runs = 0;

/** One run's messages: 80% new, 19% resends, 1% conflicts. Its counts are what the tables must then hold. */
export class Traffic {
  /** Begins the name of each of its orders. */
  readonly prefix = `r${++runs}-`;
  orders = 0;
  moments = 0;
  conflicts = 0;

  constructor(readonly channels = CHANNELS) {}

  get operations(): number {
    return this.moments * this.channels.length;
  }

  /** A sender goes back only to what it has had an answer for, so every call has one right reply. */
  sender(id: number): () => Call {
    const random = seeded(SEED, `sender ${id}`);
    let sent = 0;
    return () => {
      const draw = random();
      if (draw < NEW || sent === 0) return this.fresh(id, sent++);
      const earlier = Math.floor(random() * sent);
      if (draw < NEW + RESENDS) return this.call(id, earlier, 202, '"repetido"');
      return this.contradict(this.call(id, earlier, 409, '"conflicto"'));
    };
  }

  /** The same call with other content, which is a conflict once the first has been stored. */
  contradict(call: Call): Call {
    return { ...call, body: `${call.body.slice(0, -1)},"nota":${++this.conflicts}}` };
  }

  /** A sender's nth new message. Send them in order. */
  fresh(id: number, n: number): Call {
    this.moments++;
    if (n % MOMENTS.length === 0) this.orders++;
    return this.call(id, n, 202, `"recibida","canales":"${this.channels.join()}"`);
  }

  private call(id: number, n: number, status: number, result: string): Call {
    const orden = `${this.prefix}${id}-${Math.floor(n / MOMENTS.length)}`;
    const { momento, path, bodyOf } = MOMENTS[n % MOMENTS.length]!;
    const reply = `{"orden":"${orden}","momento":"${momento}","resultado":${result}}`;
    return { path, body: bodyOf(orden), status, reply };
  }
}

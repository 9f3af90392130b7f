import type { Log } from '../engine/ports.js';
import type { AttemptCounts } from './dispatch/attempt-counts.js';
import { keyOf } from './rules.js';

const MEANINGS = {
  conflicto: 'a message contradicts the stored one',
  rechazada: 'the destination refused it',
  conciliacion_pendiente: 'its attempts are spent',
  atrasada: 'it is still not delivered',
  sin_orden: 'its order has not come, so it has no channels',
  sin_acuse: 'the partner has not acknowledged it',
  acuse_suelto: 'an acknowledgement matches nothing that was sent',
  dispensada: 'it came after a person stopped waiting for it, and is not sent',
  circuito_abierto: 'the channel keeps failing, so attempts wait',
  circuito_cerrado: 'the channel answers again',
};

export interface LedgerEvent {
  tipo: keyof typeof MEANINGS;
  canal?: string;
  orden?: string;
  momento?: string;
  /** Of the operation, or of the conflict. */
  id?: string;
  motivo?: string | null;
  correlacion?: string | null;
}

export type Listener = (event: LedgerEvent & { llave?: string; cuando: string }) => void;

type Subject = Omit<LedgerEvent, 'tipo'>;
type Kind = LedgerEvent['tipo'] | 'reintento';

const LINES_PER_WINDOW = 3;
const WINDOW_MS = 60_000;
const MAX_REASON = 200;

function llaveOf({ orden, momento }: Subject): string | undefined {
  return orden === undefined || momento === undefined ? undefined : keyOf(orden, momento);
}

/** A WARN asks for a person. */
function levelOf(kind: Kind): 'info' | 'warn' {
  return kind === 'circuito_cerrado' || kind === 'reintento' ? 'info' : 'warn';
}

/** What a person should hear of. Routes get every event; the log gets a few of a kind and channel, then a count. */
export class LedgerEvents {
  readonly listeners = new Set<Listener>();
  /** This replica's events by kind, and its attempts by channel. */
  readonly counts = new Map(Object.keys(MEANINGS).map((tipo) => [tipo, 0]));
  readonly attempts = new Map<string, AttemptCounts>();
  private readonly windows = new Map<string, { count: number; close(): void }>();

  constructor(private readonly log: Log) {
    // These lines quote destinations, which quote customers.
    log.startMasking();
  }

  emit(event: LedgerEvent): void {
    const { tipo } = event;
    this.counts.set(tipo, (this.counts.get(tipo) ?? 0) + 1);
    // The route that met the conflict logs it, in its own words.
    if (tipo !== 'conflicto') this.write(tipo, event, MEANINGS[tipo]);
    const llave = llaveOf(event);
    for (const listener of this.listeners) listener({ ...event, llave, cuando: new Date().toISOString() });
  }

  /** Logs a failed attempt that will be followed by another. It needs nobody yet, so it is no event. */
  retrying(subject: Subject, attempt: number, waitMs: number): void {
    this.write('reintento', subject, `attempt ${attempt} failed, and the next is due in ${waitMs / 1000} s`);
  }

  /** Logs the counts that are still being gathered. */
  flush(): void {
    for (const window of this.windows.values()) window.close();
  }

  private write(kind: Kind, subject: Subject, meaning: string): void {
    const { canal, id, motivo, correlacion } = subject;
    if (++this.windowOf(kind, canal).count > LINES_PER_WINDOW) return;
    const llave = llaveOf(subject);
    const title = [kind.toUpperCase(), llave ?? canal].filter(Boolean).join(' ');
    const fields = {
      canal,
      id,
      motivo: motivo?.slice(0, MAX_REASON),
      llave,
      correlacion: correlacion ?? undefined,
    };
    this.log.write(levelOf(kind), `${title}: ${meaning}`, fields);
  }

  private windowOf(kind: Kind, canal: string | undefined): { count: number } {
    const key = `${kind} ${canal ?? ''}`;
    const open = this.windows.get(key);
    if (open) return open;
    const window = {
      count: 0,
      close: (): void => {
        clearTimeout(timer);
        this.windows.delete(key);
        const more = window.count - LINES_PER_WINDOW;
        if (more > 0)
          this.log.write(levelOf(kind), `${kind.toUpperCase()} ${more} more in the last minute`, { canal });
      },
    };
    const timer = setTimeout(window.close, WINDOW_MS).unref();
    this.windows.set(key, window);
    return window;
  }
}

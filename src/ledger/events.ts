import type { Log } from '../engine/ports.js';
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

const LINES_PER_WINDOW = 3;
const WINDOW_MS = 60_000;

/** What a person should hear of. Routes get every event; the log gets a few of a kind and channel, then a count. */
export class LedgerEvents {
  readonly listeners = new Set<Listener>();
  private readonly windows = new Map<string, { count: number; close(): void }>();

  constructor(private readonly log: Log) {}

  emit(event: LedgerEvent): void {
    const { tipo, orden, momento, ...fields } = event;
    const llave = orden === undefined || momento === undefined ? undefined : keyOf(orden, momento);
    // The route that met the conflict logs it, in its own words.
    if (tipo !== 'conflicto' && ++this.windowOf(event).count <= LINES_PER_WINDOW) {
      const subject = [tipo.toUpperCase(), llave ?? event.canal].filter(Boolean).join(' ');
      const message = `${subject}: ${MEANINGS[tipo]}`;
      this.log.write(levelOf(tipo), message, { ...fields, motivo: fields.motivo?.slice(0, 200) });
    }
    for (const listener of this.listeners) listener({ ...event, llave, cuando: new Date().toISOString() });
  }

  /** Logs the counts that are still being gathered. */
  flush(): void {
    for (const window of this.windows.values()) window.close();
  }

  private windowOf({ tipo, canal }: LedgerEvent): { count: number } {
    const key = `${tipo} ${canal ?? ''}`;
    const open = this.windows.get(key);
    if (open) return open;
    const window = {
      count: 0,
      close: (): void => {
        clearTimeout(timer);
        this.windows.delete(key);
        const more = window.count - LINES_PER_WINDOW;
        if (more > 0)
          this.log.write(levelOf(tipo), `${tipo.toUpperCase()} ${more} more in the last minute`, { canal });
      },
    };
    const timer = setTimeout(window.close, WINDOW_MS).unref();
    this.windows.set(key, window);
    return window;
  }
}

function levelOf(tipo: LedgerEvent['tipo']): 'info' | 'warn' {
  return tipo === 'circuito_cerrado' ? 'info' : 'warn';
}

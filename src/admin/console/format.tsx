import type { ComponentChildren } from 'preact';
import { locale, say } from './language.js';

export const NOTHING = '–';
/** What the API puts in the place of a masked value. */
export const MASKED = '•••';

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

export function count(value: number): string {
  return value.toLocaleString(locale());
}

export function duration(ms: number | null | undefined): string {
  if (ms === null || ms === undefined) return NOTHING;
  const [unit, size] = UNITS.find(([, least]) => ms >= least) ?? ['millisecond', 1];
  const amount = Math.max(0, ms / size);
  const maximumFractionDigits = amount < 10 ? 1 : 0;
  return amount.toLocaleString(locale(), { style: 'unit', unit, maximumFractionDigits });
}

export function clock(iso: string): string {
  return new Date(iso).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'medium' });
}

/** How long ago or from now, with the exact time on hover. */
export function Ago({ time: iso }: { time: string | null | undefined }): ComponentChildren {
  if (!iso) return NOTHING;
  const ms = Date.parse(iso) - Date.now();
  const [unit, size] = UNITS.find(([, least]) => Math.abs(ms) >= least) ?? ['second', 1000];
  // "Tomorrow" and "yesterday" name days of the calendar, which a count of 24-hour periods does not give.
  const numeric = unit === 'day' ? 'always' : 'auto';
  const words = new Intl.RelativeTimeFormat(locale(), { style: 'short', numeric });
  return (
    <time dateTime={iso} title={clock(iso)}>
      {words.format(Math.round(ms / size), unit)}
    </time>
  );
}

export type Tone = 'good' | 'busy' | 'warn' | 'bad' | 'plain';

/** The ledger's, the doors', the partners' and the workflows' own words. */
const TERMS = new Map<string, [tone: Tone, english: string, spanish: string]>([
  ['estacionada', ['plain', 'Parked', 'Estacionada']],
  ['pendiente', ['busy', 'Pending', 'Pendiente']],
  ['enviando', ['busy', 'Sending', 'Enviando']],
  ['aceptada', ['good', 'Accepted', 'Aceptada']],
  ['confirmada', ['good', 'Confirmed', 'Confirmada']],
  ['rechazada', ['bad', 'Rejected', 'Rechazada']],
  ['conciliacion_pendiente', ['warn', 'Attempts spent', 'Intentos agotados']],
  ['omitida', ['plain', 'Skipped', 'Omitida']],
  ['no_se_sabe', ['warn', 'Unknown', 'No se sabe']],
  ['open', ['warn', 'Open', 'Abierto']],
  ['keep', ['plain', 'Kept', 'Conservado']],
  ['replace', ['good', 'Replaced', 'Reemplazado']],
  ['accepted', ['good', 'Accepted', 'Aceptado']],
  ['repeat', ['plain', 'Repeat', 'Repetido']],
  ['conflict', ['warn', 'Conflict', 'Conflicto']],
  ['bad signature', ['bad', 'Bad signature', 'Firma incorrecta']],
  ['stale', ['bad', 'Stale', 'Caducado']],
  ['refused', ['bad', 'Refused', 'Rechazado']],
  ['differs', ['warn', 'Differs', 'Difiere']],
  ['new', ['busy', 'New to the channel', 'Nueva para el canal']],
  ['same', ['good', 'The same', 'Igual']],
  ['unknown', ['warn', 'Cannot be compared', 'No se puede comparar']],
  ['fails', ['bad', 'Fails today', 'Hoy falla']],
  ['waiting', ['plain', 'Not sent yet', 'Aún no sale']],
  ['skipped', ['plain', 'Skipped', 'Omitida']],
  ['purged', ['plain', 'Removed by retention', 'Eliminada por retención']],
  ['running', ['busy', 'Running', 'En curso']],
  ['done', ['good', 'Examined', 'Revisado']],
  ['stopped', ['plain', 'Stopped', 'Detenido']],
  ['sin_ruta', ['warn', 'No route', 'Sin ruta']],
  ['entregado', ['good', 'Delivered', 'Entregado']],
  ['detenido', ['bad', 'Held', 'Detenido']],
  ['rechazado', ['bad', 'Rejected', 'Rechazado']],
  ['omitido', ['plain', 'Skipped', 'Omitido']],
  ['aceptado', ['good', 'Accepted', 'Aceptado']],
  ['acuses', ['plain', 'Acknowledgements', 'Acuses']],
  ['repetido', ['plain', 'Repeat', 'Repetido']],
  ['conflicto', ['warn', 'Conflict', 'Conflicto']],
  ['admitido', ['busy', 'Admitted', 'Admitido']],
  ['descartado', ['plain', 'Discarded', 'Descartado']],
  ['enviada', ['good', 'Sent', 'Enviada']],
  ['detenida', ['bad', 'Held', 'Detenida']],
  ['por_leer', ['busy', 'To be read', 'Por leer']],
  ['falla', ['bad', 'Not understood', 'No se entendió']],
  ['atencion', ['warn', 'Needs a person', 'Necesita a una persona']],
  ['por_entregar', ['busy', 'Not delivered', 'Sin entregar']],
  ['entregada', ['good', 'Delivered', 'Entregado']],
  ['sin_acuse', ['busy', 'Awaits its answer', 'Espera su acuse']],
  ['RUNNING', ['busy', 'Running', 'En curso']],
  ['SUCCEEDED', ['good', 'Succeeded', 'Completada']],
  ['FAILED', ['bad', 'Failed', 'Fallida']],
  ['TIMED_OUT', ['bad', 'Timed out', 'Vencida']],
  ['ABORTED', ['plain', 'Stopped', 'Detenida']],
]);

export function term(word: string): string {
  const [, english = word, spanish = word] = TERMS.get(word) ?? [];
  return say(english, spanish);
}

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }): ComponentChildren {
  return <span class={`badge ${tone}`}>{children}</span>;
}

/** The word that SQL and the API use shows on hover. */
export function TermBadge({ word }: { word: string }): ComponentChildren {
  return (
    <span class={`badge ${TERMS.get(word)?.[0] ?? 'plain'}`} title={word}>
      {term(word)}
    </span>
  );
}

/** When a row of a log was written. */
export function Recorded({ time }: { time: string }): ComponentChildren {
  return (
    <time class="recorded" dateTime={time}>
      {clock(time)}
    </time>
  );
}

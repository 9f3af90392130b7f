import { h, type Child } from './dom.js';
import { locale, say } from './language.js';

export const NOTHING = '–';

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
export function ago(iso: string | null | undefined): Child {
  if (!iso) return NOTHING;
  const ms = Date.parse(iso) - Date.now();
  const [unit, size] = UNITS.find(([, least]) => Math.abs(ms) >= least) ?? ['second', 1000];
  const words = new Intl.RelativeTimeFormat(locale(), { style: 'short', numeric: 'auto' });
  return h('time', { datetime: iso, title: clock(iso) }, words.format(Math.trunc(ms / size), unit));
}

export type Tone = 'good' | 'busy' | 'warn' | 'bad' | 'plain';

/** The ledger's, the doors' and the workflows' own words. */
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

export function badge(tone: Tone, text: string): Child {
  return h('span', { class: `badge ${tone}` }, text);
}

/** The word that SQL and the API use shows on hover. */
export function termBadge(word: string): Child {
  return h('span', { class: `badge ${TERMS.get(word)?.[0] ?? 'plain'}`, title: word }, term(word));
}

// The states that the operator sees, and which of them each decision applies to. The console and the CLI use them too.

export const SET_STATES = ['pendiente', 'sin_ruta', 'entregado', 'detenido', 'rechazado', 'omitido'] as const;
export const INTERCHANGE_STATES = [
  'aceptado',
  'acuses',
  'rechazado',
  'repetido',
  'conflicto',
  'admitido',
  'descartado',
] as const;
export const ANSWER_STATES = ['pendiente', 'enviada', 'detenida', 'omitida'] as const;
/** `entregada` is delivered with no answer to wait for, and `sin_acuse` is delivered and still waiting for one. */
export const SENT_STATES = ['por_entregar', 'entregada', 'sin_acuse', 'confirmada', 'rechazada'] as const;
/** A received file matches a state of its own, or that of any of its interchanges or sets. */
export const RECEIVED_STATES = [
  'atencion',
  'por_leer',
  'falla',
  ...SET_STATES,
  'acuses',
  'repetido',
  'conflicto',
  'admitido',
  'descartado',
] as const;

export type SetState = (typeof SET_STATES)[number];
export type InterchangeState = (typeof INTERCHANGE_STATES)[number];
export type AnswerState = (typeof ANSWER_STATES)[number];
export type SentState = (typeof SENT_STATES)[number];

export type Remedy = 'retry' | 'skip';
export type Ruling = 'admit' | 'discard' | 'dismiss';

export const SET_REMEDIES: Record<Remedy, readonly SetState[]> = {
  retry: ['detenido', 'sin_ruta', 'rechazado', 'omitido', 'entregado'],
  skip: ['detenido', 'sin_ruta', 'pendiente'],
};
export const ANSWER_REMEDIES: Record<Remedy, readonly AnswerState[]> = {
  retry: ['detenida'],
  skip: ['detenida', 'pendiente'],
};
export const RULINGS: Record<Ruling, readonly InterchangeState[]> = {
  admit: ['conflicto', 'rechazado', 'descartado'],
  discard: ['conflicto'],
  dismiss: ['rechazado'],
};

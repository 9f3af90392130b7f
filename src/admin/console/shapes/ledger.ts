import type { Attention, Page } from './common.js';

export interface Channel {
  canal: string;
  pausado: boolean;
  sin_ruta: boolean;
  sucesor: string | null;
  abierto_hasta: string | null;
  pendientes: number;
  estacionadas: number;
  detenidas: number;
  desde: string | null;
  latencia_ms: { p50: number; p95: number } | null;
}

export type Verdict = 'nuevo' | 'repetido' | 'conflicto';

export type Bucket = Record<Verdict, number> & { cuando: string };

export interface Overview {
  mensajes: Bucket[];
  atencion: Attention;
  canales: Channel[];
  otros: { ledger: string | null; entity: string }[];
}

export interface Search extends Page<{
  orden: string;
  coincide: string[];
  momento: string | null;
  recibido: string | null;
}> {
  indizando: boolean;
  omitidos?: string[];
}

export interface Send {
  kind: string;
  to: string;
  what: string;
  headers: Record<string, unknown> | null;
  body: unknown;
  cuts: ('statement' | 'size' | 'streamed' | 'mask')[];
  acknowledgements: { file: string; content: string }[];
}

export interface Attempt {
  operacion: number;
  n: number;
  revision: number;
  desenlace: string | null;
  enviado: unknown;
  envios: Send[] | null;
  envios_omitidos: number;
  lote: { llave: string; miembros: number } | null;
  respuesta: string | null;
  respuesta_cortada: boolean;
  inicio: string;
  fin: string | null;
}

export interface Operation {
  id: number;
  orden: string;
  momento: string;
  canal: string;
  estado: string;
  revision: number;
  intentos: number;
  motivo: string | null;
  desde: string;
  vence: string | null;
  espera: string[];
  faltan: string[];
  adelantada_por: string[];
}

export type OperationHistory = Operation & { historial: Attempt[] };

export interface Difference {
  campo: string;
  /** JSON text, or null where the field is absent. */
  guardado: string | null;
  nuevo: string | null;
  enmascarado: boolean;
}

export interface Conflict {
  id: number;
  llave: string;
  orden: string;
  momento: string;
  revision: number | null;
  revision_actual: number | null;
  cuerpo_guardado: unknown;
  cuerpo: unknown;
  campos: string[];
  diferencias: Difference[];
  correlacion: string | null;
  recibido: string;
  veces: number;
  decision: 'keep' | 'replace' | null;
  otros: Pick<Conflict, 'id' | 'decision'>[];
}

export interface Moment {
  momento: string;
  revision: number;
  cuerpo: unknown;
  correlacion: string | null;
  recibido: string;
}

export interface Decision {
  id: number;
  accion: string;
  objeto: string;
  entidad: string;
  orden: string | null;
  momento: string | null;
  canal: string | null;
  grupo: number | null;
  miembros?: { total: number; canales: string[]; momentos: string[] };
  quien: string;
  motivo: string | null;
  cuando: string;
}

export interface Order {
  orden: string;
  canales: string | null;
  dispensados: string[];
  esperados: string[];
  momentos: Moment[];
  anteriores: Moment[];
  operaciones: OperationHistory[];
  conflictos: Conflict[];
  decisiones: Decision[];
}

/** The part of an order that a revealed conflict has too. */
export type OrderRecords = Pick<Order, 'operaciones' | 'decisiones'>;

export interface BulkStep {
  done: number;
  refusals: { id: number; detail: string }[];
  outOfSequence: { id: number; after: string[] }[];
  group: number | null;
}

export interface Reception {
  id: number;
  evento: string | null;
  puerta: string;
  cuando: string;
  resultado: string;
  codigo: number | null;
  motivo: string | null;
  causa: string | null;
  detalle: string | null;
  correlacion: string | null;
  veces: number;
}

export interface Comparison {
  orden: string;
  momento: string;
  canal: string;
  verdict: string;
  note: string | null;
  nota: string | null;
  key: string | null;
  changes: { send: number; path: string; then?: unknown; now?: unknown }[];
  then: Send[] | null;
  now: Send[] | null;
}

export interface ReplayPreview {
  asOf: string;
  total: number | null;
  examined: number;
  counts: Record<string, number>;
  items: Comparison[];
  next: string | null;
}

export interface Replay {
  id: number;
  state: string;
  total: number;
  examined: number;
  counts: Record<string, number>;
  deliveries: Record<string, number>;
  quien: string;
  motivo: string;
  decision: number | null;
  inicio: string;
}

// What the console reads of the admin API's answers. Times are ISO text.
import type { Graph } from './graph-layout.js';

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export interface Channel {
  canal: string;
  pausado: boolean;
  abierto_hasta: string | null;
  pendientes: number;
  estacionadas: number;
  detenidas: number;
  desde: string | null;
  latencia_ms: { p50: number; p95: number } | null;
}

export type Verdict = 'nuevo' | 'repetido' | 'conflicto';
export type Bucket = Record<Verdict, number> & { cuando: string };
export type Attention = Record<
  'conflictos' | 'rechazadas' | 'conciliacion_pendiente' | 'atrasadas' | 'sin_orden' | 'sin_acuse',
  number
>;

export interface Overview {
  mensajes: Bucket[];
  atencion: Attention;
  canales: Channel[];
}

export interface Attempt {
  operacion: number;
  n: number;
  revision: number;
  desenlace: string | null;
  enviado: unknown;
  respuesta: string | null;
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
  cuerpo_guardado: unknown;
  cuerpo: unknown;
  campos: string[];
  diferencias: Difference[];
  correlacion: string | null;
  recibido: string;
  veces: number;
  decision: 'keep' | 'replace' | null;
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
  orden: string | null;
  quien: string;
  motivo: string | null;
  cuando: string;
}

export interface Order {
  orden: string;
  canales: string | null;
  dispensados: string[];
  momentos: Moment[];
  anteriores: Moment[];
  operaciones: OperationHistory[];
  conflictos: Conflict[];
  decisiones: Decision[];
}

export interface Reception {
  id: number;
  evento: string | null;
  puerta: string;
  cuando: string;
  resultado: string;
  codigo: number | null;
  motivo: string | null;
  veces: number;
}

export interface Route {
  id: string;
  from: string;
  running: boolean;
  nextRuns: string[];
  counts: { total: number; failed: number; inFlight: number; meanMs: number | null };
  polls?: { polls: number; emptyPolls: number; failedPolls: number; lastPoll?: string | null } | null;
  graph: Graph;
}

export type Status = 'RUNNING' | 'SUCCEEDED' | 'FAILED' | 'TIMED_OUT' | 'ABORTED';

export interface Workflow {
  name: string;
  signals: string[];
  counts: Record<Status, number>;
  graph: Graph;
}

export interface ExecutionSummary {
  id: number;
  workflow: string;
  name: string;
  version: string;
  status: Status;
  at: string[];
  error: string | null;
  started: string;
  ended: string | null;
}

export interface HistoryEntry {
  n: number;
  time: string;
  type: string;
  state?: string;
  details?: Record<string, unknown>;
}

export interface Execution extends ExecutionSummary {
  input: unknown;
  output: unknown;
  cause: string | null;
  wakes: string | null;
  history: HistoryEntry[];
  graph: Graph;
}

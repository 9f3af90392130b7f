import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { EmbeddedPostgres } from '../../storage/embedded/embedded-postgres.js';
import { projectPath } from '../project-path.js';
import { queryOnce } from '../query-once.js';

export interface ErpOptions {
  /** The URL of a PostgreSQL server to make the database on. Without it the ERP runs a cluster of its own. */
  server?: string;
  /** The database's name, made if it is missing; `erp` unless given. */
  database?: string;
  /** False lets its own cluster skip fsync. */
  durable?: boolean;
}

export type ErpSettings = Record<'ERP_DATABASE_URL', string>;

interface ErpEffect {
  /** ISO time. */
  at: string;
  pedido: string;
  momento: 'creada' | 'embarcada' | 'entregada';
  revision: number;
  /** The order's status and tracking number once the write was done. */
  estatus: string;
  guia: string | null;
  correlacion: string | null;
}

interface ErpOrder {
  pedido: string;
  estatus: string;
  guia: string | null;
  /** Numbers are text, to keep their digits. */
  partidas: Record<'renglon' | 'sku' | 'cantidad' | 'precio', string>[];
}

/** An ERP's database, with the schema of infra/erp.sql. Its own cluster is `sandbox/erp` in the data folder. */
export class PracticeErp {
  private cluster?: EmbeddedPostgres;
  private url?: string;

  constructor(
    private readonly dataFolder: string,
    private readonly options: ErpOptions = {},
  ) {}

  async start(): Promise<ErpSettings> {
    const { database = 'erp' } = this.options;
    const server = this.options.server ?? (await this.startCluster());
    const existing = await queryOnce(server, 'SELECT FROM pg_database WHERE datname = $1', [database]);
    if (existing.length === 0) await queryOnce(server, `CREATE DATABASE ${pg.escapeIdentifier(database)}`);

    this.url = Object.assign(new URL(server), { pathname: `/${database}` }).href;
    const installed = await this.query("SELECT FROM pg_tables WHERE tablename = 'efecto'");
    // Statements sent together are one transaction, so the schema is there whole or not at all.
    if (installed.length === 0) await this.query(readFileSync(projectPath('infra', 'erp.sql'), 'utf8'));
    return { ERP_DATABASE_URL: this.url };
  }

  async stop(): Promise<void> {
    await this.cluster?.stop();
  }

  query<Row extends object>(text: string, values?: unknown[]): Promise<Row[]> {
    if (this.url === undefined) throw new Error('Start the practice ERP before reading it.');
    return queryOnce<Row>(this.url, text, values);
  }

  /** Every write to an order, oldest first. */
  effects(): Promise<ErpEffect[]> {
    return this.query(
      'SELECT to_json(fecha) AS at, pedido, momento, revision, estatus, guia, correlacion FROM efecto ORDER BY id',
    );
  }

  async order(pedido: string): Promise<ErpOrder | undefined> {
    const [order] = await this.query<ErpOrder>(
      `SELECT pedido, estatus, guia, ARRAY(
         SELECT json_build_object('renglon', renglon::text, 'sku', sku, 'cantidad', cantidad::text, 'precio', precio::text)
         FROM partida WHERE partida.pedido = pedido.pedido ORDER BY renglon) AS partidas
       FROM pedido WHERE pedido = $1`,
      [pedido],
    );
    return order;
  }

  private startCluster(): Promise<string> {
    const parent = join(this.dataFolder, 'sandbox');
    mkdirSync(parent, { recursive: true });
    this.cluster = new EmbeddedPostgres(join(parent, 'erp'), { durable: this.options.durable });
    return this.cluster.start();
  }
}

import { SqlMigration } from './sql-migration.js';

export class TakenFiles1798156800008 extends SqlMigration {
  protected readonly sql = `
    -- The files that a consumer has finished and left where they were.
    CREATE TABLE archivo_tomado (
      sondeo text NOT NULL,                     -- the consumer, as in arrendamiento.nombre
      clave bytea NOT NULL,                     -- SHA-256 of the file's key in UTF-8
      tomado timestamptz NOT NULL DEFAULT now(),
      PRIMARY KEY (sondeo, clave)
    )`;
}

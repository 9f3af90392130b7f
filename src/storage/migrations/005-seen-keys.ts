import { SqlMigration } from './sql-migration.js';

export class SeenKeys1798156800005 extends SqlMigration {
  protected readonly sql = `
    -- The keys of idempotentConsumer. A row past "vence" counts as absent.
    CREATE TABLE clave_vista (
      ambito text NOT NULL,
      clave bytea NOT NULL,                     -- SHA-256 of the key in UTF-8
      titular uuid,                             -- who has it in progress; null once it is done
      vence timestamptz NOT NULL,
      PRIMARY KEY (ambito, clave)
    );
    CREATE INDEX clave_vista_vence ON clave_vista (vence)`;
}

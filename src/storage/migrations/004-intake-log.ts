import { SqlMigration } from './sql-migration.js';

export class IntakeLog1798156800004 extends SqlMigration {
  protected readonly sql = `
    -- What became of each request to a door. A row with no sender counts several alike.
    CREATE TABLE recepcion (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      evento text,
      puerta text NOT NULL,
      cuando timestamptz NOT NULL DEFAULT now(),
      resultado text NOT NULL
        CHECK (resultado IN ('accepted', 'repeat', 'conflict', 'bad signature', 'stale', 'refused')),
      codigo smallint,
      motivo text,
      remitente text,
      veces integer NOT NULL DEFAULT 1
    );
    CREATE INDEX recepcion_cuando ON recepcion (cuando);

    -- Phone numbers and addresses are few enough to try them all, so their hashes need a key.
    CREATE TABLE recepcion_clave (
      unica boolean PRIMARY KEY DEFAULT true CHECK (unica),
      clave bytea NOT NULL
    );
    INSERT INTO recepcion_clave (clave)
    VALUES (sha256(uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())))`;
}

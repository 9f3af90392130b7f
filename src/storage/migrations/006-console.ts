import { SqlMigration } from './sql-migration.js';

export class Console1798156800006 extends SqlMigration {
  protected readonly sql = `
    -- How many messages had each verdict. Repeats leave no other trace.
    CREATE TABLE conteo (
      minuto timestamptz PRIMARY KEY,
      nuevo integer NOT NULL,
      repetido integer NOT NULL,
      conflicto integer NOT NULL
    );

    -- A message that goes well enters none of these. With operacion_sin_aviso, the first holds all that waits.
    CREATE INDEX operacion_atrasada ON operacion (canal)
      WHERE estado IN ('estacionada', 'pendiente', 'enviando') AND avisada;
    CREATE INDEX operacion_omitida ON operacion (id) WHERE estado = 'omitida';
    CREATE INDEX orden_atrasada ON orden (creada) WHERE canales IS NULL AND avisada;
    CREATE INDEX edi_envio_atrasado ON edi_envio (operacion) WHERE acuse IS NULL AND avisado;
    CREATE INDEX recepcion_rara ON recepcion (resultado, id) WHERE resultado <> 'accepted'`;
}

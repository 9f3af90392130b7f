import { SqlMigration } from './sql-migration.js';

export class Retention1798156800003 extends SqlMigration {
  protected readonly sql = 'CREATE INDEX momento_con_cuerpo ON momento (recibido) WHERE cuerpo IS NOT NULL';
}

import { SqlMigration } from './sql-migration.js';

export class Edi1798156800002 extends SqlMigration {
  protected readonly sql = `SELECT`;
}

import { SqlMigration } from './sql-migration.js';

export class Console1798156800006 extends SqlMigration {
  protected readonly sql = 'SELECT';
}

import { SqlMigration } from './sql-migration.js';

export class IntakeLog1798156800004 extends SqlMigration {
  protected readonly sql = 'SELECT';
}

import { SqlMigration } from './sql-migration.js';

export class Sent1798156800007 extends SqlMigration {
  protected readonly sql = 'SELECT';
}

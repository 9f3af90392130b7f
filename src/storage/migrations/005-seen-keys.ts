import { SqlMigration } from './sql-migration.js';

export class SeenKeys1798156800005 extends SqlMigration {
  protected readonly sql = 'SELECT';
}

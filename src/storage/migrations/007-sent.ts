import { SqlMigration } from './sql-migration.js';

export class Sent1798156800007 extends SqlMigration {
  protected readonly sql = `
    -- What the attempt sent, one line a send. Null until it ends, and if it sent nothing.
    ALTER TABLE intento ADD COLUMN IF NOT EXISTS enviado text`;
}

// Describes the span of an `sql:` or `jdbc:` endpoint, under OpenTelemetry's semantic conventions for databases.
import { activeSpan } from '../../environment/spans.js';
import type { BoundStatement, DataSource } from './data-source.js';

const OPERATION = /^\s*(SELECT|INSERT|UPDATE|DELETE|MERGE|REPLACE|CALL)\b/i;

/** A statement's text may hold a message's data as literals, so only its first word is told. */
export function describeStatements({ dialect }: DataSource, statements: readonly BoundStatement[]): void {
  const span = activeSpan();
  if (!span) return;
  const system = dialect === 'postgres' ? 'postgresql' : 'mysql';
  const operation = OPERATION.exec(statements[0]?.pieces[0] ?? '')?.[1]?.toUpperCase();
  span.updateName(operation ?? system).setAttributes({
    'db.system.name': system,
    'db.operation.name': operation,
    'db.operation.batch.size': statements.length > 1 ? statements.length : undefined,
  });
}

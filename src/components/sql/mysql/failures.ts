import { messageOf, RouteError, type Blame } from '../../../engine/errors.js';
import { cannotConnect, DAO, RESOURCE_FAILURE, UNCATEGORIZED } from '../failures.js';

const CONNECTION_FAILURE = '08S01';
const INTEGRITY = `${DAO}.DataIntegrityViolationException`;

/** By the server's error number and SQLSTATE, as in `1062 23000`; the first that matches decides. */
const TRANSLATIONS: [RegExp, string, Blame?][] = [
  [/^(1062|1586) /, `${DAO}.DuplicateKeyException`, 'refused'],
  // An ambiguous column has the SQLSTATE of a broken constraint.
  [/^1052 | (21|42)/, 'org.springframework.jdbc.BadSqlGrammarException'],
  [/^(1265|1364|1366|3819) | 2[23]/, INTEGRITY, 'refused'],
  [/ 45/, UNCATEGORIZED, 'refused'],
  [/ 40/, `${DAO}.TransientDataAccessException`],
  [/^(1021|1114|1317|1927) | 08/, RESOURCE_FAILURE, 'unavailable'],
  // A lock that was not had in time, and a server that is read-only for now.
  [/^(1205|1290|1836) /, UNCATEGORIZED, 'unavailable'],
];

const DRIVER_CLASSES: Record<string, string> = {
  '08': 'SQLNonTransientConnectionException',
  '22': 'SQLDataException',
  '23': 'SQLIntegrityConstraintViolationException',
  '40': 'SQLTransactionRollbackException',
  '42': 'SQLSyntaxErrorException',
};

function codesOf(error: unknown): { errorCode: number; sqlState: string } {
  const { errno = 0, sqlState } = (error ?? {}) as { errno?: number; sqlState?: string };
  return sqlState ? { errorCode: errno, sqlState } : { errorCode: 0, sqlState: CONNECTION_FAILURE };
}

function driverException(error: unknown): RouteError {
  const { errorCode, sqlState } = codesOf(error);
  return new RouteError(
    `java.sql.${DRIVER_CLASSES[sqlState.slice(0, 2)] ?? 'SQLException'}`,
    messageOf(error),
    {
      fields: { SQLState: sqlState, sQLState: sqlState, sqlState, errorCode },
    },
  );
}

export function statementFailure(error: unknown): RouteError {
  if (error instanceof RouteError) return error;
  const cause = driverException(error);
  const { errorCode, sqlState } = codesOf(error);
  const [, javaClass = UNCATEGORIZED, blame] =
    TRANSLATIONS.find(([pattern]) => pattern.test(`${errorCode} ${sqlState}`)) ?? [];
  return new RouteError(javaClass, cause.message, { cause, blame });
}

/** After a deadlock the server has rolled back, and would commit each later statement by itself. */
export function endsTransaction(error: unknown): boolean {
  return codesOf(error).sqlState.startsWith('40');
}

export function connectionFailure(error: unknown, name: string): RouteError {
  return cannotConnect(driverException(error), name);
}

import { codeOf, messageOf, RouteError, type Blame } from '../../../engine/errors.js';
import { cannotConnect, DAO, RESOURCE_FAILURE, UNCATEGORIZED } from '../failures.js';

const CONNECTION_FAILURE = '08006';

/** By SQLSTATE; the first that matches decides. */
const TRANSLATIONS: [RegExp, string, Blame?][] = [
  [/^23505/, `${DAO}.DuplicateKeyException`, 'refused'],
  [/^2[23]/, `${DAO}.DataIntegrityViolationException`, 'refused'],
  [/^(27|44)/, `${DAO}.DataIntegrityViolationException`],
  [/^P0001/, UNCATEGORIZED, 'refused'],
  [/^(21|42)/, 'org.springframework.jdbc.BadSqlGrammarException'],
  [/^40/, `${DAO}.TransientDataAccessException`],
  [/^(08(?!P01)|53|57|58)/, RESOURCE_FAILURE, 'unavailable'],
  [/^54/, RESOURCE_FAILURE],
  // A standby that was the primary a moment ago, and a lock that was not had in time.
  [/^(25006|55P03)/, UNCATEGORIZED, 'unavailable'],
];

interface ServerError {
  severity?: string;
  detail?: string;
  hint?: string;
}

/** The SQLSTATE of an error that the server itself sent. */
export function stateOf(error: unknown): string | undefined {
  return (error as ServerError | undefined)?.severity === undefined ? undefined : String(codeOf(error));
}

function driverException(error: unknown): RouteError {
  const { severity, detail, hint } = (error ?? {}) as ServerError;
  const lines = [
    severity ? `${severity}: ${messageOf(error)}` : messageOf(error),
    ...(detail ? [`  Detail: ${detail}`] : []),
    ...(hint ? [`  Hint: ${hint}`] : []),
  ];
  const sqlState = stateOf(error) ?? CONNECTION_FAILURE;
  return new RouteError('org.postgresql.util.PSQLException', lines.join('\n'), {
    fields: { SQLState: sqlState, sQLState: sqlState, sqlState, errorCode: 0 },
  });
}

export function statementFailure(error: unknown): RouteError {
  const cause = driverException(error);
  const state = stateOf(error) ?? CONNECTION_FAILURE;
  const [, javaClass = UNCATEGORIZED, blame] = TRANSLATIONS.find(([pattern]) => pattern.test(state)) ?? [];
  return new RouteError(javaClass, cause.message, { cause, blame });
}

export function connectionFailure(error: unknown, name: string): RouteError {
  return cannotConnect(driverException(error), name);
}

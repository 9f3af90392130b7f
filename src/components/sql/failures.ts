import { messageOf, RouteError } from '../../engine/errors.js';

export const DAO = 'org.springframework.dao';
export const RESOURCE_FAILURE = `${DAO}.DataAccessResourceFailureException`;
export const UNCATEGORIZED = 'org.springframework.jdbc.UncategorizedSQLException';

export function cannotConnect(cause: RouteError, name: string): RouteError {
  const message = `Cannot connect to the database "${name}": ${cause.message}`;
  return new RouteError('org.springframework.jdbc.CannotGetJdbcConnectionException', message, {
    cause,
    blame: 'unavailable',
  });
}

export function abandoned(signal: AbortSignal): RouteError {
  const message = `The SQL was given up: ${messageOf(signal.reason)}`;
  return new RouteError(`${DAO}.TransientDataAccessException`, message, { blame: 'unavailable' });
}

/** Settles as `work` does, unless the signal comes first. */
export function unlessAborted<T>(
  work: Promise<T>,
  signal: AbortSignal | undefined,
  giveUp: () => void,
): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => {
      reject(abandoned(signal));
      giveUp();
    };
    signal.addEventListener('abort', abort, { once: true });
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

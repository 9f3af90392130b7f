import { statement } from '../../storage/sql.js';

/** Finds the latest reason, among an operation's attempts, that mentions a file's name. */
export const findLastFailure = statement<{ operation: string; name: string }, { reason: string }>(
  'find last failure',
  `
  SELECT respuesta AS reason FROM intento WHERE operacion = $operation AND strpos(respuesta, $name) > 0
  ORDER BY n DESC LIMIT 1`,
);

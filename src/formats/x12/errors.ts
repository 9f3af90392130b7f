import { RouteError } from '../../engine/errors.js';

const JAVA_CLASS = 'java.lang.IllegalArgumentException';

export function unreadable(reason: string): RouteError {
  return new RouteError(JAVA_CLASS, `Cannot read the X12: ${reason}`, { blame: 'malformed' });
}

export function unwritable(reason: string): RouteError {
  return new RouteError(JAVA_CLASS, `Cannot write the X12: ${reason}`, { blame: 'invalid' });
}

/** Someone else's text, short and escaped, for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

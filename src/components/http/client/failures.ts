import { codeOf, messageOf, RouteError, type Blame } from '../../../engine/errors.js';
import { caseBlind, toText } from '../../../engine/values.js';
import { withoutCredentials } from './authorization.js';
import type { Call, Response } from './client.js';
import { showTarget, type Target } from './target.js';

/** The 4xx statuses that the same request may get past later. */
const MAY_HEAL = new Set([401, 403, 408, 409, 425, 429]);
const BUSY_OR_AWAY = new Set([429, 502, 503, 504]);
// Date.parse alone would find a date in "-3" and "1.5".
const HTTP_DATE = /^[a-z]{3,9},? .*\d\d:\d\d:\d\d (GMT|\d{4})$/i;
const YEAR_MS = 365 * 86_400_000;
const UNPRINTABLE = /[^\P{Cc}\t\r\n]/gu;

/** The wait that a reply's Retry-After asks for, in seconds or as a date. */
export function retryAfterOf({ headers }: Response): number | undefined {
  const value = toText(headers.get('retry-after')).trim();
  if (/^\d+$/.test(value)) return Math.min(Number(value) * 1000, YEAR_MS);
  const date = HTTP_DATE.test(value) ? Date.parse(value.replace(/(?<!GMT)$/i, ' GMT')) : NaN;
  return Number.isNaN(date) ? undefined : Math.min(Math.max(date - Date.now(), 0), YEAR_MS);
}

function blameFor(status: number): Blame | undefined {
  if (BUSY_OR_AWAY.has(status)) return 'unavailable';
  return status >= 400 && status < 500 && !MAY_HEAL.has(status) ? 'refused' : undefined;
}

/** For a reply whose status is not OK. */
export function statusFailure({ target, headers: sent }: Call, response: Response): RouteError {
  const { status, statusText, headers, body, isCutShort } = response;
  const shown = (value: unknown): string =>
    withoutCredentials(toText(value), toText(sent['authorization'])).replace(
      UNPRINTABLE,
      (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
  const uri = showTarget(target);
  const location = status >= 300 && status < 400 ? headers.get('location') : null;
  const redirect = location === null ? '' : `, redirectLocation: ${shown(location).replace(/\?.*/s, '')}`;
  const responseHeaders = [...headers]
    .filter(([name]) => name.toLowerCase() !== 'set-cookie')
    .map(([name, value]) => [name, shown(value)] as const);
  const retryAfterMs = retryAfterOf(response);
  const blame = blameFor(status);
  return new RouteError(
    'org.apache.camel.http.base.HttpOperationFailedException',
    `HTTP operation failed invoking ${uri} with statusCode: ${status}${redirect}`,
    {
      blame: blame ?? (status >= 500 && retryAfterMs !== undefined ? 'unavailable' : undefined),
      retryAfterMs,
      fields: {
        uri,
        statusCode: status,
        statusText,
        httpResponseCode: status,
        httpResponseStatus: statusText,
        redirectLocation: location,
        responseHeaders: caseBlind(Object.fromEntries(responseHeaders)),
        responseBody: shown(body) + (isCutShort ? '… (cut short)' : ''),
      },
    },
  );
}

const JAVA_CLASSES: [code: RegExp, javaClass: string][] = [
  [/^(ECONNREFUSED|E(HOST|NET)UNREACH)$/, 'org.apache.hc.client5.http.HttpHostConnectException'],
  [/^(ENOTFOUND|EAI_)/, 'java.net.UnknownHostException'],
  [/TIMEOUT|TIMEDOUT/, 'java.net.SocketTimeoutException'],
  [/^UND_ERR_SOCKET$/, 'org.apache.hc.core5.http.NoHttpResponseException'],
  [/^(ECONNRESET|EPIPE)$/, 'java.net.SocketException'],
  [/CERT|SSL|TLS|SIGNATURE/, 'javax.net.ssl.SSLException'],
];

/** For a call that got no whole reply. */
export function callFailure(javaClass: string, target: Target, reason: string, cause?: unknown): RouteError {
  const uri = showTarget(target);
  return new RouteError(javaClass, `The call to ${uri} failed: ${reason}`, {
    cause,
    blame: 'unavailable',
    fields: { uri },
  });
}

export function networkFailure(target: Target, error: Error): RouteError {
  const code = toText(codeOf(error));
  const javaClass = JAVA_CLASSES.find(([pattern]) => pattern.test(code))?.[1] ?? 'java.io.IOException';
  return callFailure(javaClass, target, messageOf(error), error);
}

export function abortFailure(target: Target, { reason }: { reason: unknown }): RouteError {
  return callFailure('java.io.InterruptedIOException', target, messageOf(reason), reason);
}

export function oversizeFailure({ target, limits }: Call, { status }: Response): RouteError {
  return new RouteError(
    'java.io.IOException',
    `The reply from ${showTarget(target)} cannot be read within ${limits.bytesFor(status)} bytes. Raise maxResponseSize`,
    { fields: { uri: showTarget(target), statusCode: status } },
  );
}

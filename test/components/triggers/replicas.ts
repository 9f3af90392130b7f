import { Pollers } from '../../../src/components/triggers/pollers.js';
import { startRoutes } from '../../support/routes.js';

export const LOG_BODY = [{ log: 'got ${body}' }];

export function routeFile(uri: string, parameters: object, steps: object[] = LOG_BODY, ...more: object[]) {
  return JSON.stringify([{ route: { id: 'source', from: { uri, parameters, steps } } }, ...more]);
}

export function failWhen(simple: string, step: object = { throwException: FAILURE }) {
  return { choice: { when: [{ simple, steps: [step] }] } };
}
const FAILURE = { exceptionType: 'java.lang.IllegalStateException', message: 'no good' };

export async function startReplica(file: string, environment: Record<string, string> = {}) {
  const replica = await startRoutes(file, { environment });
  return {
    ...replica,
    /** What the routes logged after the word. */
    got: (word = 'got') =>
      replica.logs.flatMap((line) => new RegExp(`INFO ${word} (.*?)(?: \\w+=\\S+)*$`).exec(line)?.[1] ?? []),
    counts: () => replica.app.get(Pollers).counts().get('source')!,
    logged: (text: string) => replica.logs.filter((line) => line.includes(text)),
  };
}

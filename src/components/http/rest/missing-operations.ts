// Decides what becomes of the operations of an OpenAPI file that no `direct:` route implements.
import { z } from 'zod';
import type { BuildContext } from '../../../engine/definitions.js';
import { oneOf, text } from '../../../environment/options.js';
import { coded, errorOf, type Coded } from '../../../message/coded.js';
import type { Processor } from '../../../message/exchange.js';
import { words } from '../../../message/words.js';
import { DirectRoutes } from '../../core/direct.js';
import { findMockFiles, mockOf, onlyReads, USUAL_MOCK_FILES } from './mock-operations.js';
import type { Operation } from './specification.js';

export const missingOperationShape = {
  missingOperation: oneOf('fail', 'ignore', 'mock')
    .optional()
    .describe(
      'What to do about an operation that has no route: `fail` stops the load, `ignore` answers without doing anything, and `mock` answers with a mock. If unset, the router warns and mocks the read-only operations, or all of them if there are mock files.',
    ),
  mockIncludePattern: text()
    .optional()
    .describe(
      "A pattern for the files with mock replies, each named after a request's path. Default: `camel-mock/**`.",
    ),
};
const schema = z.object(missingOperationShape);
type MissingOperationOptions = z.output<typeof schema>;

/** Camel's examples give these options as properties of the component that serves the file. */
function withProperties(given: MissingOperationOptions, context: BuildContext): MissingOperationOptions {
  const property = (...spellings: string[]): string | undefined =>
    spellings.map((name) => context.property(`camel.component.rest-openapi.${name}`)).find(Boolean);
  const written = {
    missingOperation: given.missingOperation ?? property('missingOperation', 'missing-operation'),
    mockIncludePattern: given.mockIncludePattern ?? property('mockIncludePattern', 'mock-include-pattern'),
  };
  const subject = words('camel.component.rest-openapi.*', 'camel.component.rest-openapi.*');
  return context.read(schema, written, subject);
}

function warningAbout(missing: Operation[], mode: string | undefined, mocksAll: boolean): Coded {
  const names = missing.map(({ id }) => `direct:${id}`).join(', ');
  const mocked = mocksAll
    ? words('Those operations are mocked.', 'Esas operaciones se simulan.')
    : words(
        'Those that only read are mocked, and the others fail.',
        'Las que solo leen se simulan, y las demás fallan.',
      );
  const fate = {
    fail: words(
      'Write those routes, or set "missingOperation" to mock.',
      'Escribe esas rutas, o pon "missingOperation" en mock.',
    ),
    ignore: words('Those operations answer, and do nothing.', 'Esas operaciones responden, y no hacen nada.'),
  }[mode ?? ''];
  const remedy = words(
    'Say what is meant with "missingOperation".',
    'Indica lo que quieres con "missingOperation".',
  );
  return coded(
    'unknown-route',
    `The OpenAPI file has operations with no route: ${names}.`,
    `El archivo OpenAPI tiene operaciones sin ruta: ${names}.`,
    ...(fate ? [fate] : [mocked, remedy]),
  );
}

/** Gives, for each operation, the contract's `standIn`. */
export async function standInsFor(
  operations: Operation[],
  given: MissingOperationOptions,
  context: BuildContext,
): Promise<(operation: Operation) => () => Processor | undefined> {
  const { missingOperation: mode, mockIncludePattern = USUAL_MOCK_FILES } = withProperties(given, context);
  const files = await findMockFiles(mockIncludePattern, context);
  // `camel run` mocks them all. A mocked write tells its sender that the message arrived, so that takes a sign of intent.
  const mocksAll = mode === 'mock' || files.length > 0;
  const { byName, optional } = context.shared(DirectRoutes);
  for (const { id } of operations) optional.add(id);
  context.afterLoad(() => {
    const missing = operations.filter(({ id }) => !byName.has(id));
    if (missing.length === 0 || mode === 'mock') return undefined;
    const warning = warningAbout(missing, mode, mocksAll);
    if (mode === 'fail') throw errorOf(warning);
    return warning;
  });

  return (operation) => {
    const mock = mocksAll || onlyReads(operation) ? mockOf(operation, files) : undefined;
    const standIn = mode === 'ignore' ? (): void => undefined : mock;
    return () => (byName.has(operation.id) ? undefined : standIn);
  };
}

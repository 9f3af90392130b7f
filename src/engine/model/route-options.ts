// The options of the entries that the engine reads itself: a route and its `from`.
import { z } from 'zod';
import { flag, integer, mapping, noEffectSince, text } from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import { words } from '../../message/words.js';
import { errorHandlerOptions } from './error-options.js';
import { annotationShape, cannotBeDisabled, endpointShape, steps } from './step-options.js';

export const fromOptions = z.strictObject({
  ...annotationShape,
  disabled: cannotBeDisabled(words('put it on the route', 'ponlo en la ruta')),
  ...endpointShape,
  variableReceive: text().optional().describe('A variable that takes the body, which is left null.'),
  steps: steps(),
});
export type FromOptions = Omit<z.output<typeof fromOptions>, 'steps'>;

export const streamCache = flag()
  .optional()
  .describe(noEffectSince('a body can always be read again.', 'un cuerpo siempre se puede volver a leer.'))
  .meta({ alreadySo: 'true' });

export const groupOption = text()
  .optional()
  .describe(
    noEffectSince(
      'routes are not shown or managed by group.',
      'las rutas no se muestran ni se administran por grupo.',
    ),
  );

export const routeOptions = z.strictObject({
  ...annotationShape,
  from: mapping().meta({ role: 'from' }),
  steps: steps(),
  autoStartup: flag().default(true),
  startupOrder: integer()
    .optional()
    .describe('Routes start from the lowest. One that has none counts as 1000.'),
  precondition: text().optional().describe('A Simple condition, asked once at load, for the route to exist.'),
  errorHandler: errorHandlerOptions.optional().describe("The route's own error handler."),
  errorHandlerRef: text().optional().describe('An error handler that is a bean.'),
  routeConfigurationId: text()
    .optional()
    .describe(
      'The ids of the `routeConfiguration` entries that apply to this route, separated by commas. An id may end in `*`.',
    ),
  group: groupOption,
  streamCache,
  streamCaching: streamCache,
  messageHistory: flag()
    .optional()
    .describe(
      noEffectSince(
        'a failure is logged with the place of its step.',
        'un fallo se registra con el lugar de su paso.',
      ),
    ),
  trace: flag()
    .optional()
    .describe(
      noEffectSince(
        "`arriero trace` records a route's messages, and so does `--dev`.",
        '`arriero trace` registra los mensajes de una ruta, y `--dev` también.',
      ),
    )
    .meta({ alreadySo: 'false' }),
  nodePrefixId: text()
    .optional()
    .describe(
      noEffectSince(
        "a step's id need only be unique in its route.",
        'el id de un paso solo tiene que ser único en su ruta.',
      ),
    ),
  shutdownRoute: text()
    .optional()
    .describe(
      noEffectSince(
        'the routes that others call always stop last.',
        'las rutas a las que otras llaman siempre se detienen al final.',
      ),
    ),
  shutdownRunningTask: text()
    .optional()
    .describe(
      noEffectSince(
        'a stop waits for the messages in flight.',
        'al detenerse se espera a los mensajes en curso.',
      ),
    ),
  logMask: flag()
    .refine(
      (masks) => !masks,
      phrase(
        'is not supported: leave secrets out of the "log" steps',
        'no se admite: deja los secretos fuera de los pasos "log"',
      ),
    )
    .optional(),
});
/** The route's node has its `from` and its steps, wherever they were written. */
export type RouteOptions = Omit<z.output<typeof routeOptions>, 'from' | 'steps'>;

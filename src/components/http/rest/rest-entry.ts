import { z } from 'zod';
import { defineEntry, type BuildContext } from '../../../engine/definitions.js';
import { streamCache } from '../../../engine/model/route-options.js';
import { annotationShape, cannotBeDisabled } from '../../../engine/model/step-options.js';
import { flag, mapping, noEffectSince, text } from '../../../environment/options.js';
import { phrase } from '../../../environment/schema-words.js';
import { words } from '../../../message/words.js';
import { tidyPath } from '../paths.js';
import { ApiDocument, serveDocument } from './api-document.js';
import { behaviourShape, restSettings } from './configuration.js';
import { Contracts, responseMessage, type Contract } from './contracts.js';
import { missingOperationShape, standInsFor } from './missing-operations.js';
import { readSpecification, VERBS, type Verb } from './specification.js';
import { parameter } from './validation.js';

const documentation = z
  .unknown()
  .optional()
  .describe(
    noEffectSince(
      'it only documents the API, and the OpenAPI document leaves it out.',
      'solo documenta la API, y el documento OpenAPI lo omite.',
    ),
  );

const sharedShape = {
  ...annotationShape,
  ...behaviourShape,
  path: text()
    .default('')
    .describe('The path. On a `rest`, it is the prefix of the paths of all its operations.'),
  consumes: text().optional().describe('The media types of the request. Another gets 415.'),
  produces: text().optional().describe('The media types of the reply.'),
  apiDocs: flag().optional().describe('When off, it is left out of the OpenAPI document.'),
};

const verb = z.strictObject({
  ...sharedShape,
  to: z.union(
    [text(), mapping()],
    phrase('must be an endpoint, such as direct:name', 'debe ser un endpoint, como direct:nombre'),
  ),
  routeId: text().optional(),
  param: z.array(parameter).default([]),
  deprecated: flag().optional().describe('Says so in the OpenAPI document.'),
  streamCache,
  streamCaching: streamCache,
  type: documentation,
  outType: documentation,
  responseMessage: z
    .array(responseMessage)
    .default([])
    .describe('Replies, with `code`, `message`, `contentType` and `header`.'),
  security: documentation,
});
const verbs = z
  .array(verb)
  .default([])
  .describe(
    'The operations for this HTTP method. Each has a `to` endpoint, and may have its own `path`, `param` and any of the options above.',
  );

const openApi = z.strictObject({
  ...annotationShape,
  disabled: cannotBeDisabled(words('put it on the `rest`', 'ponlo en el `rest`')),
  specification: text(),
  ...missingOperationShape,
  routeId: text()
    .optional()
    .describe(
      noEffectSince(
        'each operation is a route, named by its method and path.',
        'cada operación es una ruta, que se llama como su método y su dirección.',
      ),
    ),
});

const restOptions = z.strictObject({
  ...sharedShape,
  ...(Object.fromEntries(VERBS.map((method) => [method, verbs])) as Record<Verb, typeof verbs>),
  openApi: openApi
    .optional()
    .describe(
      'Serves the operations of the OpenAPI file named in its `specification`. Each goes to the route `direct:OPERATION_ID`.',
    ),
  tag: text().optional().describe('The tag of these operations in the OpenAPI document. Default: `path`.'),
  securityDefinitions: documentation,
  securityRequirements: documentation,
});
type Rest = z.output<typeof restOptions>;
type VerbOptions = z.output<typeof verb>;

function addVerb(
  rest: Rest,
  method: Verb,
  own: VerbOptions,
  contract: Contract,
  context: BuildContext,
): void {
  const inherited = (['consumes', 'produces', ...Object.keys(behaviourShape)] as (keyof typeof sharedShape)[])
    .map((name) => [name, own[name] ?? rest[name]] as const)
    .filter(([, value]) => value !== undefined);
  const parameters = {
    ...Object.fromEntries(inherited),
    method,
    path: rest.path,
    uriTemplate: own.path,
    param: own.param,
  };
  const id = own.routeId ?? `${method.toUpperCase()} ${`/${rest.path}/${own.path}`.replace(/\/+/g, '/')}`;
  context.shared(Contracts).byRouteId.set(id, contract);
  context.addRoute({ id, from: { uri: 'rest', parameters, steps: [{ to: own.to }] } });
}

function describeVerb(rest: Rest, method: Verb, own: VerbOptions, context: BuildContext): void {
  if (!(own.apiDocs ?? rest.apiDocs ?? true)) return;
  context.shared(ApiDocument).verbs.push({
    ...own,
    method,
    path: tidyPath(`${rest.path}/${own.path}`),
    tag: rest.tag ?? rest.path,
    tagDescription: rest.description,
    consumes: own.consumes ?? rest.consumes,
    produces: own.produces ?? rest.produces,
  });
}

/** Each operation of an OpenAPI file goes to the `direct:` route named by its id. */
async function addOperations(
  rest: Rest,
  given: z.output<typeof openApi>,
  context: BuildContext,
): Promise<void> {
  const specification = await readSpecification(given.specification, context);
  const { operations, basePath } = specification;
  if (rest.apiDocs ?? true) context.shared(ApiDocument).specification ??= specification;
  const standInOf = await standInsFor(operations, given, context);
  const base = restSettings(context).contextPath === '' ? basePath : '';
  for (const operation of operations) {
    const { id, method, path, parameters, consumes = rest.consumes, produces = rest.produces } = operation;
    const own = verb.parse({
      path: (base + path).replace(/\/+/g, '/'),
      to: `direct:${id}`,
      param: parameters,
    });
    addVerb(
      rest,
      method,
      own,
      { mediaTypes: { consumes, produces }, standIn: standInOf(operation) },
      context,
    );
  }
}

export const restEntry = defineEntry({
  name: 'rest',
  description: 'HTTP methods and paths, each sent to an endpoint.',
  phase: 'routes',
  options: restOptions,
  async create(rest, context) {
    if (rest.disabled) return;
    for (const method of VERBS) {
      for (const own of rest[method].filter(({ disabled }) => !disabled)) {
        addVerb(rest, method, own, { responses: own.responseMessage }, context);
        describeVerb(rest, method, own, context);
      }
    }
    if (rest.openApi) await addOperations(rest, rest.openApi, context);
    serveDocument(context);
  },
});

import { z } from 'zod';
import { defineEntry, type BuildContext } from '../../../engine/definitions.js';
import { parseYaml } from '../../../engine/loading/source.js';
import { annotationShape, flag, mapping, oneOf, text } from '../../../engine/options.js';
import type { ValueMap } from '../../../engine/values.js';
import { parameter } from './binding.js';
import { behaviourShape } from './configuration.js';

const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head'] as const;

const documentation = z.unknown().optional().describe('No effect: it only documents the API.');

const sharedShape = {
  ...annotationShape,
  ...behaviourShape,
  path: text().default('').describe('The path, or its start.'),
  consumes: text().optional().describe('The media types of the request. Another gets 415.'),
  produces: text().optional().describe('The media types of the reply.'),
  apiDocs: documentation,
};

const verb = z.strictObject({
  ...sharedShape,
  to: z.union([text(), mapping()], 'must be an endpoint, such as direct:name'),
  routeId: text().optional(),
  param: z.array(parameter).default([]),
  deprecated: flag().optional(),
  type: documentation,
  outType: documentation,
  responseMessage: documentation,
  security: documentation,
});
const verbs = z
  .array(verb)
  .default([])
  .describe('Each with a `to`, and any `path`, `param` and the options above.');

const openApi = z.strictObject({
  ...annotationShape,
  specification: text(),
  missingOperation: oneOf('fail', 'ignore').optional(),
  routeId: text().optional(),
});

const specification = z.looseObject({
  servers: z.array(z.looseObject({ url: text() })).default([]),
  paths: z.record(text(), z.looseObject({})),
});
const operation = z.looseObject({ operationId: text() });

/** Each operation of an OpenAPI file goes to the `direct:` route named by its id. */
async function verbsOf(reference: string, context: BuildContext): Promise<[string, ValueMap][]> {
  const tree = parseYaml(await context.resource(reference), context.resourcePath(reference));
  const { servers, paths } = context.read(specification, tree, 'the OpenAPI file');
  const base = servers[0]?.url.replace(/^[^/]*\/\/[^/]*/, '') ?? '';
  return Object.entries(paths).flatMap(([path, item]) =>
    VERBS.filter((method) => method in item).map((method): [string, ValueMap] => {
      const { operationId } = context.read(operation, item[method], 'an OpenAPI operation');
      return [method, { path: base + path, to: `direct:${operationId}` }];
    }),
  );
}

export const restEntry = defineEntry({
  name: 'rest',
  description: 'HTTP methods and paths, each sent to an endpoint.',
  phase: 'routes',
  options: z.strictObject({
    ...sharedShape,
    ...(Object.fromEntries(VERBS.map((method) => [method, verbs])) as Record<
      (typeof VERBS)[number],
      typeof verbs
    >),
    openApi: openApi
      .optional()
      .describe('With `specification`, serves that file: each operation goes to `direct:ITS-ID`.'),
    tag: documentation,
    securityDefinitions: documentation,
    securityRequirements: documentation,
  }),
  async create(rest, context) {
    if (rest.disabled) return;
    const specified = rest.openApi ? await verbsOf(rest.openApi.specification, context) : [];
    const all = [
      ...VERBS.flatMap((method) => rest[method].map((each) => [method, each] as const)),
      ...specified.map(([method, each]) => [method, verb.parse(each)] as const),
    ];
    for (const [method, each] of all.filter(([, { disabled }]) => !disabled)) {
      const inherited = (
        ['consumes', 'produces', ...Object.keys(behaviourShape)] as (keyof typeof sharedShape)[]
      )
        .map((name) => [name, each[name] ?? rest[name]] as const)
        .filter(([, value]) => value !== undefined);
      const parameters = {
        ...Object.fromEntries(inherited),
        method,
        path: rest.path,
        uriTemplate: each.path,
        param: each.param,
      };
      const id = `${method.toUpperCase()} ${`/${rest.path}/${each.path}`.replace(/\/+/g, '/')}`;
      await context.addRoute({
        id: each.routeId ?? id,
        from: { uri: 'rest', parameters, steps: [{ to: each.to }] },
      });
    }
  },
});

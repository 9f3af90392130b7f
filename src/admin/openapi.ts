// The document is read from the controllers' own metadata, so it says what they check and nothing else.
import { readFileSync } from 'node:fs';
import { RequestMethod, type Type } from '@nestjs/common';
import { METHOD_METADATA, PATH_METADATA, ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';
import { z } from 'zod';
import { ANSWER, type Answer } from './api/answers.js';
import { Checked } from './api/checked.js';

type Schema = z.core.JSONSchema.BaseSchema;
type Json = Record<string, unknown>;

interface Argument {
  /** Such as `BODY`: Nest keys each argument by the number of its kind. */
  kind: string | undefined;
  name?: string;
  schema: z.ZodType;
}

const PROBLEM = z
  .object({ title: z.string(), status: z.int(), detail: z.string().describe('The cause, and what to do.') })
  .meta({ id: 'Problem' });

function probe(operationId: string, summary: string, type: string, more: Json = {}): Json {
  const schema = { type: type === 'text/plain' ? 'string' : 'object' };
  const responses = { 200: { description: summary, content: { [type]: { schema } } }, ...more };
  return { get: { operationId, summary, tags: ['probes'], security: [], responses } };
}

const PROBES = {
  '/healthz': probe('alive', 'The process is alive', 'application/json'),
  '/readyz': probe('ready', 'The routes run and the database answers', 'application/json', {
    503: { description: 'Not ready; `dependencies` says which one is down' },
  }),
  '/metrics': probe('metrics', "Metrics in Prometheus's text format", 'text/plain'),
};

function metadata(key: string, target: object): unknown {
  return Reflect.getMetadata(key, target);
}

function checkedArguments(controller: Type, method: string): Argument[] {
  const declared = Reflect.getMetadata(ROUTE_ARGS_METADATA, controller, method) as
    Record<string, { index: number; data?: string; pipes: unknown[] }> | undefined;
  return Object.entries(declared ?? {})
    .sort(([, one], [, other]) => one.index - other.index)
    .flatMap(([key, { data, pipes }]) =>
      pipes
        .filter((pipe): pipe is Checked<z.ZodType> => pipe instanceof Checked)
        .map(({ schema }) => ({ kind: RouteParamtypes[parseInt(key)], name: data, schema })),
    );
}

/** Turns zod schemas into JSON Schema, and gathers those that have an id. */
class Schemas {
  readonly named: Json = {};

  of(schema: z.ZodType, io: 'input' | 'output'): Schema {
    // As a field, a schema that has an id becomes a reference even at the top.
    const converted = z.toJSONSchema(z.object({ schema }), {
      io,
      unrepresentable: 'any',
      override({ zodSchema, jsonSchema }) {
        if (zodSchema instanceof z.ZodDate)
          Object.assign(jsonSchema, { type: 'string', format: 'date-time' });
      },
    });
    const moved = JSON.stringify(converted).replaceAll('"#/$defs/', '"#/components/schemas/');
    const { $defs, properties } = JSON.parse(moved) as { $defs?: Json; properties: { schema: Schema } };
    Object.assign(this.named, $defs);
    return properties.schema;
  }
}

function inputsOf(given: Argument[], schemas: Schemas): Json {
  const parameters: Json[] = [];
  let requestBody: Json | undefined;
  for (const { kind, name, schema: checked } of given) {
    const schema = schemas.of(checked, 'input');
    if (kind === 'PARAM') parameters.push({ name, in: 'path', required: true, schema });
    if (kind === 'BODY')
      requestBody = { required: !checked.safeParse({}).success, content: { 'application/json': { schema } } };
    if (kind !== 'QUERY') continue;
    for (const [field, value] of Object.entries(schema.properties ?? {}))
      parameters.push({
        name: field,
        in: 'query',
        required: schema.required?.includes(field),
        schema: value,
      });
  }
  return { parameters, requestBody };
}

/** Describes every route of these controllers that has `@Answers`. */
export function describeApi(controllers: Type[]): Json {
  const schemas = new Schemas();
  const paths: Record<string, Json> = { ...PROBES };
  const problem = { 'application/problem+json': { schema: schemas.of(PROBLEM, 'output') } };
  for (const controller of controllers) {
    const tag = controller.name.replace(/Controller$/, '').toLowerCase();
    const handlers = controller.prototype as Record<string, object>;
    for (const method of Object.getOwnPropertyNames(handlers)) {
      const handler = handlers[method] ?? {};
      const answer = metadata(ANSWER, handler) as Answer | undefined;
      if (!answer) continue;
      const path = [controller, handler]
        .flatMap((target) => (metadata(PATH_METADATA, target) as string).split('/').filter(Boolean))
        .map((segment) => `/${segment.replace(/^:(.+)/, '{$1}')}`)
        .join('');
      const verb = RequestMethod[metadata(METHOD_METADATA, handler) as RequestMethod].toLowerCase();
      const content = { 'application/json': { schema: schemas.of(answer.schema, 'output') } };
      (paths[path] ??= {})[verb] = {
        operationId: `${tag}_${method}`,
        summary: answer.summary,
        tags: [tag],
        ...inputsOf(checkedArguments(controller, method), schemas),
        responses: {
          [answer.status]: { description: 'Done', content },
          default: { description: 'A refusal or a failure', content: problem },
        },
      };
    }
  }
  const manifest = readFileSync(new URL('../../package.json', import.meta.url), 'utf8');
  return {
    openapi: '3.1.0',
    info: { title: 'Arriero admin API', version: (JSON.parse(manifest) as { version: string }).version },
    security: [{ token: [] }],
    paths,
    components: { schemas: schemas.named, securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  };
}

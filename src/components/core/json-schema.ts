import { basename } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Ajv, ErrorObject, Options, SchemaObject } from 'ajv';
import type { BuildContext } from '../../engine/definitions.js';
import { messageOf } from '../../engine/errors.js';
import { ExactNumber, isWhole } from '../../engine/exact-number.js';
import { copyJson, parseJson } from '../../engine/json.js';
import { isList, isMap, toText } from '../../engine/values.js';

const MAX_REASONS = 3;
const MAX_FIELD_LENGTH = 120;
const LENIENT: Options = { strict: false, logger: false, ownProperties: true };

/** Why the data fails the schema; undefined when it passes. */
type SchemaCheck = (data: unknown) => string | undefined;

type Compiler = Pick<Ajv, 'addFormat' | 'compileAsync' | 'validateSchema'>;

function holdsExact(value: unknown): boolean {
  if (isList(value)) return value.some(holdsExact);
  return isMap(value) ? Object.values(value).some(holdsExact) : value instanceof ExactNumber;
}

/** A double near enough to judge by, which is whole only if the number is. */
function approximate(value: unknown): unknown {
  if (!(value instanceof ExactNumber)) return value;
  const near = Number(value.digits);
  const within = (limit: number): number => Math.max(-limit, Math.min(limit, near));
  if (isWhole(value)) return within(Number.MAX_VALUE);
  if (!Number.isInteger(within(Number.MAX_VALUE))) return near;
  return near === 0
    ? Number.MIN_VALUE * (value.digits.startsWith('-') ? -1 : 1)
    : within(2 ** 51) * (1 + Number.EPSILON);
}

function forAjv(data: unknown): unknown {
  return holdsExact(data) ? copyJson(data, approximate) : data;
}

async function readSchema(file: string, context: BuildContext): Promise<SchemaObject> {
  const text = await context.resource(file);
  try {
    const schema = forAjv(parseJson(text));
    if (isMap(schema)) return schema;
    throw new Error('it must be a JSON object');
  } catch (cause) {
    const reason = messageOf(cause).replace('The body', 'it');
    throw new Error(`The schema ${basename(file)} cannot be read: ${reason}.`, { cause });
  }
}

/** Camel takes a schema that names no draft as 2019-09. */
async function ajvFor(draft: string, options: Options): Promise<Compiler> {
  if (/draft-0[67]/.test(draft)) return new (await import('ajv')).Ajv(options);
  if (draft.includes('2020-12')) return new (await import('ajv/dist/2020.js')).Ajv2020(options);
  if (draft === '' || draft.includes('2019-09'))
    return new (await import('ajv/dist/2019.js')).Ajv2019(options);
  throw new Error(`The $schema "${draft}" is not supported. Use draft-07, 2019-09 or 2020-12.`);
}

/** One for each draft, since compiling a draft's own schema takes longer than compiling most users'. */
const judges = new Map<string, Compiler>();

async function checked(schema: SchemaObject, draft = ''): Promise<SchemaObject> {
  const judge = judges.get(draft) ?? (await ajvFor(draft, { ...LENIENT, code: { optimize: false } }));
  judges.set(draft, judge);
  await judge.validateSchema(schema, true);
  return schema;
}

/** Names the field and the rule. The value may be private, so it is never quoted. */
function explain({ instancePath, keyword, message = 'is not valid', params }: ErrorObject): string {
  const child: unknown = params.missingProperty ?? params.additionalProperty ?? params.unevaluatedProperty;
  const names = instancePath
    .split('/')
    .slice(1)
    .map((name) => name.replaceAll('~1', '/').replaceAll('~0', '~'));
  if (child !== undefined) names.push(toText(child));
  const path = names.map((name) => (/^\d+$/.test(name) ? `[${name}]` : `.${name}`)).join('');
  const field = `$${path}`.slice(0, MAX_FIELD_LENGTH);
  if (child !== undefined) return `${field} is ${'missingProperty' in params ? 'required' : 'not allowed'}`;
  if (keyword === 'enum') return `${field} must be one of ${toText(params.allowedValues)}`;
  return `${field} ${keyword === 'const' ? `must be ${toText(params.allowedValue)}` : message}`;
}

export async function compileSchema(reference: string, context: BuildContext): Promise<SchemaCheck> {
  const file = context.resourcePath(reference);
  const location = pathToFileURL(file);
  const { $schema: draft, ...schema } = await readSchema(file, context);
  const id = schema.$id !== undefined && URL.canParse(schema.$id) ? schema.$id : location.href;
  const idFolder = id.slice(0, id.lastIndexOf('/') + 1);

  /** An `$id` is only a name: what lies beside it is read from beside the file, and never from the network. */
  const fileOf = (uri: string): string => {
    if (uri.startsWith('classpath:')) return context.resourcePath(uri);
    if (uri.startsWith('file:')) return fileURLToPath(uri);
    if (idFolder && uri.startsWith(idFolder))
      return fileURLToPath(new URL(`./${uri.slice(idFolder.length)}`, location));
    throw new Error(`The $ref "${uri}" is not fetched. Save it beside the schema, and refer to that file.`);
  };
  const ajv = await ajvFor(draft ?? '', {
    ...LENIENT,
    validateSchema: false,
    // So that 19.99 is a multiple of 0.01, which in binary it is not.
    multipleOfPrecision: 7,
    loadSchema: async (uri) =>
      checked({ ...(await readSchema(fileOf(uri), context)), $schema: undefined }, draft),
  });
  const { fullFormats } = await import('ajv-formats/dist/formats.js');
  for (const [name, format] of Object.entries(fullFormats)) ajv.addFormat(name, format);

  // Ajv's own `$async` would make every answer a promise, which reads as a pass.
  const validate = await ajv.compileAsync(await checked({ ...schema, $id: id, $async: false }, draft));
  return (data) => {
    if (validate(forAjv(data))) return undefined;
    return [...new Set(validate.errors?.slice(0, MAX_REASONS).map(explain))].join('; ');
  };
}

import { z } from 'zod';
import { defineComponent, type BuildContext, type ComponentDefinition } from '../../../engine/definitions.js';
import type { Route } from '../../../engine/runtime/route.js';
import type { Service } from '../../../engine/runtime/service.js';
import { noEffectSince, oneOf, text } from '../../../environment/options.js';
import type { Settings } from '../../../environment/settings.js';
import { coded, mistake } from '../../../message/coded.js';
import { illegalArgument } from '../../../message/errors.js';
import type { Exchange, Processor } from '../../../message/exchange.js';
import { toText } from '../../../message/values.js';
import { words } from '../../../message/words.js';
import { connectionOptions, givenOptionsMatching } from '../client/connection-options.js';
import { HttpComponent } from '../http-component-bean.js';
import { listenerOf, type Door, type Listener } from '../listener.js';
import { METHODS, tidyPath } from '../paths.js';
import { platformDoor, platformOptions } from '../platform-http.js';
import { withBinding } from './binding.js';
import { behaviourShape, restSettings } from './configuration.js';
import { Contracts } from './contracts.js';
import { isBlank, parameter } from './validation.js';

const options = z.strictObject({
  method: oneOf(...METHODS).describe('The HTTP method.'),
  path: text().default('').describe('The path. `{name}` stands for one part of it, and is a header.'),
  uriTemplate: text().default('').describe('A further part of the path, which is appended to `path`.'),
  consumes: text()
    .optional()
    .describe('In `from`: the media types that a request may have. In `to`: the default Accept header.'),
  produces: text()
    .optional()
    .describe('In `from`: the media types of the reply. In `to`: the default Content-Type of the request.'),
  ...behaviourShape,
  param: z
    .array(parameter)
    .default([])
    .describe('Parameters, with `name`, `type`, `required`, `defaultValue` and `allowableValues`.'),
  host: text().optional().describe('In `to`: the server to call.'),
  queryParameters: text()
    .optional()
    .describe(
      'In `to`: the query string. `{name}` is replaced by that header or variable. With `{name?}`, the parameter is left out if there is no value.',
    ),
  ...connectionOptions.shape,
  description: text().optional().describe('No effect.'),
  inType: text()
    .optional()
    .describe(noEffectSince('JSON is read into maps and lists.', 'el JSON se lee como mapas y listas.')),
  outType: text().optional().describe('No effect, as `inType`.'),
  routeId: text()
    .optional()
    .describe(noEffectSince('the route has its own id.', 'la ruta tiene su propio id.')),
  consumerComponentName: text()
    .optional()
    .describe(noEffectSince('there is one listener.', 'hay un solo servidor.')),
  producerComponentName: text()
    .optional()
    .describe('In `to`: an `HttpComponent` bean, whose options it calls with.'),
});
type Options = z.output<typeof options>;

const CORS = {
  'access-control-allow-origin': '*',
  'access-control-allow-methods': METHODS.join(', '),
  'access-control-allow-headers':
    'Origin, Accept, X-Requested-With, Content-Type, Access-Control-Request-Method, Access-Control-Request-Headers',
  'access-control-max-age': '3600',
};

/** The paths that already answer OPTIONS, since several verbs share one. */
class Preflights {
  readonly paths = new Set<string>();
}

function withCors(door: Door, listener: Listener, context: BuildContext): Service {
  const { corsHeaders } = restSettings(context);
  const cors = {
    ...CORS,
    ...Object.fromEntries(corsHeaders.map(({ key, value }) => [key.toLowerCase(), value])),
  };
  const answer: Door['answer'] = async (request, match) => {
    const isPreflight = request.method === 'OPTIONS';
    const reply = isPreflight
      ? { status: 200, headers: {}, body: Buffer.alloc(0) }
      : await door.answer(request, match);
    return { ...reply, headers: { ...reply.headers, ...cors } };
  };
  const { paths } = context.shared(Preflights);
  const shape = door.path.replace(/\{[^}]*\}/g, '{}');
  const methods = paths.has(shape) ? door.methods : [...door.methods, 'OPTIONS' as const];
  paths.add(shape);
  return listener.add({ ...door, methods, answer });
}

async function consumer(
  given: Options,
  route: Route,
  context: BuildContext,
  settings: Settings,
): Promise<Service> {
  const configuration = restSettings(context);
  const [forCalls] = givenOptionsMatching(given, /./);
  if (forCalls)
    throw mistake(
      'misplaced',
      `"${forCalls}" is for calling a server. It guards nothing in "from".`,
      `"${forCalls}" es para llamar a un servidor. En "from" no protege nada.`,
    );
  const merged = { ...configuration, ...given };
  const formatOptions = configuration.dataFormatProperty.filter(({ key }) => key.endsWith('prettyPrint'));
  const json = await context.format('json', { prettyPrint: formatOptions[0]?.value ?? 'false' });
  const address = {
    path: [configuration.contextPath, given.path, given.uriTemplate].join('/'),
    httpMethodRestrict: given.method,
    consumes: given.consumes,
    produces: given.produces,
    charset: merged.charset,
  };
  const contract = context.shared(Contracts).byRouteId.get(route.id) ?? {};
  if (merged.clientResponseValidation && (merged.bindingMode ?? 'off') === 'off') {
    context.afterLoad(() =>
      contract.standIn?.()
        ? undefined
        : coded(
            'no-effect',
            `"clientResponseValidation" has no effect on route ${route.id}: as in Camel, only a reply that is bound is checked. Set "bindingMode".`,
            `"clientResponseValidation" no tiene efecto en la ruta ${route.id}: como en Camel, solo se comprueba una respuesta que pasa por el enlace. Indica "bindingMode".`,
          ),
    );
  }
  const run = withBinding({ ...merged, json, contract }, (exchange) => route.run(exchange));
  const door = platformDoor(
    context.read(platformOptions, address, words('the endpoint "rest"', 'el endpoint "rest"')),
    route,
    run,
  );
  const listener = listenerOf(context, settings);
  return merged.enableCORS ? withCors(door, listener, context) : listener.add(door);
}

/** Values are percent-encoded, so that a header can add neither a path's part nor a parameter. */
function filled(template: string, { headers, variables }: Exchange): string {
  const valueOf = (name: string): unknown => headers.get(name) ?? variables.get(name) ?? null;
  return template
    .replace(/[^&]*\{([^{}?]+)\?\}&?/g, (pair, name: string) => (valueOf(name) === null ? '' : pair))
    .replace(/\{([^{}?]+)\??\}/g, (_all, name: string) => {
      if (valueOf(name) === null)
        throw illegalArgument(`The rest endpoint needs the header or variable "${name}"`);
      return encodeURIComponent(toText(valueOf(name)));
    })
    .replace(/&$/, '');
}

async function producer(given: Options, context: BuildContext): Promise<Processor> {
  const configuration = restSettings(context);
  const { host: usual, port, scheme } = configuration;
  const host = given.host ?? (usual && port ? `${usual}:${port}` : usual);
  if (host === undefined)
    throw mistake(
      'missing-option',
      '"rest" needs a "host" to call.',
      '"rest" necesita un "host" al cual llamar.',
    );
  const uri = host.includes('://') ? host : `${scheme}://${host}`;
  const named = given.producerComponentName ?? configuration.producerComponent;
  // The beans called `http` and `https` already stand behind those schemes.
  const isBean =
    named !== undefined && !/^https?$/.test(named) && (await context.beansOf(HttpComponent)).has(named);
  const connection = givenOptionsMatching(given, /./).map((name): [string, unknown] => [name, given[name]]);
  const call = await context.producer({
    uri: isBean ? `${named}:${uri}` : uri,
    parameters: { ...Object.fromEntries(connection), bridgeEndpoint: true },
  });
  const json =
    (given.bindingMode ?? configuration.bindingMode) === 'json'
      ? await context.format('json', {})
      : undefined;
  const path = tidyPath(`${given.path}/${given.uriTemplate}`);

  const pairs = given.queryParameters?.split('&') ?? [];
  const query = [
    ...pairs.filter((pair) => !pair.includes('{')),
    ...pairs.filter((pair) => pair.includes('{')),
  ].join('&');
  const templated = [...(path + query).matchAll(/\{([^{}?]+)/g)].map(([, name = '']) => name);

  return async (exchange) => {
    const { headers } = exchange;
    headers.set('CamelHttpMethod', given.method);
    headers.delete('CamelHttpQuery');
    if (given.produces && !headers.has('Content-Type')) headers.set('Content-Type', given.produces);
    if (given.consumes && !headers.has('Accept')) headers.set('Accept', given.consumes);
    if (exchange.body !== null && typeof exchange.body !== 'string') await json?.marshal(exchange);
    headers.set('CamelHttpPath', filled(path, exchange));
    if (query) headers.set('CamelHttpQuery', filled(query, exchange));
    // What went into the address is not sent again as a header.
    const used = [...headers].filter(([name]) => templated.includes(name));
    for (const [name] of used) headers.delete(name);
    try {
      await call(exchange);
    } finally {
      for (const steering of ['CamelHttpPath', 'CamelHttpQuery']) exchange.headers.delete(steering);
      for (const [name, value] of used) if (!exchange.headers.has(name)) exchange.headers.set(name, value);
    }
    if (json && !isBlank(exchange.body)) await json.unmarshal(exchange);
  };
}

export function restComponent(settings: Settings): ComponentDefinition {
  return defineComponent({
    name: 'rest',
    // Its producer only prepares a call to `http`, which declares its own reach.
    reach: 'process',
    startedBy: 'request',
    description: 'Serves or calls one method and path, with the binding that `restConfiguration` sets.',
    path: ['method', 'path', 'uriTemplate'],
    options,
    producer,
    consumer: (given, route, context) => consumer(given, route, context, settings),
  });
}

import type { z } from 'zod';
import { valueOf } from '../../../budget/bounded.js';
import { flag, holdsSimple, integer, noEffect, textList } from '../../../environment/options.js';
import { messageOf, RouteError } from '../../../message/errors.js';
import type { Exchange, Expression, Processor } from '../../../message/exchange.js';
import { isMap, toText, type ValueMap } from '../../../message/values.js';
import type { BuildContext, EndpointAddress } from '../../definitions.js';
import { camelCase } from '../../model/camel-properties.js';
import { optionsIn } from '../../model/uri.js';

/** The options of the steps whose endpoint depends on the message. */
export const dynamicShape = {
  cacheSize: integer(-1)
    .default(1000)
    .describe('How many of the most recently used endpoints are cached for reuse. 0 or -1 caches none.'),
  ignoreInvalidEndpoint: flag()
    .default(false)
    .describe('Whether an invalid endpoint URI is skipped. If false, it fails the message.'),
  allowedSchemes: textList()
    .optional()
    .describe(
      'The only URI schemes that the endpoint may have, such as `direct,https`. Set it whenever the URI comes from the message.',
    ),
  allowOptimisedComponents: noEffect(),
  autoStartComponents: noEffect(),
};
type DynamicOptions = Pick<
  z.output<z.ZodObject<typeof dynamicShape>>,
  'cacheSize' | 'ignoreInvalidEndpoint' | 'allowedSchemes'
>;

/** Options that would let a message read a file of this machine, or send the route's credentials elsewhere. */
const ROUTE_ONLY_OPTIONS = /^(proxy(Auth)?Host|oauth2TokenEndpoint|(auth|proxyAuth|oauth2|webhook)\w+File)$/;

function textsIn(written: unknown): string[] {
  if (isMap(written)) return Object.values(written).flatMap(textsIn);
  return typeof written === 'string' ? [written] : [];
}

function isPlainWord(value: unknown): boolean {
  return typeof value === 'string' && /^(?!.*(\.\.|--))[\p{L}\p{N}._@-]*$/u.test(value);
}

export function isFixed({ uri, parameters }: EndpointAddress): boolean {
  return !textsIn({ uri, parameters }).some(holdsSimple);
}

/** Each parameter is evaluated apart, so that its value can never add another option. */
export async function compileAddress(
  { uri, parameters = {}, ignoreInvalidEndpoint }: EndpointAddress & DynamicOptions,
  context: BuildContext,
): Promise<(exchange: Exchange) => EndpointAddress> {
  if (!ignoreInvalidEndpoint) context.checkScheme(uri);
  const uriOf = await context.simple(uri);
  const dynamic: [string, Expression][] = [];
  for (const [name, value] of Object.entries(parameters)) {
    if (typeof value === 'string' && holdsSimple(value)) dynamic.push([name, await context.simple(value)]);
  }
  return (exchange) => ({
    uri: toText(uriOf(exchange)).trim(),
    parameters: {
      ...parameters,
      ...Object.fromEntries(dynamic.map(([name, value]) => [name, toText(value(exchange))])),
    },
  });
}

/** As `compileAddress`, for a step whose endpoint is an expression in any language. */
export async function compileUri(
  { expression, ignoreInvalidEndpoint }: DynamicOptions & { expression: ValueMap },
  context: BuildContext,
): Promise<(exchange: Exchange) => EndpointAddress> {
  const written = expression.simple ?? expression.constant;
  const source = isMap(written) ? written.expression : written;
  if (!ignoreInvalidEndpoint && typeof source === 'string' && !source.startsWith('resource:'))
    context.checkScheme(source);
  const uriOf = await context.expression(expression);
  return (exchange) => ({ uri: toText(uriOf(exchange)).trim() });
}

function unresolved(step: string, cause: unknown): RouteError {
  const reason = messageOf(cause);
  const javaClass = reason.includes('Unknown component')
    ? 'NoSuchEndpointException'
    : 'ResolveEndpointFailedException';
  const message = `${step} cannot use this message's endpoint: ${reason}`;
  return new RouteError(`org.apache.camel.${javaClass}`, message, { cause });
}

/** Makes endpoints as messages ask for them, and keeps those used most recently. */
export class DynamicEndpoints {
  /** A Map lists its keys oldest first. */
  private readonly ready = new Map<string, Promise<Processor>>();
  /** The texts that the route file spells out. A `bean:` endpoint may use only these, so that no message chooses code. */
  private readonly literals: Set<string>;

  constructor(
    private readonly step: string,
    private readonly options: DynamicOptions & { delimiter?: string },
    written: ValueMap,
    private readonly create: (address: EndpointAddress) => Promise<Processor>,
  ) {
    const texts = textsIn(written).flatMap((each) => [each, ...each.split(options.delimiter ?? ',')]);
    this.literals = new Set(texts.map((each) => each.trim()));
  }

  /** A step that hands each message to the endpoint at its own address. */
  stepFor(addressOf: (exchange: Exchange) => EndpointAddress): Processor {
    return async (exchange) => {
      const endpoint = await this.get(await valueOf(addressOf, exchange));
      await endpoint?.(exchange);
    };
  }

  /** Undefined for an empty address, or an invalid one that is to be ignored. */
  async get(address: EndpointAddress): Promise<Processor | undefined> {
    if (address.uri === '') return undefined;
    const key = JSON.stringify(address);
    const endpoint = this.ready.get(key) ?? this.make(address);
    this.ready.delete(key);
    this.ready.set(key, endpoint);
    const [oldest = key] = this.ready.keys();
    if (this.ready.size > this.options.cacheSize) this.ready.delete(oldest);
    try {
      return await endpoint;
    } catch (error) {
      this.ready.delete(key);
      if (this.options.ignoreInvalidEndpoint) return undefined;
      throw unresolved(this.step, error);
    }
  }

  private async make(address: EndpointAddress): Promise<Processor> {
    const { allowedSchemes } = this.options;
    const scheme = /^[^:?]*/.exec(address.uri)?.[0].trim().toLowerCase() ?? '';
    if (allowedSchemes && !allowedSchemes.includes(scheme)) {
      throw new Error(`"allowedSchemes" lets in only ${allowedSchemes.join(', ')}.`);
    }
    if (scheme === 'bean' && !textsIn({ ...address }).every((each) => this.literals.has(each.trim()))) {
      throw new Error('A message cannot choose a bean or its method. Use "choice" and the step "bean".');
    }
    if (scheme === 'kamelet') this.checkKamelet(address);
    const added = Object.keys(optionsIn(address.uri)).find(
      (name) => ROUTE_ONLY_OPTIONS.test(camelCase(name)) && !this.isSpelt(`${name}=`),
    );
    if (added) throw new Error(`A message cannot add the option "${added}". Write it in the route.`);
    return this.create(address);
  }

  /** Whether the route file has this text, as a part of any of its own. */
  private isSpelt(text: string): boolean {
    return [...this.literals].some((each) => each.includes(text));
  }

  /** A Kamelet's properties are pasted into its steps, where a message's text could become Simple, SQL or an endpoint. */
  private checkKamelet({ uri, parameters }: EndpointAddress): void {
    if (textsIn({ uri, parameters }).every((each) => this.literals.has(each.trim()))) return;
    const query = Object.entries(optionsIn(uri, (value) => value));
    const isSafe =
      this.isSpelt(uri.replace(/(\?).*/s, '$1')) &&
      query.every(
        ([name, value]) =>
          this.isSpelt(`${name}=`) && (isPlainWord(value) || this.isSpelt(`${name}=${toText(value)}`)),
      ) &&
      textsIn(parameters).every((value) => isPlainWord(value) || this.literals.has(value.trim()));
    if (!isSafe)
      throw new Error(
        'A message cannot choose a Kamelet, and can give it only letters, digits and ". _ @ -". Pass other text in a header.',
      );
  }
}

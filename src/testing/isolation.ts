// Keeps a test's messages inside the process. A component that is not listed here is taken to reach outside.
import { z } from 'zod';
import type { HttpOptions } from '../components/http/client/options.js';
import { http, https } from '../components/http/http.js';
import {
  defineComponent,
  type BuildContext,
  type ComponentDefinition,
  type EndpointAddress,
} from '../engine/definitions.js';
import { RouteError } from '../engine/errors.js';
import { Exchange, type Processor } from '../engine/exchange.js';
import { readEndpoint, type Endpoint, type EndpointUse, type StandIns } from '../engine/loading/endpoints.js';
import { showPlace } from '../engine/loading/faults.js';
import type { Program } from '../engine/loading/program.js';
import type { Scope } from '../engine/loading/scope.js';
import type { Service } from '../engine/ports.js';
import type { Route } from '../engine/route.js';
import { isMap } from '../engine/values.js';
import {
  filled,
  isUnfilled,
  matches,
  nameOf,
  schemeOf,
  withoutGuards,
  withoutUnfilled,
  withSomeServer,
} from './addresses.js';
import type { LazyLedger } from './lazy-ledger.js';
import type { Stubs } from './stubs.js';
import type { Stub } from './suite.js';

const BETWEEN_ROUTES = ['direct', 'seda'];
/** `rest` only prepares a call to `http`, which is judged in its turn. */
const IN_PROCESS = [
  'bean',
  'dataformat',
  'json-validator',
  'jsonata',
  'language',
  'log',
  'mock',
  'mustache',
  'rest',
];
const DOORS = ['inbound', 'platform-http', 'rest'];

/** The schemes that a test may send to, though no route starts from them. */
export const CALLABLE = [...IN_PROCESS, 'ledger', 'sql'];

type Factories = Pick<ComponentDefinition, 'producer' | 'receiver' | 'consumer'>;

function standIn(factories: Factories, original?: Endpoint): Endpoint {
  const described = {
    name: 'stand-in',
    description: '',
    path: [],
    role: 'all',
    options: z.unknown(),
  } as const;
  return {
    component: defineComponent({ ...described, ...factories }),
    options: undefined,
    pattern: original?.pattern,
  };
}

function calling(processor: Processor, original?: Endpoint): Endpoint {
  const receive = async (): Promise<Exchange> => {
    const received = new Exchange();
    await processor(received);
    return received;
  };
  return standIn({ producer: () => processor, receiver: () => receive }, original);
}

export interface IsolationParts {
  declared: Stub[];
  stubs: Stubs;
  ledger: LazyLedger;
  /** Plugins' components that the test lets run. */
  real: string[];
}

export class Isolation implements StandIns {
  /** Every endpoint that the routes call, and the stubs that took one. */
  readonly endpoints = new Set<string>();
  readonly matched = new Set<Stub>();
  /** Kept apart from the failures, since a route may catch those. */
  readonly escapes = new Set<string>();
  readonly sources = new Map<Route, string>();
  readonly doors = new Set<string>();

  constructor(
    private readonly program: Program,
    private readonly parts: IsolationParts,
  ) {}

  nameOf({ uri, parameters }: EndpointAddress): string {
    return nameOf({ uri: filled(uri, this.program.properties), parameters }, this.program.catalog);
  }

  foresee(uri: string): void {
    // What a message will fill in may be anything.
    const name = this.nameOf({ uri: uri.replace(/\$\{[^}]*\}/g, '*') });
    this.endpoints.add(name);
    for (const stub of this.parts.declared) {
      const pattern = this.nameOf({ uri: stub.endpoint });
      if (matches(pattern, name) || matches(name, pattern)) this.matched.add(stub);
    }
  }

  async endpoint(written: EndpointAddress, use: EndpointUse, scope: Scope): Promise<Endpoint> {
    const address = { uri: filled(written.uri, this.program.properties), parameters: written.parameters };
    const [name, scheme] = [this.nameOf(address), schemeOf(address.uri)];
    if (use === 'consumer') return this.source(address, name, scope);

    this.endpoints.add(name);
    const matching = this.parts.declared.filter(({ endpoint }) =>
      matches(this.nameOf({ uri: endpoint }), name),
    );
    for (const stub of matching) this.matched.add(stub);
    if (matching[0]) return this.stubbed(matching[0], address, name, scope);
    if ([...BETWEEN_ROUTES, ...IN_PROCESS, ...this.parts.real].includes(scheme))
      return readEndpoint(address, scope);

    const original = this.tryToRead(address, scope);
    if (original && (await this.usesLedger(original, scope)))
      return this.parts.ledger.endpoint(original, scope);
    return calling(() => {
      const pattern = name.length > 60 ? `${name.slice(0, 50)}*` : name;
      const message =
        `${showPlace(scope.place)} calls ${pattern}, and a test reaches nothing outside. ` +
        `Give it a stub: stubs: { NAME: { endpoint: ${JSON.stringify(pattern)} } }`;
      this.escapes.add(message);
      throw new RouteError('java.lang.IllegalStateException', message);
    });
  }

  /** An endpoint that will not run is still checked, unless a setting that it needs is missing. */
  private tryToRead(address: EndpointAddress, scope: Scope): Endpoint | undefined {
    try {
      return readEndpoint(address, scope);
    } catch (error) {
      if (isUnfilled(address)) return undefined;
      throw error;
    }
  }

  private async usesLedger({ component, options }: Endpoint, scope: Scope): Promise<boolean> {
    if (component.name !== 'sql') return component.name === 'ledger';
    const { dataSource } = options as { dataSource?: string };
    return dataSource !== undefined && (await scope.bean(dataSource)) === scope.catalog.bean('estado');
  }

  private stubbed(stub: Stub, address: EndpointAddress, name: string, scope: Scope): Endpoint {
    // Of an address that is all placeholder, the scheme is not known. It is nearly always a server's.
    const isHttp = ['', 'http', 'https'].includes(schemeOf(address.uri));
    const whole = isHttp ? withSomeServer(address) : address;
    const original =
      this.tryToRead(whole, scope) ?? (isHttp ? readEndpoint(withoutUnfilled(whole), scope) : undefined);
    const { stubs } = this.parts;
    return original && [http.path, https.path].includes(original.component.path) && isMap(original.options)
      ? calling(stubs.http(stub, name, original.options as HttpOptions), original)
      : calling(stubs.plain(stub, name), original);
  }

  /** Only routes that others call are started. Doors and channels are built, and wait for the test. */
  private source(address: EndpointAddress, name: string, scope: Scope): Endpoint {
    const scheme = schemeOf(address.uri);
    const isBuilt = [...BETWEEN_ROUTES, ...DOORS, 'ledger', 'channel'].includes(scheme);
    const original = isBuilt
      ? readEndpoint(scheme === 'inbound' ? withoutGuards(address) : address, scope)
      : this.tryToRead(address, scope);
    if (original && !original.component.consumer) return original;

    const consumer = async (_options: unknown, route: Route, context: BuildContext): Promise<Service> => {
      this.sources.set(route, name);
      if (DOORS.includes(scheme)) this.doors.add(route.id);
      if (!isBuilt) return {};
      const usesLedger = scheme === 'ledger' || scheme === 'channel';
      const within = usesLedger ? this.parts.ledger.deferring(context) : context;
      const service = (await original?.component.consumer?.(original.options, route, within)) ?? {};
      return scheme === 'channel' || DOORS.includes(scheme) ? {} : service;
    };
    return standIn({ consumer }, original);
  }
}

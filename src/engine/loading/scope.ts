import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import type { Catalog } from '../catalog.js';
import type {
  BuildContext,
  Built,
  Class,
  EndpointAddress,
  Format,
  LanguageDefinition,
  Receiver,
} from '../definitions.js';
import { messageOf } from '../errors.js';
import type { Guard } from '../errors/guard.js';
import { Exchange, type Expression, type Predicate, type Processor } from '../exchange.js';
import { annotationShape } from '../options.js';
import { pipeline, type PlacedStep } from '../pipeline.js';
import type { Log, Service } from '../ports.js';
import { withSendingOptions } from '../steps/sending.js';
import { isTruthy } from '../truth.js';
import { isMap, type ValueMap } from '../values.js';
import { BrokenBean } from './beans.js';
import { optionsUnder, propertyValue } from './configured.js';
import type { SourceFile } from './discover.js';
import { readEndpoint, type Endpoint, type EndpointUse } from './endpoints.js';
import { LoadError, showPlace, type Place } from './faults.js';
import { nestOpenBlocks } from './open-blocks.js';
import { isIncomplete } from './placeholders.js';
import type { Program } from './program.js';
import { readOptions } from './read-options.js';
import { compileRoute } from './routes.js';
import { placeOf, readText } from './source.js';

const annotations = z.looseObject(annotationShape);

/** The one entry of a mapping such as `{to: …}` or `{simple: …}`. */
export function soleEntry(node: unknown, what: string, example: string): [string, unknown] {
  const [entry, extra] = isMap(node) ? Object.entries(node) : [];
  if (!entry) throw new Error(`Expected ${what} here, such as ${example}.`);
  if (!extra) return entry;
  const message = `"${extra[0]}" stands beside "${entry[0]}". Indent it further if it is an option of "${entry[0]}", or start its line with "- ".`;
  const place = placeOf(node, extra[0]);
  throw place ? LoadError.at(place, message) : new Error(message);
}

/** Options in full, where the file has the short form or nothing at all. */
function expanded(written: unknown, shorthand: string | undefined): unknown {
  if (typeof written !== 'string') return written;
  if (shorthand !== undefined) return { [shorthand]: written };
  return written === '' ? {} : written;
}

export interface RouteUnderConstruction {
  id: string;
  wrappers: ((route: Processor) => Processor)[];
  guard?: Guard | undefined;
}

/** The build context at one place in one file. */
export class Scope implements BuildContext {
  constructor(
    private readonly program: Program,
    private readonly source: SourceFile,
    readonly place: Place,
    private readonly route: RouteUnderConstruction = { id: '', wrappers: [] },
  ) {}

  get routeId(): string {
    return this.route.id;
  }
  get file(): string {
    return this.source.file;
  }
  get log(): Log {
    return this.program.log;
  }
  get catalog(): Catalog {
    return this.program.catalog;
  }

  at(place: Place | undefined): Scope {
    return place ? new Scope(this.program, this.source, place, this.route) : this;
  }

  inRoute(route: RouteUnderConstruction): Scope {
    return new Scope(this.program, this.source, this.place, route);
  }

  unguarded(): Scope {
    return this.route.guard ? this.inRoute({ ...this.route, guard: undefined }) : this;
  }

  /** Builds one node. Its fault is recorded and the load goes on, so that one run shows them all. */
  async attempt<T>(node: unknown, build: (scope: Scope) => Built<T>): Promise<T | undefined> {
    const scope = this.at(placeOf(node));
    try {
      return await build(scope);
    } catch (error) {
      if (error instanceof BrokenBean) return undefined;
      const { faults } = error instanceof LoadError ? error : LoadError.at(scope.place, messageOf(error));
      // With a placeholder unfilled, only a name that we do not know is surely wrong.
      const certain = faults.filter(({ message }) => /^(Unknown|Unsupported) [^{]*$/.test(message));
      if (isIncomplete(node)) this.program.unbuilt.push(...faults);
      this.program.faults.push(...(isIncomplete(node) ? certain : faults));
      return undefined;
    }
  }

  async steps(nodes: readonly unknown[]): Promise<Processor> {
    const steps: PlacedStep[] = [];
    for (const [index, node] of nestOpenBlocks(nodes).entries()) {
      const scope = this.at(placeOf(nodes, index) ?? placeOf(node));
      const process = await scope.attempt(node, (inner) => inner.step(node));
      if (process)
        steps.push({ process: this.route.guard?.around(process) ?? process, place: showPlace(scope.place) });
    }
    return pipeline(steps);
  }

  private step(node: unknown): Built<Processor | undefined> {
    const [name, written] = soleEntry(node, 'a step', '"to: direct:name"');
    const definition = this.catalog.get('step', name);
    const subject = `the step "${name}"`;
    const full = expanded(written, definition.shorthand);
    const { id, description, note, disabled, ...options } = this.read(annotations, full, subject);
    if (disabled) return undefined;
    const origin = { subject, written, place: this.place };
    return definition.create(readOptions(definition.options, options, origin), this, id);
  }

  expression(node: ValueMap): Promise<Expression> {
    return this.inLanguage(node, (language, options, scope) => language.expression(options, scope));
  }

  predicate(node: ValueMap): Promise<Predicate> {
    return this.inLanguage(node, async (language, options, scope): Promise<Predicate> => {
      if (language.predicate) return language.predicate(options, scope);
      const value = await language.expression(options, scope);
      return (exchange) => isTruthy(value(exchange));
    });
  }

  private async inLanguage<T>(
    node: ValueMap,
    build: (language: LanguageDefinition, options: unknown, scope: Scope) => Built<T>,
  ): Promise<T> {
    const [name, written] = soleEntry(node, 'a language', 'simple: "${body}"');
    if (name === 'expression' && isMap(written)) return this.inLanguage(written, build);
    const scope = this.at(placeOf(node, name));
    try {
      const language = this.catalog.get('language', name);
      const subject = `the language "${name}"`;
      const full = expanded(written, language.shorthand ?? 'expression');
      const { id, description, note, disabled, ...options } = scope.read(annotations, full, subject);
      const origin = { subject, written, place: scope.place };
      return await build(language, readOptions(language.options, options, origin), scope);
    } catch (error) {
      if (error instanceof LoadError || error instanceof BrokenBean) throw error;
      throw LoadError.at(scope.place, messageOf(error));
    }
  }

  simple(source: string): Promise<Expression> {
    return this.expression({ simple: source });
  }

  endpoint(address: EndpointAddress, use: EndpointUse): Built<Endpoint> {
    return this.program.standIns?.endpoint(address, use, this) ?? readEndpoint(address, this);
  }

  async producer(address: EndpointAddress): Promise<Processor> {
    const { component, options, pattern } = await this.endpoint(address, 'producer');
    if (!component.producer) throw new Error(`"${component.name}" only starts routes: use it in "from".`);
    return withSendingOptions(await component.producer(options, this), { pattern }, this);
  }

  checkScheme(uri: string): void {
    this.program.standIns?.foresee(uri);
    const [, scheme] = /^\s*([a-zA-Z][\w+.-]*):/.exec(uri) ?? [];
    if (scheme !== undefined) this.catalog.get('component', scheme);
  }

  async receiver(address: EndpointAddress): Promise<Receiver> {
    const { component, options } = await this.endpoint(address, 'receiver');
    if (component.receiver) return component.receiver(options, this);
    if (!component.producer) throw new Error(`"${component.name}" cannot be polled: use it in "from".`);
    const call = await component.producer(options, this);
    return async ({ signal }) => {
      const received = Object.assign(new Exchange(), { signal });
      await call(received);
      return received;
    };
  }

  async addRoute(node: ValueMap): Promise<void> {
    await this.attempt(node, (scope) => compileRoute(node, scope, this.program));
  }

  async format(name: string, options: unknown): Promise<Format> {
    const definition = this.catalog.get('format', name);
    const subject = `the format "${name}"`;
    const { id, description, note, disabled, ...own } = this.read(
      annotations,
      expanded(options, undefined),
      subject,
    );
    return definition.create(
      readOptions(definition.options, own, { subject, written: options, place: this.place }),
      this,
    );
  }

  read<T>(schema: z.ZodType<T>, node: unknown, subject: string): T {
    return readOptions(schema, node, { subject, place: this.place });
  }

  bean<T>(reference: string, type?: Class<T>): Promise<T> {
    return this.program.beans.get(reference, type);
  }

  beansOf<T>(type: Class<T>): Promise<Map<string, T>> {
    return this.program.beans.all(type);
  }

  resourcePath(reference: string): string {
    const path = reference.replace(/^(resource:)?(file:(\/\/)?|classpath:\/*)?/, '');
    const folders = [dirname(this.source.file), this.source.root, process.cwd()];
    const { started, files } = this.program;
    // What a message asks for is not remembered: there is no end to it.
    const exists = (file: string): boolean => (started ? existsSync(file) : files.exists(file));
    const found = folders.map((folder) => resolve(folder, path)).find(exists);
    if (found === undefined) throw new Error(`There is no file "${path}" beside the route file.`);
    return found;
  }

  async resource(reference: string): Promise<string> {
    const file = this.resourcePath(reference);
    return this.program.started ? readText(file) : this.program.files.text(file);
  }

  property(name: string): string | undefined {
    return propertyValue(this.program.properties, name);
  }

  optionsUnder(prefix: string): ValueMap {
    return optionsUnder(this.program.properties, prefix);
  }

  shared<T>(type: new () => T): T {
    return this.program.shared(type);
  }

  use(service: Service): Promise<void> {
    return this.program.use(service);
  }

  wrapRoute(wrapper: (route: Processor) => Processor): void {
    if (this.route.id === '')
      throw new Error('This step covers a whole route. Move it into one, and call that with "direct:".');
    this.route.wrappers.push(wrapper);
  }

  afterLoad(check: () => Built<string | undefined>): void {
    if (this.program.started) return;
    this.program.checks.push(async () => {
      const message = await this.attempt(undefined, check);
      if (message) this.program.faults.push({ place: this.place, message, severity: 'warning' });
    });
  }
}

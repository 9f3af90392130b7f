import { z } from 'zod';
import { simpleNameOf } from '../convert.js';
import type { Class } from '../definitions.js';
import { mapping, text } from '../options.js';
import { suggest } from '../suggest.js';
import type { ValueMap } from '../values.js';
import type { Scope } from './scope.js';

export const declaration = z.strictObject({
  name: text().describe('What routes call it, as `#name`.'),
  type: text().describe('A bean type, such as `arriero.Ledger`.'),
  properties: mapping().default({}),
  constructors: mapping().default({}).describe("The Java constructor's arguments, by position from 0."),
  initMethod: text().optional().describe('No effect: beans start with the routes.'),
  destroyMethod: text().optional().describe('No effect: beans stop with the routes.'),
});

/** The properties that the stock classes' constructors take, in order. */
const CONSTRUCTORS = new Map([
  ['DataSourceTransactionManager', ['dataSource']],
  ['JdbcTransactionManager', ['dataSource']],
  ['SpringTransactionPolicy', ['transactionManager']],
  ['JdbcMessageIdRepository', ['dataSource', 'processorName']],
  ['DriverManagerDataSource', ['url', 'username', 'password']],
  ['MariaDbDataSource', ['url']],
  ['DeadLetterChannelBuilder', ['deadLetterUri']],
]);

function withArguments(type: string, properties: ValueMap, constructors: ValueMap): ValueMap {
  const names = CONSTRUCTORS.get(simpleNameOf(type));
  const named = Object.entries(constructors).map(([position, value]): [string, unknown] => {
    const name = names?.[Number(position)];
    if (name === undefined)
      throw new Error(`${type} takes no argument ${position}. Give it under "properties".`);
    return [name, value];
  });
  return named.length === 0 ? properties : { ...Object.fromEntries(named), ...properties };
}

/** Thrown where a bean is used whose own fault was already reported. */
export class BrokenBean extends Error {}

/** The beans of all the loaded files. Each is made on first use, so that they may refer to each other. */
export class Beans {
  private readonly makers = new Map<string, () => Promise<object | undefined>>();
  private readonly made = new Map<string, object | undefined>();
  private readonly making = new Set<string>();

  constructor(private readonly provided: (name: string) => object | undefined) {}

  declare(node: unknown, scope: Scope): void {
    const { name, type, properties, constructors } = scope.read(declaration, node, 'a bean');
    if (this.makers.has(name)) throw new Error(`Another bean is already named "${name}". Rename one.`);
    this.makers.set(name, () =>
      scope.attempt(node, async (inner) => {
        const definition = scope.catalog.get('bean', type.replace(/^#class:/, ''));
        return definition.create(
          inner.read(
            definition.options,
            withArguments(definition.name, properties, constructors),
            `the bean "${name}"`,
          ),
          inner,
          name,
        );
      }),
    );
  }

  async get<T>(reference: string, type?: Class<T>): Promise<T> {
    const name = reference.replace(/^#(bean:)?/, '');
    if (this.making.has(name)) throw new Error(`The bean "${name}" refers to itself, through other beans.`);
    const bean = this.makers.has(name) ? await this.make(name) : this.provided(name);
    if (bean === undefined && this.makers.has(name)) throw new BrokenBean();
    if (bean === undefined) {
      throw new Error(
        `Unknown bean "${name}". Define it under "beans", or as a Nest provider. ${suggest(name, this.makers.keys())}`,
      );
    }
    if (type && !(bean instanceof type)) throw new Error(`The bean "${name}" is not a ${type.name}.`);
    return bean as T;
  }

  async all<T>(type: Class<T>): Promise<Map<string, T>> {
    const found = new Map<string, T>();
    for (const name of this.makers.keys()) {
      const bean = this.making.has(name) ? undefined : await this.make(name);
      if (bean instanceof type) found.set(name, bean);
    }
    return found;
  }

  private async make(name: string): Promise<object | undefined> {
    if (!this.made.has(name)) {
      this.making.add(name);
      this.made.set(name, await this.makers.get(name)?.());
      this.making.delete(name);
    }
    return this.made.get(name);
  }
}

import type { Catalog } from '../engine/catalog.js';
import { isList, isMap } from '../engine/values.js';
import { isComponent, type Component } from './component.js';

export interface Plugin {
  /** What errors call it. */
  name?: string;
  components?: readonly Component[];
  /** Objects whose methods routes may call, by the name that routes use. */
  beans?: Readonly<Record<string, object>>;
}

/** Takes its parts as unknown, since a plugin may be plain JavaScript. */
function addPlugin(catalog: Catalog, plugin: Plugin, label: string, owners: Map<string, string>): void {
  const { name, components = [], beans = {}, ...rest }: Partial<Record<keyof Plugin, unknown>> = plugin;
  const fault = (problem: string): Error => new Error(`The plugin ${label} ${problem}.`);
  const claim = (what: string, takenBy: string | false): void => {
    const owner = owners.get(what) ?? takenBy;
    if (owner) throw fault(`gives the ${what}, and so does ${owner}. Rename it`);
    owners.set(what, `the plugin ${label}`);
  };

  const [extra] = Object.keys(rest);
  if (extra !== undefined) throw fault(`has "${extra}", but a plugin gives only "components" and "beans"`);
  if (!isList(components)) throw fault('must give "components" as a list');
  if (!isMap(beans)) throw fault('must give "beans" as { name: object, … }');

  for (const component of components) {
    if (!isComponent(component)) {
      throw fault(
        'has a component that this Arriero\'s defineComponent did not make. Use that, and check that "npm ls arriero" shows one copy, the one that runs',
      );
    }
    const isTaken = catalog.all('component').some((other) => other.name === component.name);
    claim(`component "${component.name}"`, isTaken && 'Arriero');
    catalog.add(component);
  }
  for (const [beanName, bean] of Object.entries(beans)) {
    if (typeof bean !== 'object' || bean === null) {
      throw fault(
        `must give the bean "${beanName}" as an object with methods, such as an instance of a class`,
      );
    }
    claim(`bean "${beanName}"`, catalog.bean(beanName) !== undefined && 'the application');
    catalog.addBeans((wanted) => (wanted === beanName ? bean : undefined));
  }
}

/** A plugin replaces nothing, so the catalog must already hold all else. */
export function addPlugins(catalog: Catalog, plugins: readonly Plugin[]): void {
  const owners = new Map<string, string>();
  for (const [index, plugin] of plugins.entries()) {
    addPlugin(catalog, plugin, plugin.name ? `"${plugin.name}"` : `number ${index + 1}`, owners);
  }
}

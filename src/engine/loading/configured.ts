// What `camel run` takes from application.properties, besides the values of placeholders.
import { setEntry, type ValueMap } from '../values.js';
import { resolveText } from './placeholders.js';
import type { Properties } from './properties.js';

function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_all, letter: string) => letter.toUpperCase());
}

export function propertyValue(properties: Properties, name: string): string | undefined {
  const found = properties.find(name);
  return found?.nests ? resolveText(found.value, properties) : found?.value;
}

/** The properties that start with the prefix, by the rest of their names in camel case. */
export function optionsUnder(properties: Properties, prefix: string): ValueMap {
  const options: ValueMap = {};
  for (const name of properties.names().filter((each) => each.startsWith(prefix))) {
    setEntry(options, camelCase(name.slice(prefix.length)), propertyValue(properties, name));
  }
  return options;
}

function springDataSource(properties: Properties): ValueMap {
  const { url, username, password } = optionsUnder(properties, 'spring.datasource.');
  return {
    name: 'springDataSource',
    type: 'com.zaxxer.hikari.HikariDataSource',
    properties: {
      jdbcUrl: url,
      username,
      password,
      ...optionsUnder(properties, 'spring.datasource.hikari.'),
    },
  };
}

/** The bean that this property declares, as it would stand under `beans`. */
export function beanDeclaredBy(properties: Properties, property: string): ValueMap | undefined {
  if (property === 'spring.datasource.url') return springDataSource(properties);
  const [, name] = /^camel\.beans\.([^.[]+)$/.exec(property) ?? [];
  if (name === undefined) return undefined;
  const [, type, given] = /^(.*?)(?:\((.*)\))?$/s.exec(propertyValue(properties, property) ?? '') ?? [];
  const values = [...(given ?? '').matchAll(/'([^']*)'|"([^"]*)"|([^\s,]+)/g)];
  return {
    name,
    type,
    constructors: Object.fromEntries(
      values.map(([, single, double, bare], at) => [at, single ?? double ?? bare]),
    ),
    properties: optionsUnder(properties, `${property}.`),
  };
}

/** `camel.main.durationMaxSeconds` and the like. Camel takes 0 and less as no limit. */
export function runLimit(properties: Properties, unit: 'Seconds' | 'Messages'): number {
  const spellings = [`camel.main.durationMax${unit}`, `camel.main.duration-max-${unit.toLowerCase()}`];
  const written = spellings.map((name) => propertyValue(properties, name)).find(Boolean) ?? '0';
  if (!/^-?\d+$/.test(written)) throw new Error(`camel.main.durationMax${unit} must be a whole number.`);
  return Number(written) > 0 ? Number(written) : Infinity;
}

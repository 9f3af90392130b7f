import { suggest } from '../../engine/suggest.js';

/** A bean's connection properties, by their JDBC names. They outrank those in its URL. */
export type JdbcProperties = Record<string, string | undefined>;

/** Turns the value of each known property into a driver's own options. */
export type PropertyTable<Options> = Record<string, (value: string) => Options>;

export function translateProperty<Options>(
  table: PropertyTable<Options>,
  name: string,
  value: string,
): Options {
  const translate = Object.hasOwn(table, name) ? table[name] : undefined;
  if (translate) return translate(value);
  throw new Error(`The JDBC property "${name}" is not supported. ${suggest(name, Object.keys(table))}`);
}

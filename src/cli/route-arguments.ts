import { Argument, InvalidArgumentError, Option } from 'commander';

export type Properties = Record<string, string>;

/** What every command that loads routes takes. */
export interface LoadFlags {
  property?: Properties;
  plugin?: string[];
}

export function pathsArgument(): Argument {
  return new Argument('[paths...]', 'route files, or folders of them').default(['routes'], 'routes');
}

function addProperty(pair: string, earlier: Properties | undefined): Properties {
  const equals = pair.indexOf('=');
  if (equals < 1) throw new InvalidArgumentError('Write it as key=value.');
  return { ...earlier, [pair.slice(0, equals)]: pair.slice(equals + 1) };
}

export function propertyOption(): Option {
  return new Option('--property <key=value>', 'a value for a placeholder; may be repeated').argParser(
    addProperty,
  );
}

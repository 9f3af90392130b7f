export type Environment = Readonly<Record<string, string | undefined>>;

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', f: '\f' };
const ENDS_IN_ESCAPE = /(?<!\\)(\\\\)*\\$/;

function unescape(text: string): string {
  return text.replace(/\\(?:u([0-9a-fA-F]{4})|(.))/gs, (_all, hex: string | undefined, letter: string) =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : (ESCAPES[letter] ?? letter),
  );
}

/** Without the spaces at its end, but for one that is escaped. */
function trimmed(value: string): string {
  const kept = value.trimEnd();
  return ENDS_IN_ESCAPE.test(kept) ? value.slice(0, kept.length + 1) : kept;
}

/** Reads Java's `.properties` format. */
export function parseProperties(text: string): Map<string, string> {
  const properties = new Map<string, string>();
  let line = '';
  for (const part of [...text.split(/\r\n|\r|\n/), ''].map((physical) => physical.trimStart())) {
    if (line === '' && /^([#!]|$)/.test(part)) continue;
    line += part;
    if (ENDS_IN_ESCAPE.test(part)) {
      line = line.slice(0, -1);
      continue;
    }
    const [, key = '', value = ''] = /^((?:\\.|[^\s=:\\])*)\s*[=:]?\s*(.*)$/s.exec(line) ?? [];
    properties.set(unescape(key), unescape(trimmed(value)));
    line = '';
  }
  return properties;
}

/** The values behind placeholders: `--property` first, then the environment, then `application.properties`. */
export class Properties {
  constructor(
    readonly overrides: ReadonlyMap<string, string>,
    readonly environment: Environment,
    private readonly fromFiles: ReadonlyMap<string, string>,
  ) {}

  names(): string[] {
    return [...new Set([...this.overrides.keys(), ...this.fromFiles.keys()])];
  }

  /** `shop.api-url` is also found as `SHOP_API_URL`, as in Camel. */
  fromEnvironment(name: string): string | undefined {
    const upper = name.toUpperCase().replace(/[.-]/g, '_');
    const found = [upper, name].find((spelling) => Object.hasOwn(this.environment, spelling));
    return found === undefined ? undefined : this.environment[found];
  }

  /** Only what a person wrote as a property may hold further placeholders: a secret is taken as it is. */
  find(name: string): { value: string; nests: boolean } | undefined {
    const fromEnvironment = this.overrides.has(name) ? undefined : this.fromEnvironment(name);
    const value = fromEnvironment ?? this.overrides.get(name) ?? this.fromFiles.get(name);
    return value === undefined ? undefined : { value, nests: fromEnvironment === undefined };
  }
}

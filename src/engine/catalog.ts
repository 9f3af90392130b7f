import type { Definition, Definitions, DocumentKind, Kind } from './definitions.js';
import { suggest } from './suggest.js';
import { whyUnsupported } from './unsupported.js';

export function unknownName(kind: Kind, name: string, known: string[]): Error {
  const what = `${kind === 'bean' ? 'bean type' : kind} "${name}"`;
  const advice = suggest(name, known);
  const why = whyUnsupported(kind, name);
  if (why === undefined) return new Error(`Unknown ${what}. ${advice}`);
  // Any Java class counts as unsupported, and so would a misspelling of one that we have.
  return new Error(
    `Unsupported ${what}: ${why}${kind === 'bean' && advice.startsWith('Did') ? ` ${advice}` : ''}`,
  );
}

/** Everything that route files can name. Each feature adds its own definitions before the routes load. */
export class Catalog {
  readonly documents: DocumentKind[] = [];
  private readonly definitions = new Map<string, Definition>();
  private readonly beanSources: ((name: string) => object | undefined)[] = [];

  add(...definitions: Definition[]): void {
    for (const definition of definitions) {
      this.definitions.set(`${definition.kind} ${definition.name}`, definition);
    }
  }

  all<K extends Kind>(kind: K): Definitions[K][] {
    return [...this.definitions.values()].filter((found): found is Definitions[K] => found.kind === kind);
  }

  get<K extends Kind>(kind: K, name: string): Definitions[K] {
    const definition = this.definitions.get(`${kind} ${name}`);
    if (definition) return definition as Definitions[K];
    const known = this.all(kind).map((other) => other.name);
    throw unknownName(kind, name, known);
  }

  /** Offers beans that the route files need not define. One they do define comes first. */
  addBeans(source: (name: string) => object | undefined): void {
    this.beanSources.push(source);
  }

  bean(name: string): object | undefined {
    for (const source of this.beanSources) {
      const bean = source(name);
      if (bean) return bean;
    }
    return undefined;
  }
}

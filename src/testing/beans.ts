import { z } from 'zod';
import { DataSource } from '../components/sql/data-source.js';
import { MemoryIdempotentRepository } from '../engine/beans/memory-repository.js';
import type { Catalog } from '../engine/catalog.js';

/** Lets `transacted` load. No `sql:` endpoint that names it is built. */
class AbsentDataSource extends DataSource {
  protected borrow(): Promise<never> {
    return Promise.reject(
      new Error('A test reaches no database but its own. Give the sql: endpoint a stub.'),
    );
  }

  stop(): Promise<void> {
    return Promise.resolve();
  }
}

const STAND_INS: [type: RegExp, create: () => object][] = [
  [/DataSource$/, () => new AbsentDataSource()],
  [/(?<!Memory)(Idempotent|MessageId)Repository$/, () => new MemoryIdempotentRepository(Infinity)],
  [/^arriero\.Partner$/, () => ({})],
];

/** Replaces the bean types that reach outside with ones that need no settings. */
export function isolateBeans(catalog: Catalog): void {
  for (const definition of catalog.all('bean')) {
    const [, create] = STAND_INS.find(([type]) => type.test(definition.name)) ?? [];
    if (create) catalog.add({ ...definition, options: z.unknown(), create });
  }
}

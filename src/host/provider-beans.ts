import type { DynamicModule, Type } from '@nestjs/common';
import type { ModulesContainer } from '@nestjs/core';

type Imported = Type | DynamicModule;

/** By what they declare: in Nest's own graph every module also imports the application's global ones. */
function withImports(module: Imported): Type[] {
  const type = 'module' in module ? module.module : module;
  const declared = (Reflect.getMetadata('imports', type) ?? []) as Imported[];
  const added = 'module' in module ? ((module.imports ?? []) as Imported[]) : [];
  return [type, ...[...declared, ...added].flatMap(withImports)];
}

/** `OrderService` also answers to `orderService`, the name that Spring would give it. */
function namesOf(token: unknown): string[] {
  if (typeof token === 'string') return [token];
  if (typeof token !== 'function') return [];
  return [token.name, token.name.charAt(0).toLowerCase() + token.name.slice(1)];
}

/** Finds the application's providers by string token or class name. Those of `own` and of Nest stay hidden. */
export function providerBeans(
  modules: ModulesContainer,
  own: Imported[],
): (name: string) => object | undefined {
  const hidden = new Set(own.flatMap(withImports));
  return (name) => {
    const providers = [...modules.values()]
      .filter(({ metatype }) => !hidden.has(metatype) && metatype.name !== 'InternalCoreModule')
      .flatMap(({ providers, metatype }) => [...providers.values()].filter(({ token }) => token !== metatype))
      .filter(({ token }) => namesOf(token).includes(name) && !/^(ModuleRef|ApplicationConfig)$/i.test(name));
    if (providers.some((provider) => provider.isTransient || !provider.isDependencyTreeStatic())) {
      throw new Error(`The provider "${name}" has no single instance. Give it Nest's default scope.`);
    }
    const [bean, other] = new Set(providers.map(({ instance }): unknown => instance));
    if (other)
      throw new Error(`Several providers go by "${name}". Give the one you mean a token of its own.`);
    return (typeof bean === 'object' || typeof bean === 'function') && bean !== null ? bean : undefined;
  };
}

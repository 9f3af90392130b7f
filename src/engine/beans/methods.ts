import { suggest } from '../suggest.js';

export type Method = (...parameters: unknown[]) => unknown;

const NEST_HOOKS = /^(onModule(Init|Destroy)|(on|before)Application(Bootstrap|Shutdown))$/;

/** What the bean and its classes define, short of `Object`. Getters are not run. */
function methodsOf(bean: object): Map<string, Method> {
  const methods = new Map<string, Method>();
  const isRoot = (holder: object): boolean => holder !== bean && Object.getPrototypeOf(holder) === null;
  for (let holder: object | null = bean; holder && !isRoot(holder); holder = Reflect.getPrototypeOf(holder)) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      if (typeof value !== 'function' || name === 'constructor' || NEST_HOOKS.test(name)) continue;
      if (!methods.has(name)) methods.set(name, (value as Method).bind(bean));
    }
  }
  return methods;
}

export function findMethod(bean: object, name: string): Method | undefined {
  return methodsOf(bean).get(name);
}

export function requireMethod(bean: object, reference: string, name: string): Method {
  const methods = methodsOf(bean);
  const method = methods.get(name);
  if (method) return method;
  throw new Error(`The bean "${reference}" has no method "${name}". ${suggest(name, methods.keys())}`);
}

export function onlyMethodName(bean: object, reference: string): string {
  const [name, ...others] = methodsOf(bean).keys();
  if (name === undefined) throw new Error(`The bean "${reference}" has no method to call.`);
  if (others.length === 0) return name;
  throw new Error(`Say which "method" of the bean "${reference}" to call: ${[name, ...others].join(', ')}.`);
}

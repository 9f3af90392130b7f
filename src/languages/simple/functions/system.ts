// Settings are named by the route's own text and read at load, so a message can never choose one.
import { randomBytes, randomInt, randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { illegalArgument } from '../../../engine/errors.js';
import { nullary, ofValues, type FunctionTable, type SimpleFunction } from '../call.js';
import { integerOf } from '../methods.js';

const environment: SimpleFunction = (call) => {
  if (!/^[.:]./.test(call.rest.text)) throw new Error('Write this as in ${env.NAME}.');
  const value = call.grammar.context.property(call.word(call.rest.slice(1))) ?? null;
  return () => value;
};

export const systemFunctions: FunctionTable = {
  env: environment,
  sysenv: environment,
  hostname: nullary(() => hostname()),

  properties(call) {
    const written = call.afterColon('properties:name:default');
    const colon = written.find(/:/y);
    const name = call.word(written.slice(0, colon));
    const value = call.grammar.context.property(name);
    if (value !== undefined) return () => value;
    if (colon < written.text.length) return call.grammar.template(written.slice(colon + 1));
    return () => {
      throw illegalArgument(`The property "${name}" is not set, and has no default`);
    };
  },

  propertiesExist(call) {
    const name = call.word(call.afterColon('propertiesExist:name'));
    const exists = call.grammar.context.property(name.replace(/^!/, '')) !== undefined;
    return () => exists !== name.startsWith('!');
  },

  random: ofValues(1, 2, (bounds) =>
    randomInt(bounds.length > 1 ? integerOf(bounds[0]) : 0, integerOf(bounds.at(-1))),
  ),

  uuid(call) {
    const kind = call.word(call.arguments(0, 1)[0], 'default').toLowerCase();
    if (kind === 'random') return () => randomUUID();
    if (!['default', 'classic', 'short', 'simple'].includes(kind)) {
      throw new Error('A uuid is one of: default, classic, short, simple, random.');
    }
    // Camel counts these up within one process. Random ones stay unique across restarts and replicas.
    return () =>
      randomBytes(16)
        .toString('hex')
        .toUpperCase()
        .replace(/(?<=^.{15})./, '-');
  },
};

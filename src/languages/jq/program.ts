import type { Jq } from 'jq-wasm';
import { RouteError } from '../../engine/errors.js';
import type { Exchange, Expression } from '../../engine/exchange.js';
import { asJsonNode, parseJson, peekJson, stringifyJson } from '../../engine/json.js';
import { optionalPackage } from '../../engine/optional-package.js';
import { toText } from '../../engine/values.js';

/** Camel's additions to jq. What they read goes in as data, beside the body, and never into the program. */
const STORES: Record<string, (exchange: Exchange) => Iterable<[string, unknown]>> = {
  header: ({ headers }) => [...headers].map(([name, value]) => [name.toLowerCase(), value]),
  property: ({ properties }) => properties,
  variable: ({ variables }) => variables,
};

let loading: Promise<Jq> | undefined;
let loaded: Jq | undefined;

/** Must end before `compileJq`, which cannot wait because Simple's parser calls it. */
export async function loadJq(): Promise<void> {
  const library = await optionalPackage('jq-wasm', 'The language jq', () => import('jq-wasm'));
  loaded = await (loading ??= library.loadJq());
}

function definitionOf(store: string, position: number): string {
  const key = store === 'header' ? '$name | ascii_downcase' : '$name';
  return `def ${store}($name; $default): $__message[${position}][${key}] // $default; def ${store}($name): ${store}($name; null);`;
}

/** As in Camel, each value is read as text. */
function textsOf(entries: Iterable<[string, unknown]>): unknown {
  return Object.fromEntries(
    [...entries].map(([name, value]) => [name, value === null ? null : toText(value)]),
  );
}

/** jq's first line, less its place in our wrapping and the values it quotes, which may be private. */
function reasonIn(stderr: string): string {
  const line = /^jq: error.*/m.exec(stderr)?.[0] ?? stderr.trim();
  return line
    .replace(/^jq: error(?: \(at [^)]*\))?:? | at <top-level>.*/g, '')
    .replace(/\b(string|number|object|array) \(.*?\)(?= [a-z]|$)/g, '$1');
}

/** Gives all that the program puts out. Throws at once for one that does not compile. */
export function compileJq(source: string, input: Expression): (exchange: Exchange) => unknown[] {
  const jq = loaded;
  if (!jq) throw new Error('jq cannot be used here: put its result in a variable first.');
  const stores = Object.entries(STORES).filter(([name]) => new RegExp(`\\b${name}\\s*\\(`).test(source));
  const definitions = stores.map(([name], index) => definitionOf(name, index + 1)).join(' ');
  const prelude = `. as $__message | def body: $__message[0]; ${definitions}`;
  const filter = source.trim() === '' ? '.' : source;

  const check = jq.raw('null', `${prelude} empty | ${filter}`);
  if (check.exitCode !== 0) throw new Error(`This is not a jq program: ${reasonIn(check.stderr)}`);

  const program = `${prelude} body | ${filter}`;
  return (exchange) => {
    const message = [peekJson(input(exchange)), ...stores.map(([, read]) => textsOf(read(exchange)))];
    const { stdout, stderr, exitCode } = jq.raw(stringifyJson(message), program, ['-c']);
    if (exitCode === 0) return stdout.match(/[^\n]+/g)?.map((line) => asJsonNode(parseJson(line))) ?? [];
    const reason = `jq failed: ${reasonIn(stderr)}`;
    const cause = new RouteError('net.thisptr.jackson.jq.exception.JsonQueryException', reason);
    throw new RouteError('org.apache.camel.RuntimeCamelException', reason, { cause, blame: 'invalid' });
  };
}

/** No output is null, one is itself, and several are a list. */
export function jqValue(source: string, input: Expression): Expression {
  const run = compileJq(source, input);
  return (exchange) => {
    const outputs = run(exchange);
    return outputs.length > 1 ? outputs : (outputs[0] ?? null);
  };
}

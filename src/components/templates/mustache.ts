import { extname } from 'node:path';
import { z } from 'zod';
import { defineComponent, type BuildContext } from '../../engine/definitions.js';
import type { Exchange } from '../../engine/exchange.js';
import { oneOf, text } from '../../engine/options.js';
import { caseBlind, entryOf, isList, isMap, toText } from '../../engine/values.js';
import { templateShape } from './shared-options.js';

/** The library's parse of one tag or stretch of text. Sections hold their content in `children`. */
type Span = [type: string, value: string, start: number, end: number, children?: unknown];
/** `stack` holds the values of the open sections, innermost first. */
type Render = (stack: unknown[]) => string;
type Parse = (template: string) => Span[];

const MAX_PARTIAL_DEPTH = 10;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function escapeHtml(value: string): string {
  // eslint-disable-next-line no-control-regex -- Camel escapes line breaks and the like too.
  return value.replace(/[&<>"'`=\x00-\x0d]/g, (found) => ENTITIES[found] ?? `&#${found.charCodeAt(0)};`);
}

/** Only a map's own entries and a few facts of lists can be named, so a template reaches no prototype. */
function member(value: unknown, name: string): unknown {
  if (isMap(value)) return entryOf(value, name);
  if (!isList(value)) return undefined;
  if (name === 'size') return value.length;
  if (name === 'empty' || name === 'isEmpty') return value.length === 0;
  return /^\d+$/.test(name) ? value[Number(name)] : undefined;
}

function lookUp(path: string): (stack: unknown[]) => unknown {
  if (path === '.') return (stack) => stack[0];
  const [first = '', ...rest] = path.split('.');
  return (stack) => {
    const owner = stack.find((scope) => member(scope, first) !== undefined);
    return rest.reduce(member, member(owner, first));
  };
}

/** What a section repeats over: a list's items, nothing for a false value, and any other value once. */
function turnsOf(value: unknown): unknown[] {
  if (isList(value)) return value;
  return value === undefined || value === null || value === false || value === '' ? [] : [value];
}

/** The library parses. Rendering is ours, because its own follows prototypes and calls what it finds there. */
class TemplateCompiler {
  constructor(
    private readonly parse: Parse,
    private readonly context: BuildContext,
  ) {}

  async file(reference: string, depth = 0): Promise<Render> {
    if (depth > MAX_PARTIAL_DEPTH) throw new Error(`Partials nest deeper than ${MAX_PARTIAL_DEPTH}.`);
    const partial = (name: string): Promise<Render> => {
      const file = extname(name) === '' ? name + extname(reference) : name;
      return this.file(
        reference.replace(/[^/:]*$/, () => file),
        depth + 1,
      );
    };
    return this.spans(this.parse(await this.context.resource(reference)), partial);
  }

  private async spans(spans: Span[], partial: (name: string) => Promise<Render>): Promise<Render> {
    const parts: Render[] = [];
    for (const [type, value, , , children] of spans) {
      const read = lookUp(value);
      if (type === 'text') parts.push(() => value);
      else if (type === 'name') parts.push((stack) => escapeHtml(toText(read(stack) ?? null)));
      else if (type === '&') parts.push((stack) => toText(read(stack) ?? null));
      else if (type === '>') parts.push(await partial(value));
      else if (type === '#' || type === '^') {
        const inner = await this.spans(children as Span[], partial);
        parts.push((stack) => {
          const turns = turnsOf(read(stack));
          if (type === '^') return turns.length === 0 ? inner(stack) : '';
          return turns.map((turn) => inner([turn, ...stack])).join('');
        });
      }
    }
    return (stack) => parts.reduce((result, part) => result + part(stack), '');
  }
}

function viewOf(exchange: Exchange): unknown {
  const headers = caseBlind(Object.fromEntries(exchange.headers));
  const variables = Object.fromEntries(exchange.variables);
  const properties = Object.fromEntries(exchange.properties);
  return {
    body: exchange.body,
    headers,
    header: headers,
    variables,
    variable: variables,
    exchangeProperties: properties,
    exchangeProperty: properties,
    exchangeId: exchange.id,
  };
}

export const mustache = defineComponent({
  name: 'mustache',
  description:
    'Replaces the body with a filled Mustache template, which can read `body`, `headers`, `variables` and `exchangeProperties`. Double braces escape HTML, and triple braces do not.',
  path: ['resourceUri'],
  options: z.strictObject({
    resourceUri: text().describe("The template's file."),
    encoding: oneOf('UTF-8').optional().describe('Templates are UTF-8.'),
    startDelimiter: text().default('{{').describe('What opens a tag.'),
    endDelimiter: text().default('}}').describe('What closes a tag.'),
    ...templateShape,
  }),

  async producer({ resourceUri, startDelimiter, endDelimiter }, context) {
    const { default: library } = await import('mustache');
    const parse: Parse = (template) => library.parse(template, [startDelimiter, endDelimiter]) as Span[];
    const render = await new TemplateCompiler(parse, context).file(resourceUri);
    return (exchange) => {
      exchange.body = render([viewOf(exchange)]);
    };
  },
});

// The words on a route's graph. They come from the file's own text, so no placeholder's value is among them.
import { beforePlaceholders } from './loading/placeholders.js';
import { showUri } from './loading/uri.js';
import { isList, isMap, type ValueMap } from './values.js';

const LONGEST_LABEL = 80;
const ENDPOINT_STEPS = ['to', 'toD', 'wireTap', 'poll'];
const CONDITION_STEPS = ['filter', 'loop', 'split', 'validate'];
const NAMING_OPTIONS = ['name', 'ref', 'pattern', 'type', 'exceptionType'];
const SHOWN_LANGUAGES = ['simple', 'jsonpath', 'jq', 'header', 'variable', 'exchangeProperty', 'tokenize'];

/** Each outermost placeholder as its name alone: its default may be a secret too. */
function withBarePlaceholders(text: string): string {
  let shown = '';
  let depth = 0;
  let naming = false;
  for (const piece of text.split(/(\{\{|\}\})/)) {
    if (piece === '{{') naming = depth++ === 0;
    else if (depth === 0) shown += piece;
    else if (piece === '}}') depth--;
    else if (naming) shown += `{{${/^[?!]?(?:env:|sys:)?([\w.-]*)/.exec(piece)?.[1] ?? ''}}}`;
    if (piece === '}}') naming = false;
  }
  return shown;
}

function textAt(node: ValueMap, key: string): string | undefined {
  const text = beforePlaceholders(node, key);
  return typeof text === 'string' && text !== '' ? withBarePlaceholders(text) : undefined;
}

export function shortened(label: string): string {
  const characters = Array.from(label.replace(/\s+/g, ' ').trim());
  return characters.length > LONGEST_LABEL
    ? `${characters.slice(0, LONGEST_LABEL - 1).join('')}…`
    : characters.join('');
}

/** The `direct:` or `seda:` name at `key`, spelt one way for its callers and its route. */
export function linkAt(node: ValueMap, key: string): string | undefined {
  const uri = node[key];
  const [, scheme, path] =
    /^\s*(direct|seda)(?::(?:\/\/)?([^?]*))?(?:\?|$)/.exec(typeof uri === 'string' ? uri : '') ?? [];
  const name = (isMap(node.parameters) ? node.parameters.name : undefined) ?? path;
  return scheme !== undefined && typeof name === 'string' ? `${scheme}:${name.trim()}` : undefined;
}

export function endpointAt(node: ValueMap, key: string): string {
  return linkAt(node, key) ?? showUri(textAt(node, key) ?? '');
}

/** Where a step that sends or fetches has its address, in the short form or the long. */
export function addressOf(name: string, step: ValueMap): [ValueMap, string] | undefined {
  const options = step[name];
  if (ENDPOINT_STEPS.includes(name)) return isMap(options) ? [options, 'uri'] : [step, name];
  if (!['enrich', 'pollEnrich'].includes(name) || !isMap(options)) return undefined;
  const holder = isMap(options.expression) ? options.expression : options;
  const language = ['constant', 'simple'].find((candidate) => candidate in holder);
  if (language === undefined) return undefined;
  const written = holder[language];
  return isMap(written) ? [written, 'expression'] : [holder, language];
}

export function conditionOf(clause: ValueMap): string | undefined {
  const holder = isMap(clause.expression) ? clause.expression : clause;
  const language = SHOWN_LANGUAGES.find((candidate) => candidate in holder);
  if (language === undefined) return undefined;
  const written = holder[language];
  return isMap(written) ? textAt(written, 'expression') : textAt(holder, language);
}

export function exceptionsOf({ exception }: ValueMap): string {
  const classes = isList(exception) ? exception : [exception];
  return classes.flatMap((name) => (typeof name === 'string' ? name.split('.').slice(-1) : [])).join(', ');
}

/** What a step acts on, but never a value that it sets or logs. */
function subjectOf(name: string, step: ValueMap): string | undefined {
  const options = step[name];
  const address = addressOf(name, step);
  if (address) return endpointAt(...address);
  if (name === 'log') return isMap(options) ? textAt(options, 'loggingLevel') : undefined;
  if (!isMap(options)) return textAt(step, name);
  if (CONDITION_STEPS.includes(name)) return conditionOf(options);
  if (name.endsWith('marshal'))
    return Object.keys(options).find((key) => !/^(id|description|note)$/.test(key));
  return NAMING_OPTIONS.map((key) => textAt(options, key)).find(Boolean);
}

export function stepLabel(name: string, step: ValueMap): string {
  const subject = subjectOf(name, step);
  return name === 'to' ? (subject ?? name) : `${name} ${subject ?? ''}`;
}

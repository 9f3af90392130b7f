import { isMap, isPair, isScalar, parseDocument, visit } from 'yaml';
import type { SourceFile } from './learner-files.js';

/** The SQL of one step, as it stands in its file. */
export interface WrittenQuery {
  file: SourceFile;
  offset: number;
  text: string;
  /** Its step's `variableReceive`. */
  variable: string | undefined;
}

export function queriesIn(file: SourceFile): WrittenQuery[] {
  if (!file.name.endsWith('.camel.yaml')) return [];
  const queries: WrittenQuery[] = [];
  visit(parseDocument(file.code), {
    Pair(_, { key, value }, ancestors) {
      if (!isScalar(key) || !isScalar(value) || !value.range) return;
      const names = [...ancestors.filter(isPair).map((pair) => String(pair.key)), String(key)];
      const isSql = key.value === 'query' || String(value.value).startsWith('sql:');
      // There Simple writes the text of the SQL itself, so other rules hold.
      if (!isSql || names.includes('toD')) return;
      const [start, end] = value.range;
      const quotes = value.type === 'QUOTE_SINGLE' || value.type === 'QUOTE_DOUBLE' ? 1 : 0;
      const written = file.code.slice(start + quotes, end - quotes);
      const variable = ancestors
        .filter(isMap)
        .map((map) => map.get('variableReceive'))
        .findLast((name) => typeof name === 'string');
      // Inside YAML's single quotes, each of SQL's is written twice. The space keeps every offset as it was.
      const text = value.type === 'QUOTE_SINGLE' ? written.replaceAll("''", "' ") : written;
      queries.push({ file, offset: start + quotes, text, variable });
    },
  });
  return queries;
}

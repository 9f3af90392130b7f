import { Lexer } from 'yaml';

const blanked = (text: string): string => text.replace(/[^\n]/g, ' ');

// The lexer puts these between the pieces of the text, and they are no part of it.
const [DOCUMENT_MARK, FLOW_END_MARK, SCALAR_MARK] = ['\x02', '\x18', '\x1f'];

function yamlWithoutComments(text: string): string {
  let [kept, previous] = ['', ''];
  for (const piece of new Lexer().lex(text)) {
    const isComment = piece.startsWith('#') && previous !== SCALAR_MARK;
    if (![DOCUMENT_MARK, FLOW_END_MARK, SCALAR_MARK].includes(piece))
      kept += isComment ? blanked(piece) : piece;
    previous = piece;
  }
  return kept;
}

/** A route file or a mapping with spaces in place of its comments, so that all else stays on its line. */
export function withoutComments(name: string, written: string): string {
  const text = written.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
  if (/\.ya?ml$/.test(name)) return yamlWithoutComments(text);
  return name.endsWith('.jsonata') ? text.replace(/\/\*[^]*?\*\//g, blanked) : text;
}

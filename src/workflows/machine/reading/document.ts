// A definition's text as JSON data that remembers where each part was written.
import { readNumber } from '../../../engine/exact-number.js';
import { JSON_KEYWORDS, JSON_NUMBER } from '../../../engine/json.js';
import { LoadError } from '../../../engine/loading/faults.js';
import { checkFileSize, parseYaml, type ScalarReader } from '../../../engine/loading/source.js';

/** Only what JSON would call a number is one, so a postcode such as 01234 keeps its zero. */
const readScalar: ScalarReader = ({ source = '', type, tag }, place) => {
  if (tag?.startsWith('!'))
    throw LoadError.at(place, `The tag ${tag} means nothing here. Write the value itself.`);
  if (type !== 'PLAIN' || tag?.endsWith(':str')) return source;
  if (/^(null|Null|NULL|~|)$/.test(source)) return null;
  if (/^(true|True|TRUE|false|False|FALSE)$/.test(source)) return /^t/i.test(source);
  return JSON_NUMBER.test(source) ? readNumber(source) : source;
};

/** In a JSON file, a bare word such as `ture` is a slip, and must not become text. */
const readJsonScalar: ScalarReader = (scalar, place) => {
  const { source = '', type } = scalar;
  const isJson = type === 'QUOTE_DOUBLE' || JSON_KEYWORDS.has(source) || JSON_NUMBER.test(source);
  if (isJson) return readScalar(scalar, place);
  throw LoadError.at(place, 'Not valid JSON: expected text in double quotes, a number, true, false or null.');
};

export function readDocument(text: string, file: string): unknown {
  checkFileSize(Buffer.byteLength(text), file);
  const clean = text.replace(/^\uFEFF/, '');
  if (!/\.json$/i.test(file)) return parseYaml(clean, file, readScalar);
  try {
    // JSON is YAML too, and the YAML reader knows places and notices repeated keys.
    return parseYaml(clean, file, readJsonScalar);
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
    throw new LoadError(
      error.faults.map((fault) => ({ ...fault, message: fault.message.replace('valid YAML', 'valid JSON') })),
    );
  }
}

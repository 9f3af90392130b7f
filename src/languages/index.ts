import type { LanguageDefinition } from '../engine/definitions.js';
import { constant } from './constant.js';
import { jsonpath } from './jsonpath/jsonpath.js';
import { exchangeProperty, header, variableLanguage } from './lookups.js';
import { simple } from './simple/simple.js';

export const languages: LanguageDefinition[] = [
  constant,
  exchangeProperty,
  header,
  jsonpath,
  simple,
  variableLanguage,
];

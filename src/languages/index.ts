import type { LanguageDefinition } from '../engine/definitions.js';
import { constant } from './constant.js';
import { exchangeProperty, header, variableLanguage } from './lookups.js';
import { simple } from './simple/simple.js';

export const languages: LanguageDefinition[] = [constant, exchangeProperty, header, simple, variableLanguage];

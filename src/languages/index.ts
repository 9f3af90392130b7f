import type { LanguageDefinition } from '../engine/definitions.js';

export const languages: LanguageDefinition[] = [];

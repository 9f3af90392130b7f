import type { FormatDefinition } from '../engine/definitions.js';

export const formats: FormatDefinition[] = [];

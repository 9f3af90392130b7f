import type { FormatDefinition } from '../engine/definitions.js';
import { json } from './json.js';

export const formats: FormatDefinition[] = [json];

import type { FormatDefinition } from '../engine/definitions.js';
import { json } from './json.js';
import { x12 } from './x12/x12.js';

export const formats: FormatDefinition[] = [json, x12];

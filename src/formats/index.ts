import type { FormatDefinition } from '../engine/definitions.js';
import { base64 } from './base64.js';
import { csv } from './csv/csv.js';
import { json } from './json.js';
import { x12 } from './x12/x12.js';
import { yaml } from './yaml.js';

export const formats: FormatDefinition[] = [base64, csv, json, x12, yaml];

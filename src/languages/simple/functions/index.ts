import type { SimpleFunction } from '../call.js';
import { dateFunctions } from './dates.js';
import { fileFunctions } from './files.js';
import { jsonFunctions } from './json.js';
import { messageFunctions } from './message.js';
import { systemFunctions } from './system.js';
import { textFunctions } from './text.js';
import { valueFunctions } from './values.js';

/** Everything that may follow `${`. To add a function, add an entry to the table of its topic. */
export const FUNCTIONS = new Map<string, SimpleFunction>(
  Object.entries({
    ...messageFunctions,
    ...textFunctions,
    ...valueFunctions,
    ...dateFunctions,
    ...fileFunctions,
    ...jsonFunctions,
    ...systemFunctions,
  }),
);

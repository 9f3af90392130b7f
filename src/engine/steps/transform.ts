import type { StepDefinition } from '../definitions.js';
import { setBody } from './set-body.js';

export const transform: StepDefinition = {
  ...setBody,
  name: 'transform',
  description: 'The same as `setBody`.',
};

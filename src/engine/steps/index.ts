import type { StepDefinition } from '../definitions.js';
import { choice } from './choice.js';
import { setBody } from './set-body.js';
import { to } from './to.js';

export const steps: StepDefinition[] = [choice, setBody, to];

// Option types that several steps share.
import { z } from 'zod';
import { noEffectText } from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import { isList } from '../../message/values.js';
import { longForm } from '../model/items.js';
import type { StepNode } from '../model/step-tree.js';

/**
 * The steps that a pattern governs. If it has none of its own, the model gives it those after it. With `branches`,
 * each of its steps stands alone, and none takes those after it.
 */
export function ownSteps(governs: 'sequence' | 'branches' = 'sequence'): z.ZodType<StepNode[]> {
  return z
    .custom<StepNode[]>((value) => isList(value) && value.length > 0, {
      error: phrase(
        'must list at least one step: indent under it the steps that it governs',
        'debe listar al menos un paso: pon debajo, con más sangría, los pasos que gobierna',
      ),
    })
    .meta({ role: 'steps', governs, description: 'The steps to run.' });
}

/** An optional mapping of options, which may be written with nothing after its colon. */
export function mayBeEmpty<T>(options: z.ZodType<T>): z.ZodOptional<z.ZodType<T>> {
  return z.preprocess((written) => longForm(written, undefined), options).optional();
}

export const threadShape = { executorService: noEffectText() };

/** An option that would change behaviour, and that fails the load with what to do. */
export function unsupported(advice: string, spanish: string): z.ZodOptional<z.ZodNever> {
  return z
    .never({ error: phrase(`is not supported: ${advice}`, `no se admite: ${spanish}`) })
    .optional()
    .describe(`Not supported: ${advice}.`);
}

// Option types that several steps share.
import { z } from 'zod';
import { noEffectText, text } from '../options.js';
import { isList } from '../values.js';

/** Errors are matched by the whole name, so a short one would silently never match. */
export function javaClassName(): z.ZodString {
  return text()
    .trim()
    .regex(/^[\w$]+(\.[\w$]+)+$/, 'must be a whole Java class name, such as java.lang.Exception');
}

/** The loader has already given a pattern with no steps of its own the steps after it. */
export function ownSteps(): z.ZodType<unknown[]> {
  return z
    .custom<unknown[]>((value) => isList(value) && value.length > 0, {
      error: 'must list at least one step: indent under it the steps that it governs',
    })
    .meta({ role: 'steps', description: 'The steps to run.' });
}

export const threadShape = { executorService: noEffectText() };

/** An option that would change behaviour, and that fails the load with what to do. */
export function unsupported(advice: string): z.ZodOptional<z.ZodNever> {
  return z
    .never({ error: `is not supported: ${advice}` })
    .optional()
    .describe(`Not supported: ${advice}.`);
}

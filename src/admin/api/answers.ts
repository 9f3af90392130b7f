import { applyDecorators, HttpCode, SetMetadata } from '@nestjs/common';
import { z } from 'zod';

export const ANSWER = 'arriero:answer';

export interface Answer {
  summary: string;
  schema: z.ZodType;
  status: number;
}

/** Sets a route's status, and tells the OpenAPI document what it does and gives. `Checked` tells what it takes. */
export function Answers(summary: string, schema: z.ZodType, status = 200): MethodDecorator {
  return applyDecorators(HttpCode(status), SetMetadata(ANSWER, { summary, schema, status } satisfies Answer));
}

export function listOf(item: z.ZodType): z.ZodType {
  return z.object({
    items: z.array(item),
    next: z.string().nullable().describe('The `cursor` of the next page; null on the last.'),
  });
}

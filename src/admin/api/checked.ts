import { BadRequestException, type ArgumentMetadata, type PipeTransform } from '@nestjs/common';
import type { z } from 'zod';

const PLACES = { body: 'body', query: 'query', param: 'path', custom: 'request' };

/** Validates one argument of a route. The schema stays in the route's metadata, where a description can find it. */
export class Checked<Schema extends z.ZodType> implements PipeTransform {
  constructor(readonly schema: Schema) {}

  transform(value: unknown, { type, data }: ArgumentMetadata): z.output<Schema> {
    // A filter left empty, as in `?state=&channel=`, is not set; a missing body has no fields.
    const given =
      type === 'query'
        ? Object.fromEntries(Object.entries(value as object).filter(([, item]) => item !== ''))
        : (value ?? {});
    const result = this.schema.safeParse(given);
    if (result.success) return result.data;
    const faults = result.error.issues.map(({ path, message }) => {
      const field = data ?? path.join('.');
      return `In the ${PLACES[type]}${field && `, "${field}"`}: ${message.slice(0, 200)}.`;
    });
    throw new BadRequestException(faults.join(' '));
  }
}

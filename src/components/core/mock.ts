import { z } from 'zod';
import { defineComponent } from '../../engine/definitions.js';
import { flag, integer, text } from '../../engine/options.js';
import { toText } from '../../engine/values.js';

const forJavaTests = integer().optional().describe('No effect: no message is kept or checked.');

export const mock = defineComponent({
  name: 'mock',
  description:
    'Takes the message and leaves it as it is. It stands in for an endpoint that is still to come.',
  path: ['name'],
  options: z.strictObject({
    name: text().describe("The mock's name."),
    log: flag().default(false).describe('Whether to log each body.'),
    expectedCount: forJavaTests,
    retainFirst: forJavaTests,
    retainLast: forJavaTests,
    reportGroup: forJavaTests,
  }),
  producer:
    ({ name, log }, context) =>
    ({ body }) => {
      if (log) context.log.info(`mock:${name} received: ${toText(body)}`);
    },
});

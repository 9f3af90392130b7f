import { z } from 'zod';
import { defineStep } from '../definitions.js';
import { fieldsAbout } from '../log-fields.js';
import { oneOf, text } from '../options.js';
import { LOG_LEVELS } from '../ports.js';
import { toText } from '../values.js';

export const log = defineStep({
  name: 'log',
  description: "Writes one line to the log, with the route's id and the variables `llave` and `correlacion`.",
  shorthand: 'message',
  options: z.strictObject({
    message: text().describe('The line, in Simple.'),
    loggingLevel: oneOf(...LOG_LEVELS, 'off')
      .default('info')
      .describe('The level. Below `LOG_LEVEL`, the message is not even evaluated.'),
    logName: text().optional().describe('Written as the field `logger`.'),
    marker: text().optional().describe('Written as the field `marker`.'),
  }),
  async create({ message, loggingLevel: level, logName, marker }, context) {
    const line = await context.simple(message);
    if (level === 'off' || !context.log.enabled(level)) return () => undefined;
    const fields = { route: context.routeId, logger: logName, marker };
    return (exchange) => {
      context.log.write(level, toText(line(exchange)), { ...fields, ...fieldsAbout(exchange) });
    };
  },
});

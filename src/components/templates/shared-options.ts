import { flag } from '../../engine/options.js';

export const templateShape = {
  allowTemplateFromHeader: flag()
    .refine(
      (allowed) => !allowed,
      'cannot be true: a message never supplies code. Pick a template with choice',
    )
    .optional()
    .describe('Only `false`: a template never comes from a message.'),
  allowContextMapAll: flag().optional().describe("No effect: a template reads the message's data only."),
  contentCache: flag().optional().describe('No effect: the template is read once, at load.'),
  lazyStartProducer: flag().optional().describe('No effect.'),
};

// The model has put a Kamelet's steps in the tree by the time that these are built. They give the reference and the
// editor their text, and let a route test put a stub in a Kamelet's place.
import { z } from 'zod';
import { mapping, text } from '../../environment/options.js';
import { defineComponent, defineEntry, defineStep, type Definition } from '../definitions.js';
import { steps } from '../model/step-options.js';
import { routeTemplateOptions, templatedRouteOptions } from '../model/templates/template-options.js';

export const kameletStep = defineStep({
  name: 'kamelet',
  description:
    "Runs an action or sink Kamelet. Wherever the Kamelet sends to `kamelet:sink`, this step's `steps` run, or the rest of the route if it has none. So a Kamelet that splits runs them once for each part.",
  shorthand: 'name',
  options: z.strictObject({
    name: text().describe("The Kamelet's name, with any properties after a `?`."),
    parameters: mapping().optional().describe("The Kamelet's properties."),
    steps: steps(),
  }),
  create: ({ name, parameters }, context) =>
    context.producer({ uri: `kamelet:${name.replace(/^kamelet:/, '')}`, parameters }),
});

const kameletComponent = defineComponent({
  name: 'kamelet',
  description:
    'A Kamelet or a route template: a source in `from`, and an action or a sink in `to`. Every other option is one of its properties.',
  reach: 'process',
  allowsDryRun: true,
  path: ['templateId'],
  options: z.looseObject({
    templateId: text().describe(
      'The name of the Kamelet or route template. Write `NAME/ID` to also apply the properties `camel.kamelet.NAME.ID.*`.',
    ),
  }),
  producer: (options, context) => context.kamelet(options),
  consumer() {
    throw new Error('A Kamelet can start only a route that a route file holds.');
  },
});

export const templateDefinitions: Definition[] = [
  kameletComponent,
  defineEntry({
    name: 'routeTemplate',
    description:
      'A route with parameters, for `templatedRoute` and `kamelet:` in any file. Alone it runs nothing.',
    phase: 'settings',
    options: routeTemplateOptions,
    create: () => undefined,
  }),
  defineEntry({
    name: 'templatedRoute',
    description: 'A route that is made from a template.',
    phase: 'routes',
    options: templatedRouteOptions,
    create: () => undefined,
  }),
];

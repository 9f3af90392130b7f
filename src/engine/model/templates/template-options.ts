import { z } from 'zod';
import { flag, mapping, must, text } from '../../../environment/options.js';
import { groupOption } from '../route-options.js';
import { annotationShape } from '../step-options.js';

const localBeans = z
  .array(mapping(), must('a list of beans', 'una lista de beans'))
  .default([])
  .describe("Beans that only this route sees, written as under `beans`. `{{NAME}}` gives a bean's name.");

export const routeTemplateOptions = z.strictObject({
  id: text().describe('The name by which `templatedRoute` and `kamelet:` ask for it.'),
  description: annotationShape.description,
  note: annotationShape.note,
  parameters: z
    .array(
      z.strictObject({
        name: text().describe('What `{{NAME}}` stands for in the route.'),
        defaultValue: text().optional().describe('Its value where a use gives none.'),
        required: flag().default(true).describe('Whether a use must give it, if it has no default.'),
        description: annotationShape.description,
      }),
    )
    .default([])
    .describe("The template's parameters. Each has a `name`, and may have a `defaultValue` and `required`."),
  beans: localBeans,
  route: mapping().optional().describe('The route, as under `route`.'),
  from: mapping().optional().describe("The route's `from`, as a short form of `route`."),
});

export const templatedRouteOptions = z.strictObject({
  routeTemplateRef: text().describe("The template's `id`, or a Kamelet's name."),
  routeId: text().optional().describe("The new route's id."),
  prefixId: text()
    .optional()
    .describe("Accepted, and not needed: a step's id need only be unique in its route."),
  group: groupOption,
  parameters: z
    .array(z.strictObject({ name: text(), value: text().optional() }))
    .default([])
    .describe("The values of the template's parameters."),
  beans: localBeans,
});

/** A Kamelet's file also has titles, icons and types for editors and operators, which change nothing that it does. */
export const kameletDocument = z.looseObject({
  kind: z.literal('Kamelet', must('Kamelet', 'Kamelet')),
  metadata: z.looseObject({ name: text() }),
  spec: z.looseObject({
    definition: z
      .looseObject({
        required: z.array(text()).catch([]),
        properties: z.record(z.string(), z.unknown()).catch({}),
      })
      .catch({ required: [], properties: {} }),
    template: z.looseObject(
      { beans: localBeans, route: mapping().optional(), from: mapping().optional() },
      must('a route, with "from"', 'una ruta, con "from"'),
    ),
  }),
});

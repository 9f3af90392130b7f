import { z } from 'zod';
import type { Catalog } from '../../engine/catalog.js';
import { defineBean, type BeanDefinition } from '../../engine/definitions.js';
import { mapping } from '../../engine/options.js';
import type { ValueMap } from '../../engine/values.js';
import { httpOptions, queryOptions } from './client/options.js';
import { http, https } from './http.js';

/** The bean's name becomes a scheme, as in Camel, whose endpoints start from the bean's options. */
export function httpComponentBean(catalog: Catalog): BeanDefinition {
  return defineBean({
    name: 'org.apache.camel.component.http.HttpComponent',
    description: "Options of `http` for every endpoint whose scheme is this bean's name.",
    options: mapping(),
    create(defaults, context, name) {
      const checked = context.read(httpOptions, { ...defaults, httpUri: '' }, `the bean "${name}"`);
      const [unknown] = queryOptions(checked);
      if (unknown)
        throw new Error(`Unknown option "${unknown[0]}" on the bean "${name}". It takes those of "http".`);
      const options = z.preprocess((given) => ({ ...defaults, ...(given as ValueMap) }), httpOptions);
      catalog.add({ ...(name === 'https' ? https : http), name, options });
      return defaults;
    },
  });
}

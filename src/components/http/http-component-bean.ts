import { z } from 'zod';
import type { Catalog } from '../../engine/catalog.js';
import { defineBean, type BeanDefinition } from '../../engine/definitions.js';
import { mapping } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import type { ValueMap } from '../../message/values.js';
import { words } from '../../message/words.js';
import { httpOptions, queryOptions } from './client/options.js';
import { http, https } from './http.js';

export class HttpComponent {
  constructor(readonly defaults: ValueMap) {}
}

/** The bean's name becomes a scheme, as in Camel, whose endpoints start from the bean's options. */
export function httpComponentBean(catalog: Catalog): BeanDefinition {
  return defineBean({
    name: 'org.apache.camel.component.http.HttpComponent',
    description:
      "A set of default `http` options, such as credentials. They apply to every endpoint that uses this bean's name as its scheme.",
    options: mapping(),
    create(defaults, context, name) {
      const checked = context.read(
        httpOptions,
        { ...defaults, httpUri: '' },
        words(`the bean "${name}"`, `el bean "${name}"`),
      );
      const [unknown] = queryOptions(checked);
      if (unknown)
        throw mistake(
          'unknown-option',
          `Unknown option "${unknown[0]}" on the bean "${name}". It takes those of "http".`,
          `No existe la opción "${unknown[0]}" en el bean "${name}". Acepta las de "http".`,
        );
      const options = z.preprocess((given) => ({ ...defaults, ...(given as ValueMap) }), httpOptions);
      catalog.add({ ...(name.startsWith('https') ? https : http), name, options });
      return new HttpComponent(defaults);
    },
  });
}

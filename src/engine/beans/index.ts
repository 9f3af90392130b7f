import type { Definition } from '../definitions.js';
import { beanComponent } from './bean-component.js';
import { memoryRepository } from './memory-repository.js';
import { methodLanguage } from './method-language.js';
import { stockStrategies } from './stock-strategies.js';

export const engineBeans: Definition[] = [
  beanComponent,
  methodLanguage,
  memoryRepository,
  ...stockStrategies,
];

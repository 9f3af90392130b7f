import type { Definition } from '../definitions.js';
import { memoryRepository } from './memory-repository.js';

export const engineBeans: Definition[] = [memoryRepository];

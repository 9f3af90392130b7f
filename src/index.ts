export { ArrieroModule, type ArrieroOptions } from './arriero.module.js';

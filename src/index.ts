export { ArrieroModule, type ArrieroOptions } from './arriero.module.js';
export { Workflows } from './workflows/workflows.js';

// Each name here is kept for good; a test pins the list.
export { ArrieroModule, type ArrieroAsyncOptions, type ArrieroOptions } from './arriero.module.js';
export { RouteError, type Blame } from './engine/errors.js';
export { Exchange, type Message } from './engine/exchange.js';
export { jsonTextOf } from './engine/json.js';
export { defineComponent, option, type Component, type ComponentContext } from './host/component.js';
export type { Plugin } from './host/plugins.js';
export { Producer, type Reply } from './host/producer.js';
export { Workflows } from './workflows/workflows.js';

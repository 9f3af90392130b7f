import type { StepDefinition } from '../definitions.js';
import { choice } from './choice.js';
import { convertBodyTo } from './convert-body-to.js';
import { doTry } from './do-try.js';
import { filter } from './filter.js';
import { log } from './log.js';
import { marshal, unmarshal } from './marshalling.js';
import { removeHeader, removeHeaders, removeProperties, removeProperty, removeVariable } from './removers.js';
import { setBody } from './set-body.js';
import { setHeader, setHeaders, setProperty, setVariable, setVariables } from './setters.js';
import { split } from './split.js';
import { stop } from './stop.js';
import { throwException } from './throw-exception.js';
import { toDynamic } from './to-dynamic.js';
import { to } from './to.js';
import { transacted } from './transacted.js';
import { transform } from './transform.js';

export const steps: StepDefinition[] = [
  choice,
  convertBodyTo,
  doTry,
  filter,
  log,
  marshal,
  removeHeader,
  removeHeaders,
  removeProperties,
  removeProperty,
  removeVariable,
  setBody,
  setHeader,
  setHeaders,
  setProperty,
  setVariable,
  setVariables,
  split,
  stop,
  throwException,
  to,
  toDynamic,
  transacted,
  transform,
  unmarshal,
];

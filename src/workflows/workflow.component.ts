import { z } from 'zod';
import { defineComponent, type BuildContext, type ComponentDefinition } from '../engine/definitions.js';
import { illegalArgument } from '../engine/errors.js';
import type { Exchange } from '../engine/exchange.js';
import { jsonTextOf } from '../engine/json.js';
import { flag, text } from '../engine/options.js';
import { suggest } from '../engine/suggest.js';
import { toText } from '../engine/values.js';
import type { Deployments } from './deployments.js';
import { executionOfToken } from './machine/token.js';
import type { Answer, Outcome } from './runner/runner.js';
import type { Address } from './runner/store.js';
import { dataOf } from './runner/task.js';

const options = z.strictObject({
  workflow: text().describe("The workflow: its file's name, without `.asl.yaml`."),
  name: text()
    .optional()
    .describe("The execution's name, in Simple. The variable `llave` unless given. A token needs none."),
  signal: text()
    .optional()
    .describe('Sends the body as the signal of this name, in Simple, and starts nothing.'),
  token: text().optional().describe('Answers the task that was given this token, in Simple, with the body.'),
  error: text()
    .optional()
    .describe('With `token`: fails the task with this error, in Simple. The body is the cause.'),
  heartbeat: flag()
    .default(false)
    .describe('With `token`: only says that the task is still being worked on.'),
});

type TextOf = (exchange: Exchange) => string;

async function textOf(source: string, context: BuildContext): Promise<TextOf> {
  const expression = await context.simple(source);
  return (exchange) => toText(expression(exchange));
}

function receipt(outcome: Outcome | 'kept' | undefined): string {
  if (outcome === 'kept') return 'guardada';
  return outcome && outcome.refusal === undefined ? 'entregada' : 'ignorada';
}

export function workflowComponent(deployments: Deployments): ComponentDefinition {
  return defineComponent({
    name: 'workflow',
    description:
      'Starts a durable workflow once per execution name, or wakes one with a signal or a task token.',
    path: ['workflow'],
    options,

    async producer({ workflow, name = '${variable.llave}', signal, token, error, heartbeat }, context) {
      if (signal !== undefined && token !== undefined) throw new Error('Give "signal" or "token", not both.');
      if (token === undefined && (error !== undefined || heartbeat))
        throw new Error('"error" and "heartbeat" answer a task: give its "token" too.');
      const { runner, workflows, files } = await deployments.of(context);
      const missing = (): Error =>
        new Error(`There is no file ${workflow}.asl.yaml or .asl.json. ${suggest(workflow, files.keys())}`);
      context.afterLoad(() => (files.has(workflow) ? undefined : Promise.reject(missing())));

      const nameOf = await textOf(name, context);
      const addressOf = (exchange: Exchange): Address => {
        if (!workflows.has(workflow)) throw missing();
        const address = { workflow, name: nameOf(exchange) };
        if (address.name !== '') return address;
        const message = `The execution of ${workflow} has no name: ${name} is empty. Set the option "name" or the variable "llave".`;
        throw illegalArgument(message, { blame: 'invalid' });
      };

      if (signal !== undefined) {
        const signalOf = await textOf(signal, context);
        return async (exchange) => {
          const outcome = await runner.signal(addressOf(exchange), signalOf(exchange), dataOf(exchange.body));
          exchange.variables.set('senal', receipt(outcome));
        };
      }

      if (token !== undefined) {
        const tokenOf = await textOf(token, context);
        const errorOf = await textOf(error ?? '', context);
        const answerOf = (exchange: Exchange): Answer => {
          if (heartbeat) return { heartbeat };
          const failure = { error: errorOf(exchange), cause: jsonTextOf(exchange.body) };
          return failure.error === '' ? { output: dataOf(exchange.body) } : { failure };
        };
        return async (exchange) => {
          const given = tokenOf(exchange);
          const address = executionOfToken(given);
          const outcome =
            address?.workflow === workflow
              ? await runner.answer(address, given, answerOf(exchange))
              : undefined;
          exchange.variables.set('senal', receipt(outcome));
        };
      }

      return async (exchange) => {
        const address = addressOf(exchange);
        const loaded = workflows.get(workflow);
        if (!loaded) throw missing();
        const visto = await runner.start(address, loaded, jsonTextOf(exchange.body) || '{}');
        exchange.variables.set('visto', visto);
        if (visto === 'conflicto') context.log.warn(`CONFLICTO ${address.name}`, { flujo: workflow });
      };
    },
  });
}

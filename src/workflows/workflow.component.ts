import { z } from 'zod';
import { defineComponent, type BuildContext, type ComponentDefinition } from '../engine/definitions.js';
import { flag, text } from '../environment/options.js';
import { mistake } from '../message/coded.js';
import { illegalArgument } from '../message/errors.js';
import type { Exchange } from '../message/exchange.js';
import { jsonTextOf } from '../message/json.js';
import { suggest } from '../message/suggest.js';
import { forShow, toText } from '../message/values.js';
import { ledgerVariable, vocabularyOf } from '../message/vocabulary.js';
import type { Deployments } from './deployments.js';
import { executionOfToken } from './machine/token.js';
import type { Answer, EventResult } from './runner/runner.js';
import type { Address } from './runner/store.js';
import { dataOf } from './runner/task.js';

const options = z.strictObject({
  workflow: text().describe(
    "The workflow: its file's name without `.asl.yaml`, or the `name` of one that is written as code.",
  ),
  name: text()
    .optional()
    .describe(
      "A Simple expression for the execution's name. Default: the ledger's key, in the variable `llave` (`key` with an English ledger). It is not needed with `token`.",
    ),
  signal: text()
    .optional()
    .describe(
      "A Simple expression for a signal's name. The body is sent to the execution as that signal, and no workflow is started.",
    ),
  token: text()
    .optional()
    .describe(
      'A Simple expression for a task token. The task that waits on that token completes, with the body as its result.',
    ),
  error: text()
    .optional()
    .describe(
      'With `token`: a Simple expression for an error name. The task fails with that error, and with the body as its cause.',
    ),
  heartbeat: flag()
    .default(false)
    .describe('With `token`: only says that the task is still being worked on.'),
});

type TextOf = (exchange: Exchange) => string;

async function textOf(source: string, context: BuildContext): Promise<TextOf> {
  const expression = await context.simple(source);
  return (exchange) => toText(expression(exchange));
}

function keyOf(exchange: Exchange): string {
  return toText(ledgerVariable(exchange, 'llave'));
}

function signalResultOf(result: EventResult | 'kept' | undefined): string {
  if (result === 'kept') return 'guardada';
  return result && result.refusal === undefined ? 'entregada' : 'ignorada';
}

export function workflowComponent(deployments: Deployments): ComponentDefinition {
  return defineComponent({
    name: 'workflow',
    description:
      'Starts a durable workflow once per execution name, or wakes one with a signal or a task token.',
    path: ['workflow'],
    options,

    async producer({ workflow, name, signal, token, error, heartbeat }, context) {
      if (signal !== undefined && token !== undefined)
        throw mistake(
          'conflicting-options',
          'Give "signal" or "token", not both.',
          'Indica "signal" o "token", no ambos.',
        );
      if (token === undefined && (error !== undefined || heartbeat))
        throw mistake(
          'missing-option',
          '"error" and "heartbeat" answer a task: give its "token" too.',
          '"error" y "heartbeat" responden a una tarea: indica también su "token".',
        );
      const { runner, workflows, files } = await deployments.of(context);
      const missing = (): Error =>
        mistake(
          'unknown-workflow',
          `There is no file ${workflow}.asl.yaml or .asl.json, and no plugin or module lists a workflow of that name.`,
          `No existe el archivo ${workflow}.asl.yaml ni .asl.json, y ningún plugin o módulo aporta un flujo con ese nombre.`,
          suggest(workflow, files.keys()),
        );
      context.afterLoad(() => (files.has(workflow) ? undefined : Promise.reject(missing())));

      const nameOf = name === undefined ? keyOf : await textOf(name, context);
      const addressOf = (exchange: Exchange): Address => {
        if (!workflows.has(workflow)) throw missing();
        const address = { workflow, name: nameOf(exchange) };
        if (address.name !== '') return address;
        const key = vocabularyOf(exchange).names.llave;
        const message = `The execution of ${workflow} has no name: ${name ?? `\${variable.${key}}`} is empty. Set the option "name" or the variable "${key}".`;
        throw illegalArgument(message, { blame: 'invalid' });
      };

      if (signal !== undefined) {
        const signalOf = await textOf(signal, context);
        return async (exchange) => {
          const result = await runner.signal(addressOf(exchange), signalOf(exchange), dataOf(exchange.body));
          exchange.variables.set('senal', signalResultOf(result));
        };
      }

      if (token !== undefined) {
        const tokenOf = await textOf(token, context);
        const errorOf = await textOf(error ?? '', context);
        const answerOf = (exchange: Exchange): Answer => {
          if (heartbeat) return { heartbeat };
          const failure = { error: errorOf(exchange), cause: forShow(() => jsonTextOf(exchange.body)) };
          return failure.error === '' ? { output: dataOf(exchange.body) } : { failure };
        };
        return async (exchange) => {
          const given = tokenOf(exchange);
          const address = executionOfToken(given);
          const result =
            address?.workflow === workflow
              ? await runner.answer(address, given, answerOf(exchange))
              : undefined;
          exchange.variables.set('senal', signalResultOf(result));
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

import { basename } from 'node:path';
import type { DocumentKind } from '../engine/definitions.js';
import { messageOf } from '../engine/errors.js';
import { LoadError, type Fault, type Place } from '../engine/loading/faults.js';
import type { Deployments } from './deployments.js';
import { readDefinition, resourcesOf, type Definition } from './machine/definition.js';
import { functionsIn, invokesLambda, Resources } from './resources.js';
import { versionOf } from './runner/versions.js';

export const WORKFLOW_FILE = /\.asl\.(ya?ml|json)$/i;

export function workflowNameOf(file: string): string {
  return basename(file).replace(WORKFLOW_FILE, '');
}

/** Where the file first says `words` outside a comment. */
function placeOfText(words: string, text: string, file: string): Place {
  const lines = text.split(/\r\n|\r|\n/);
  const at = lines.findIndex((line) => line.includes(words) && !/^\s*(#|"?Comment)/.test(line));
  return { file, line: Math.max(at, 0) + 1, column: (lines[at]?.indexOf(words) ?? 0) + 1 };
}

/** Compiles each endpoint that the definition names, and gives what is wrong with them by name. */
async function compile(definition: Definition, resources: Resources): Promise<Map<string, string>> {
  const problems = new Map<string, string>();
  const check = async (name: string, kind: 'endpoint' | 'lambda'): Promise<void> => {
    try {
      await resources[kind](name);
    } catch (error) {
      const faults =
        error instanceof LoadError ? error.faults.map(({ message }) => message) : [messageOf(error)];
      problems.set(name, faults.join(' '));
    }
  };
  for (const resource of resourcesOf(definition)) {
    if (!invokesLambda(resource)) await check(resource, 'endpoint');
  }
  for (const name of functionsIn(definition)) await check(name, 'lambda');
  return problems;
}

export function workflowFiles(deployments: Deployments): DocumentKind {
  return {
    fileName: WORKFLOW_FILE,
    async load(text, context) {
      const { file } = context;
      const name = workflowNameOf(file);
      const deployment = await deployments.of(context);
      const other = deployment.files.get(name);
      if (other !== undefined) throw new Error(`${other} is also the workflow "${name}". Rename one file.`);
      deployment.files.set(name, file);

      const { definition, faults } = readDefinition(text, file);
      if (!definition) throw new LoadError(faults);
      const resources = new Resources(context);
      const problems = [...(await compile(definition, resources))].map(([resource, message]): Fault => ({
        place: placeOfText(resource, text, file),
        message,
        severity: 'error',
      }));
      if (problems.length > 0) throw new LoadError(problems);
      deployment.workflows.set(name, { ...versionOf(definition), resources });
      return deployment.worker;
    },
  };
}

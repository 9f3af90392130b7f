// Lets Node run record.ts as it stands, so that recording and replay share one reading of the cases.
import { register } from 'node:module';
import { fileURLToPath } from 'node:url';
import { isMainThread } from 'node:worker_threads';
import { transformFile } from '@swc/core';

if (isMainThread) register(import.meta.url);

export function resolve(specifier, context, next) {
  const isSibling = context.parentURL?.endsWith('.ts') && specifier.startsWith('.');
  return next(isSibling ? specifier.replace(/\.js$/, '.ts') : specifier, context);
}

export async function load(url, context, next) {
  if (!url.endsWith('.ts')) return next(url, context);
  const jsc = { parser: { syntax: 'typescript' }, target: 'es2022' };
  const { code } = await transformFile(fileURLToPath(url), { swcrc: false, jsc });
  return { format: 'module', source: code, shortCircuit: true };
}

import { join } from 'node:path';
import type { ApplicationOptions } from '../../src/arriero.module.js';
import { createApplication } from '../../src/cli/application.js';
import { showFault } from '../../src/engine/model/faults.js';
import { Router } from '../../src/engine/runtime/router.js';
import { Exchange, type Message } from '../../src/message/exchange.js';
import { listeningUrlIn } from '../../src/practice/listening-url.js';
import { stopAtEnd } from './cleanup.js';
import { temporaryFolder } from './folders.js';

/** One route file's text, or several files by name. */
export type Files = string | Record<string, string | Buffer>;

function optionsFor(files: Files, options: Partial<ApplicationOptions>) {
  const folder = temporaryFolder(typeof files === 'string' ? { 'test.camel.yaml': files } : files);
  const environment = { PORT: '0', ARRIERO_DATA: join(folder, '.arriero'), ...options.environment };
  return { folder, options: { paths: [folder], ...options, environment } };
}

/** Boots the whole application on the given files, in this process. It stops when the test file ends. */
export async function startRoutes(files: Files, overrides: Partial<ApplicationOptions> = {}) {
  const { folder, options } = optionsFor(files, overrides);
  const logs: string[] = [];
  const app = await createApplication({ ...options, logOutput: (line) => logs.push(line.trimEnd()) });
  return {
    app,
    folder,
    logs,
    /** Where the routes listen, if any does. */
    url: listeningUrlIn(logs) ?? '',
    send: (uri: string, message: Message = {}) => app.get(Router).send(uri, new Exchange(message)),
    stop: stopAtEnd(() => app.close()),
  };
}

/** What `arriero validate` would print, with file names relative to the routes' folder. */
export async function faultsOf(files: Files, overrides: Partial<ApplicationOptions> = {}, show = showFault) {
  const { folder, options } = optionsFor(files, overrides);
  const app = await createApplication({ ...options, start: false });
  const { faults } = await app.get(Router).validate();
  await app.close();
  return faults.map((fault) => show(fault).replace(`${folder}/`, ''));
}

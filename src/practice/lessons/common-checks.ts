import { sep } from 'node:path';
import type { Check } from './lesson.js';

// A warning is mostly an echo of the error, in a file that the learner has not touched.
const BESIDE_THE_POINT = /^$|^\S+ INFO |:\d+: warning: /;

/** What of routes/ the order router's lessons do not write themselves. */
export const ORDER_ROUTER = [
  'doors.camel.yaml',
  'warehouse-files.camel.yaml',
  'ledger.camel.yaml',
  'channels',
];

const EXPECTED_ROUTES = [
  ...['door-orders', 'door-shipments', 'door-carrier'],
  ...['channel-api', 'channel-erp', 'channel-edi'],
  'warehouse-files',
];

export const routerIsUp: Check = {
  title: {
    en: 'The router, its three channels and the warehouse poller are up',
    es: 'El router, sus tres canales y el lector del buzón están en marcha',
  },
  isPrerequisite: true,
  async run(system) {
    const running = await system.runningRoutes();
    if (!running) {
      const complaints = system.router.lines.filter((line) => !BESIDE_THE_POINT.test(line));
      return {
        expected: { en: 'a router that starts', es: 'un router que arranca' },
        saw: complaints.join('\n        ').replaceAll(process.cwd() + sep, ''),
        cause: {
          en: 'A route file has a mistake, at the file:line:column above. In YAML, check the indentation first.',
          es: 'Un archivo de rutas tiene un error, en el archivo:línea:columna de arriba. En YAML, revisa primero la sangría.',
        },
      };
    }
    if (EXPECTED_ROUTES.every((id) => running.includes(id))) return undefined;
    return {
      expected: EXPECTED_ROUTES.join(', '),
      saw: running.join(', '),
      cause: {
        en: "A file in the project's routes/ was changed; `git status` shows which.",
        es: 'Cambió un archivo de routes/ en el proyecto; `git status` dice cuál.',
      },
    };
  },
};

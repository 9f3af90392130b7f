// What a lesson's checks can do to a system.
import { join } from 'node:path';
import { showAnswers } from '../../lessons/runner/common-checks.js';
import { LessonSystem } from '../../lessons/runner/lesson-system.js';
import type { Lesson } from '../../lessons/runner/lesson.js';
import { temporaryFolder } from '../support/folders.js';
import { processesUsing } from './processes.js';

const ROUTE = `
- from:
    uri: inbound:/ask
    steps:
      - to: '{{env:ORACLE_URL}}'
      - setBody: { simple: '{"resultado":"{{env:NAME}}"}' }
- from:
    uri: inbound:/silent
    steps:
      - to: '{{env:ORACLE_URL}}/silent'
`;

it('kills, restarts and replicates a router, whose routes call a service of the lesson', async () => {
  const folder = temporaryFolder({ 'ask.camel.yaml': ROUTE });
  const bodies = () => [] as string[];
  const lesson = {
    destinations: [],
    settings: { NAME: 'first' },
    prepare: async (system: LessonSystem) => ({
      ORACLE_URL: await system.serve(({ url, text }) => {
        system.once(bodies).push(text);
        return url.pathname === '/silent' ? new Promise(() => undefined) : {};
      }),
    }),
  } as Partial<Lesson> as Lesson;
  const files = new Map([['ask.camel.yaml', join(folder, 'ask.camel.yaml')]]);

  await LessonSystem.around(
    { lesson, folder, files, seed: 1, language: 'en', signal: new AbortController().signal },
    async (system) => {
      expect(await system.router.runningRoutes()).toHaveLength(2);
      const replica = await system.addReplica({ NAME: 'second' });
      const answers = [await system.router.request('/ask', { body: { n: 1 } })];
      await system.router.kill();
      answers.push(await system.router.request('/ask', { body: 'lost' }));
      answers.push(await replica.request('/ask', { body: 'two' }));
      await system.restart({ NAME: 'third' });
      answers.push(await system.router.request('/ask', { body: 'three' }));
      answers.push(await system.router.request('/silent', { body: 'four', limitMs: 100 }));
      expect(showAnswers(...answers)).toBe('200 first, -, 200 second, 200 third, -');
      expect(system.once(bodies).slice(0, 3)).toEqual(['{"n":1}', 'two', 'three']);
      expect((await replica.admin('/api/routes')).status).toBe(200);
    },
  );
  expect(processesUsing(folder)).toEqual([]);
});

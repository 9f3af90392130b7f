import { join } from 'node:path';
import { projectPath } from '../../src/practice/project-path.js';
import type { LessonSystem } from '../runner/lesson-system.js';
import type { Lesson } from '../runner/lesson.js';
import { copyInto, routeFilesOf, ROUTES } from '../runner/route-files.js';
import { drawnPurchase, STORY } from './purchases.js';

const LESSON_FOLDER = projectPath('lessons', '24-el-mapeo-estaba-mal');

/**
 * Delivers Monday's and Tuesday's orders with the routes of `inicio`, before the learner's router starts.
 * The ledger then holds what the wrong mapping really sent, which is what a replay compares with.
 */
export async function playTuesday(system: LessonSystem, lesson: Lesson): Promise<void> {
  const routes = join(system.folder, 'tuesday');
  copyInto(routes, routeFilesOf(lesson, LESSON_FOLDER, join(LESSON_FOLDER, 'inicio', ROUTES)));
  const router = await system.addReplica({}, routes);

  const { ofMonday, complainedOf, rightByLuck, rejected, unanswered } = STORY;
  const drawn = drawnPurchase(system.draw, 'tuesday');
  system.sandbox.api.fault = ({ text }) => {
    if (text.includes(`"${rejected.orden}"`)) return { status: 422 };
    return text.includes(`"${unanswered.orden}"`) ? 'drop-reply' : undefined;
  };
  for (const { notice } of [ofMonday, complainedOf, rightByLuck, rejected, unanswered, drawn])
    await router.send(notice);
  await system.settle();
  await router.kill();

  await system.query(
    `UPDATE operacion SET desde = desde - CASE orden WHEN $1 THEN interval '48 h' ELSE interval '24 h' END`,
    [ofMonday.orden],
  );
  // The next router need not wait for the leases of a killed one, and the learner need not read its warnings.
  await system.query('UPDATE arrendamiento SET vence = now()');
  system.log.splice(0);
}

/** A time between Monday's order and Tuesday's. */
export function startOfTuesday(): string {
  return new Date(Date.now() - 36 * 3_600_000).toISOString();
}

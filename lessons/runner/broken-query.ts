import { BAD_GRAMMAR } from '../../src/components/sql/failures.js';
import type { Text } from '../../src/practice/course/language.js';
import { adviceOnQuery, errorText } from './known-errors.js';
import { spotAt, type LearnerFiles, type Spot } from './learner-files.js';
import type { RouterProcess } from './router-process.js';
import { slipsOfQuery, type Slip } from './sql-slips.js';
import { queriesIn, type WrittenQuery } from './written-queries.js';

export interface BrokenQuery extends Slip {
  error: Text;
}

/** The line of the word that PostgreSQL quotes, if the query has it only once. Otherwise the query's first line. */
function spotOfError({ file, offset, text }: WrittenQuery, message: string): Spot {
  const [, word = ''] = /"([^"]+)"/.exec(message) ?? [];
  const pieces = [...text.matchAll(/\w+|\S/g)].filter(
    ([piece]) => piece.toLowerCase() === word.toLowerCase(),
  );
  const [only] = pieces.length === 1 ? pieces : [];
  return spotAt(file, offset + (only?.index ?? Math.max(0, text.search(/\w/))));
}

/**
 * A query of the learner's that PostgreSQL could not run. The router is asked, and not its log, which does not say
 * where a channel failed and lacks the failures that a route has handled.
 */
export async function brokenQuery(
  router: RouterProcess,
  files: LearnerFiles,
): Promise<BrokenQuery | undefined> {
  const routes = router.hasEnded ? [] : await router.routes().catch(() => []);
  for (const { place, label, lastError } of routes.flatMap(({ steps }) => steps)) {
    // A step that calls a route also has that route's error.
    const step = lastError?.type === BAD_GRAMMAR && !label.includes('direct:') && files.ownSpot(place);
    if (!step) continue;
    const query = queriesIn(step.file).find(({ file, offset }) => spotAt(file, offset).line >= step.line);
    if (!query) continue;
    const { message } = lastError;
    const [slip = { ...spotOfError(query, message), cause: adviceOnQuery(message) }] = slipsOfQuery(query);
    return { ...slip, error: errorText(message) };
  }
  return undefined;
}

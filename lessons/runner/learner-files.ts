import { readFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { withoutComments } from './comments.js';
import { COPIES, filesIn, filesToEdit, ROUTES, type RouteFiles } from './route-files.js';

export interface SourceFile {
  /** Its name in the router's folder. */
  name: string;
  path: string;
  /** Its text, with no comments. */
  code: string;
}

export interface Spot {
  file: SourceFile;
  line: number;
}

export function sourceFile(name: string, path: string): SourceFile {
  return { name, path, code: withoutComments(name, readFileSync(path, 'utf8')) };
}

export function spotAt(file: SourceFile, offset: number): Spot {
  return { file, line: file.code.slice(0, offset).split('\n').length };
}

/** The file and line, and under them what is written there. */
export function showSpot({ file, line }: Spot): string {
  const written = file.code.split('\n')[line - 1]?.trim() ?? '';
  return `${relative('.', file.path)}:${line}\n          ${line} | ${written}`;
}

/** The files of a run as they were when it began, told apart by who wrote them. */
export class LearnerFiles {
  /** Those that the lesson asks the learner to edit, and any that the learner has added. */
  readonly own: SourceFile[];
  readonly given: SourceFile[];

  constructor(
    private readonly lessonFolder: string,
    learnerRoutes: string,
    files: RouteFiles,
  ) {
    const [toEdit, atStart] = [filesToEdit(lessonFolder), filesIn(join(lessonFolder, 'inicio', ROUTES))];
    const isOwn = ({ name, path }: SourceFile): boolean =>
      path.startsWith(learnerRoutes + sep) && (toEdit.includes(name) || !atStart.includes(name));
    const all = [...files].map(([name, path]) => sourceFile(name, path));
    this.own = all.filter(isOwn);
    this.given = all.filter((file) => !isOwn(file));
  }

  /** The files to edit, as the lesson itself has them. */
  asIn(folder: 'inicio' | 'solucion'): SourceFile[] {
    const routes = join(this.lessonFolder, folder, ROUTES);
    return filesToEdit(this.lessonFolder).map((name) => sourceFile(name, join(routes, name)));
  }

  /** A `file:line:column` that names one of the learner's own files, or the router's copy of one. */
  ownSpot(place: string): Spot | undefined {
    const [, named = '', line] = /^(.+):(\d+):\d+$/.exec(place) ?? [];
    const file = this.own.find(
      ({ name, path }) => named.endsWith(join(COPIES, name)) || resolve(named) === path,
    );
    return file && { file, line: Number(line) };
  }
}

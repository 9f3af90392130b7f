import { randomUUID } from 'node:crypto';
import { appendFile, readFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { codeOf } from '../../engine/errors.js';

const MARK = '.arriero-folder';
const UNWRITABLE: unknown[] = ['EROFS', 'EACCES', 'EPERM', 'ENOENT'];

export function isFolderMark(path: string): boolean {
  return path === MARK || path.endsWith(`/${MARK}`);
}

async function firstWordOf(path: string): Promise<string | undefined> {
  try {
    return /[\w-]+/.exec(await readFile(path, 'utf8'))?.[0];
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/**
 * Tells a folder that replicas share from separate folders of one path, by a mark inside it. Replicas that mark
 * it at once each append a line, and all read the first. A folder that cannot be marked counts as this host's own.
 */
export async function identityOfFolder(folder: string): Promise<string> {
  const mark = join(folder, MARK);
  const found = await firstWordOf(mark);
  if (found !== undefined) return found;
  await appendFile(mark, `${randomUUID()}\n`, { flush: true }).catch((error: unknown) => {
    if (!UNWRITABLE.includes(codeOf(error))) throw error;
  });
  return (await firstWordOf(mark)) ?? `${hostname()}:${resolve(folder)}`;
}

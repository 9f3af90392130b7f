// What the stores of SFTP and FTP servers do alike.
import { posix } from 'node:path';
import { isNoSuchFile, type FileStore } from './file-store.js';

export const CHUNK_BYTES = 256 * 1024;

/** A write goes in pieces, so that its deadline can see that a long one is moving. */
export function* piecesOf(bytes: Buffer): Iterable<Buffer> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}

/** Both protocols make one folder at a time. `makeOne` is called for each missing one, the outermost first. */
export async function makeFolders(
  store: FileStore,
  path: string,
  signal: AbortSignal | undefined,
  makeOne: (folder: string) => Promise<unknown>,
): Promise<void> {
  if (await store.exists(path, signal)) return;
  const parent = posix.dirname(path);
  if (parent !== path) await makeFolders(store, parent, signal, makeOne);
  try {
    await makeOne(path);
  } catch (error) {
    // Someone else may have made it meanwhile.
    if (isNoSuchFile(error) || !(await store.exists(path, signal))) throw error;
  }
}

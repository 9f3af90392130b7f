import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

/** Only the owner can read the file, and a reader sees all of it or none. */
export function writePrivately(file: string, text: string): void {
  const draft = `${file}.${process.pid}.tmp`;
  writeFileSync(draft, text, { mode: 0o600 });
  renameSync(draft, file);
}

/** The secret in the file, which is generated the first time. */
export function keptSecret(file: string, generate = () => randomBytes(24).toString('hex')): string {
  if (!existsSync(file)) writePrivately(file, generate());
  return readFileSync(file, 'utf8').trim();
}

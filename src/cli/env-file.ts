import { statSync } from 'node:fs';

/** Takes settings from `.env` in the current folder. The real environment comes first. */
export async function loadEnvFile(): Promise<void> {
  if (!statSync('.env', { throwIfNoEntry: false })?.isFile()) return;
  const [{ parse }, { readText }] = await Promise.all([
    import('dotenv'),
    import('../engine/loading/source.js'),
  ]);
  for (const [name, value] of Object.entries(parse(await readText('.env')))) process.env[name] ??= value;
}

import { createHash, randomBytes, randomUUID, timingSafeEqual } from 'node:crypto';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { codeOf, messageOf } from '../engine/errors.js';
import { Log } from '../engine/ports.js';
import { Settings } from '../engine/settings.js';

function digestOf(token: string): Buffer {
  return createHash('sha256').update(token).digest();
}

/** The file appears whole or not at all, and the first replica to link its own wins. */
async function generateInto(file: string): Promise<void> {
  const draft = `${file}.${randomUUID()}.tmp`;
  await mkdir(dirname(file), { recursive: true });
  try {
    await writeFile(draft, `${randomBytes(32).toString('base64url')}\n`, { mode: 0o600, flush: true });
    await link(draft, file);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  } finally {
    await rm(draft, { force: true });
  }
}

async function keptToken(file: string): Promise<string> {
  const text = await readFile(file, 'utf8').catch(async (error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw error;
    await generateInto(file);
    return readFile(file, 'utf8');
  });
  if (text.trim() === '') throw new Error(`${file} is empty`);
  return text.trim();
}

/** ADMIN_TOKEN, or else the one in the data folder, which is made when it is first needed. */
@Injectable()
export class AdminToken {
  private digest: Buffer | undefined;
  private warned = false;

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  /** Whether there is a token. If none can be kept, the API stays shut and the routes still run. */
  async prepare(): Promise<boolean> {
    const { ADMIN_TOKEN, ARRIERO_DATA } = this.settings.values;
    try {
      this.digest ??= digestOf(ADMIN_TOKEN?.trim() || (await keptToken(join(ARRIERO_DATA, 'admin-token'))));
      return true;
    } catch (error) {
      if (!this.warned) this.log.warn(`The admin API has no token (${messageOf(error)}). Set ADMIN_TOKEN.`);
      this.warned = true;
      return false;
    }
  }

  /** Digests are compared, so that the time taken tells nothing of the token, not even its length. */
  accepts(authorization = ''): boolean {
    const offered = /^Bearer +(.+)$/i.exec(authorization)?.[1];
    return (
      offered !== undefined && this.digest !== undefined && timingSafeEqual(digestOf(offered), this.digest)
    );
  }
}

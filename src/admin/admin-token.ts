import { randomBytes, randomUUID } from 'node:crypto';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Injectable } from '@nestjs/common';
import { codeOf, messageOf } from '../engine/errors.js';
import { Log } from '../engine/ports.js';
import { isSameSecret } from '../engine/same-secret.js';
import { Settings } from '../engine/settings.js';
import { tokenFileIn } from './admin-defaults.js';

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
  private token: string | undefined;
  private warned = false;

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  /** Whether there is a token. If none can be kept, the API stays shut and the routes still run. */
  async prepare(): Promise<boolean> {
    const { ADMIN_TOKEN, ARRIERO_DATA } = this.settings.values;
    try {
      this.token ??= ADMIN_TOKEN?.trim() || (await keptToken(tokenFileIn(ARRIERO_DATA)));
      return true;
    } catch (error) {
      if (!this.warned) this.log.warn(`The admin API has no token (${messageOf(error)}). Set ADMIN_TOKEN.`);
      this.warned = true;
      return false;
    }
  }

  accepts(authorization = ''): boolean {
    const offered = /^Bearer +(.+)$/i.exec(authorization)?.[1];
    return offered !== undefined && this.token !== undefined && isSameSecret(offered, this.token);
  }
}

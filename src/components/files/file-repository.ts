import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { IdempotentRepository } from '../../engine/beans/idempotent-repository.js';
import { defineBean } from '../../engine/definitions.js';
import { codeOf } from '../../engine/errors.js';
import { byteSize, integer, text } from '../../engine/options.js';
import type { Service } from '../../engine/ports.js';

const options = z.strictObject({
  fileStore: text().describe('The file, with one key a line.'),
  maxFileStoreSize: byteSize()
    .default(32 * 1024 ** 2)
    .describe('Past this size, the oldest keys are forgotten. 32 MiB unless said.'),
  dropOldestFileStore: integer(1).default(1000).describe('How many are forgotten at a time.'),
  cacheSize: integer().optional().describe('No effect: every key is also in memory.'),
});

/** A key that could pass for several lines, or for such a key, is written as JSON. Others are as Camel writes them. */
function lineOf(key: string): string {
  return /^["\uFEFF]|[\r\n]|^$/.test(key) ? JSON.stringify(key) : key;
}

/** Only a key that is done reaches the file, so a crash forgets those in progress and their messages can come again. */
class FileRepository extends IdempotentRepository implements Service {
  private readonly inProgress = new Set<string>();
  private done = new Set<string>();
  private bytes = 0;
  private writing: Promise<unknown> = Promise.resolve();
  /** What the next key must start with: the file may end in the middle of a line. */
  private gap = '';

  constructor(private readonly settings: z.output<typeof options>) {
    super();
  }

  async start(): Promise<void> {
    await mkdir(dirname(this.settings.fileStore), { recursive: true });
    const stored = await readFile(this.settings.fileStore, 'utf8').catch((error: unknown) => {
      if (codeOf(error) === 'ENOENT') return '';
      throw error;
    });
    this.done = new Set(
      stored
        .replace(/^\uFEFF/, '')
        .split(/\r?\n/)
        .filter(Boolean),
    );
    this.bytes = Buffer.byteLength(stored);
    this.gap = stored === '' || stored.endsWith('\n') ? '' : '\n';
  }

  add(key: string): Promise<boolean> {
    const isNew = !this.has(key);
    if (isNew) this.inProgress.add(key);
    return Promise.resolve(isNew);
  }

  contains(key: string): Promise<boolean> {
    return Promise.resolve(this.has(key));
  }

  confirm(key: string): Promise<void> {
    const written = this.writing
      .then(() => this.append(lineOf(key)))
      .finally(() => this.inProgress.delete(key));
    this.writing = written.catch(() => (this.gap = '\n'));
    return written;
  }

  remove(key: string): Promise<void> {
    this.inProgress.delete(key);
    return Promise.resolve();
  }

  private has(key: string): boolean {
    return this.inProgress.has(key) || this.done.has(lineOf(key));
  }

  private async append(line: string): Promise<void> {
    const { fileStore, maxFileStoreSize, dropOldestFileStore } = this.settings;
    if (this.bytes > maxFileStoreSize) {
      const kept = [...this.done].slice(dropOldestFileStore);
      const content = kept.map((each) => `${each}\n`).join('');
      await writeFile(`${fileStore}.tmp`, content, { flush: true });
      await rename(`${fileStore}.tmp`, fileStore);
      [this.done, this.bytes] = [new Set(kept), Buffer.byteLength(content)];
    }
    await writeFile(fileStore, `${this.gap}${line}\n`, { flag: 'a', flush: true });
    this.gap = '';
    this.done.add(line);
    this.bytes += Buffer.byteLength(line) + 1;
  }
}

export const fileRepository = defineBean({
  name: 'org.apache.camel.support.processor.idempotent.FileIdempotentRepository',
  description: 'Keeps the keys of `idempotentConsumer` in a file, for one replica.',
  options,
  async create(given, context) {
    const repository = new FileRepository(given);
    await context.use(repository);
    return repository;
  },
});

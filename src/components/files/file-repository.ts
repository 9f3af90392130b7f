import { mkdir, readFile, rename, truncate, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { IdempotentRepository } from '../../engine/beans/idempotent-repository.js';
import { MemoryIdempotentRepository } from '../../engine/beans/memory-repository.js';
import { defineBean } from '../../engine/definitions.js';
import type { Service } from '../../engine/runtime/service.js';
import { byteSize, integer, noEffectSince, text } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import { codeOf } from '../../message/errors.js';
import { charsetOfBom, UTF_8 } from '../../message/text.js';

const options = z.strictObject({
  fileStore: text().describe('The file, with one key a line.'),
  maxFileStoreSize: byteSize()
    .default(32 * 1024 ** 2)
    .describe('The size of the file, in bytes, above which the oldest keys are dropped.'),
  dropOldestFileStore: integer(1)
    .default(1000)
    .describe('How many of the oldest keys are dropped each time that the file is over `maxFileStoreSize`.'),
  cacheSize: integer()
    .optional()
    .describe(noEffectSince('every key is also in memory.', 'todas las llaves están también en memoria.')),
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
    const bytes = await readFile(this.settings.fileStore).catch((error: unknown) => {
      if (codeOf(error) === 'ENOENT') return Buffer.alloc(0);
      throw error;
    });
    // A crash may have cut the last character in two, which the decoder leaves out. Any other damaged key would
    // let its message through again.
    const stored = UTF_8.decoder().write(bytes);
    if (stored === undefined)
      throw mistake(
        'unusable-file',
        `The fileStore ${this.settings.fileStore} is not in UTF-8. Save it as that.`,
        `El fileStore ${this.settings.fileStore} no está en UTF-8. Guárdalo así.`,
      );
    const length = Buffer.byteLength(stored) + (charsetOfBom(bytes) ? 3 : 0);
    if (length < bytes.length) await truncate(this.settings.fileStore, length);
    this.done = new Set(stored.split(/\r?\n/).filter(Boolean));
    this.bytes = length;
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
  standIn: () => new MemoryIdempotentRepository(Infinity),
  description: 'Keeps the keys of `idempotentConsumer` in a file, for one replica.',
  options,
  async create(given, context) {
    const repository = new FileRepository(given);
    await context.use(repository);
    return repository;
  },
});

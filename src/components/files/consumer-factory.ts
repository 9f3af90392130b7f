// Makes a file consumer from an endpoint's options, for `from` and for `pollEnrich`.
import { IdempotentRepository } from '../../engine/beans/idempotent-repository.js';
import type { BuildContext, Receiver } from '../../engine/definitions.js';
import { Exchange } from '../../message/exchange.js';
import { pollingReceiver } from '../triggers/receivers.js';
import { Claims } from './claims.js';
import { doneFiles } from './done-files.js';
import { FileConsumer, type Collaborators } from './file-consumer.js';
import { disposal, type Disposal } from './file-disposal.js';
import { fileFinder } from './file-finder.js';
import { compileName, describeFile, identityOf, type FileLocation } from './file-names.js';
import type { FileOptions } from './file-options.js';
import { fileOrder } from './file-order.js';
import { FileReader } from './file-reader.js';
import { SkippedFiles } from './skipped-files.js';
import { ReadLock } from './read-lock.js';

async function compileKey(
  { idempotent, idempotentKey, idempotentRepository, noop }: FileOptions,
  location: FileLocation,
  { leavesFiles }: Disposal,
  context: BuildContext,
): Promise<Collaborators['keyOf']> {
  if (idempotent === false) return undefined;
  if (idempotentKey) {
    const keyOf = await compileName(idempotentKey, context);
    return (file) => keyOf(describeFile(new Exchange(), location, file));
  }
  if (idempotent ?? (noop || idempotentRepository)) return ({ path }) => path;
  return leavesFiles ? identityOf : undefined;
}

export async function consumerOf(
  options: FileOptions,
  location: FileLocation,
  leaseMs: number,
  context: BuildContext,
): Promise<FileConsumer> {
  const { doneFileName, sortBy, idempotentRepository } = options;
  const reader = new FileReader(options, location);
  if (location.spoolFolder !== undefined) await context.use(reader);
  const claims = new Claims(options, location, leaseMs, context);
  const fileDisposal = await disposal(options, location, claims, context);
  const skipped = new SkippedFiles(context.log, options.readLockTimeout);
  return new FileConsumer(options, location, {
    log: context.log,
    routeId: context.routeId,
    claims,
    finder: await fileFinder(options, location, skipped, context),
    lock: new ReadLock(options, skipped),
    skipped,
    sorted: await fileOrder(sortBy, location, context),
    disposal: fileDisposal,
    reader,
    keyOf: await compileKey(options, location, fileDisposal, context),
    repository: idempotentRepository
      ? await context.bean(idempotentRepository, IdempotentRepository)
      : undefined,
    doneFiles: doneFiles(doneFileName, location.store),
  });
}

export async function fileReceiver(
  options: FileOptions,
  location: FileLocation,
  leaseMs: number,
  context: BuildContext,
): Promise<Receiver> {
  const consumer = await consumerOf(options, location, leaseMs, context);
  return pollingReceiver((asking) => consumer.receive(asking), options, context);
}

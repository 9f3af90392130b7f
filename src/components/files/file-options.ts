import { z } from 'zod';
import {
  byteSize,
  duration,
  flag,
  integer,
  noEffectSince,
  oneOf,
  text,
  textList,
} from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import { idleShape } from '../triggers/batches.js';
import { durableShape, pollingShape } from '../triggers/poll-schedule.js';
import { DEFAULT_WARN_AFTER_MS } from './skipped-files.js';

const producerShape = {
  fileExist: oneOf('Override', 'Append', 'Fail', 'Ignore', 'Move', 'TryRename')
    .default('Override')
    .describe('What to do when the file to write is already there.'),
  moveExisting: text()
    .optional()
    .describe(
      'Where `fileExist=Move` puts the existing file: a folder or a Simple expression, as for `move`.',
    ),
  tempFileName: text()
    .optional()
    .describe(
      'A temporary name, as a Simple expression. The file is written under it and renamed when it is complete.',
    ),
  tempPrefix: text()
    .optional()
    .describe("Like `tempFileName`, but the temporary name is this prefix followed by the file's name."),
  flatten: flag().default(false).describe("Whether the folders in the file's name are dropped."),
  keepLastModified: flag()
    .default(false)
    .describe(
      'Whether a local file gets the time in the header `CamelFileLastModified`, which a consumer sets.',
    ),
  allowNullBody: flag()
    .default(false)
    .describe('Whether a null body writes an empty file. If false, it is an error.'),
  appendChars: text()
    .optional()
    .describe('Text to write after the body. The escapes `\\n`, `\\r` and `\\t` are understood.'),
};

const filterShape = {
  include: text()
    .optional()
    .describe(
      'Reads only the files whose whole name matches this regular expression. Letter case is ignored.',
    ),
  exclude: text()
    .optional()
    .describe('Skips the files whose whole name matches this regular expression. Letter case is ignored.'),
  includeExt: textList()
    .optional()
    .describe('Reads only the files with one of these extensions, such as `csv,txt`.'),
  excludeExt: textList().optional().describe('Skips the files with one of these extensions.'),
  antInclude: textList()
    .optional()
    .describe(
      'Reads only the files whose path, relative to the folder, matches one of these patterns, such as `**/*.csv`.',
    ),
  antExclude: textList()
    .optional()
    .describe('Skips the files whose path, relative to the folder, matches one of these patterns.'),
  antFilterCaseSensitive: flag()
    .default(true)
    .describe('Whether `antInclude` and `antExclude` are case-sensitive.'),
  includeHiddenFiles: flag().default(false).describe('Whether names that start with a dot are taken.'),
  filterFile: text()
    .optional()
    .describe('A Simple condition that a file must meet, such as `${file:size} > 0`.'),
  recursive: flag().default(false).describe('Whether subfolders are read too.'),
  minDepth: integer(0)
    .default(0)
    .describe(
      'With `recursive`, skips the files above this depth. Files directly in the folder are at depth 1.',
    ),
  maxDepth: integer(1)
    .default(64)
    .describe(
      'With `recursive`, skips the files below this depth. Files directly in the folder are at depth 1.',
    ),
};

const readLockShape = {
  readLock: oneOf('none', 'changed')
    .default('none')
    .describe(
      'How to avoid reading a file that is still being written. `changed` waits until its size and modification time stop changing, and `none` reads it at once.',
    ),
  readLockCheckInterval: duration(0)
    .default(1000)
    .describe(
      'With `readLock=changed`, how long a file must stay unchanged before it is read, in milliseconds.',
    ),
  readLockMinAge: duration(0)
    .default(0)
    .describe("With `readLock=changed`, the least time since a file's last change, in milliseconds."),
  readLockMinLength: integer(0)
    .default(1)
    .describe(
      'With `readLock=changed`, the smallest file to read, in bytes. Set it to 0 to read empty files.',
    ),
  readLockTimeout: duration()
    .default(DEFAULT_WARN_AFTER_MS)
    .describe(
      'How long a file may keep changing, stay too short or lack its done file, in milliseconds, before a warning is logged. The poller keeps waiting for it. 0 never warns.',
    ),
  readLockLoggingLevel: text()
    .optional()
    .describe(
      noEffectSince(
        'a file that waits too long is a WARN.',
        'un archivo que espera demasiado produce un WARN.',
      ),
    ),
  readLockDeleteOrphanLockFiles: flag()
    .optional()
    .describe(noEffectSince('there are no lock files.', 'no hay archivos de bloqueo.')),
  readLockMarkerFile: flag()
    .optional()
    .describe(
      noEffectSince(
        'use `preMove` to keep replicas apart.',
        'usa `preMove` para que las réplicas no choquen.',
      ),
    ),
};

const consumerShape = {
  ...pollingShape,
  ...idleShape,
  ...durableShape,
  ...filterShape,
  ...readLockShape,
  move: text()
    .optional()
    .describe(
      "Where to move a file after its route succeeds: a folder relative to the file's own, or a Simple expression for a path relative to the endpoint's folder. Without `move`, `delete` or `noop`, a local file goes to `.camel`, and one on a server stays.",
    ),
  preMove: text()
    .optional()
    .describe('Where a file goes before it is read, so that only one replica has it.'),
  moveFailed: text()
    .optional()
    .describe(
      'Where to move a file whose route failed, written as for `move`. A file that failed because something was unavailable is not moved, and is tried again.',
    ),
  reasonSuffix: text()
    .regex(
      /^[^/]+$/,
      phrase(
        'must be the end of a file name, such as .reason.txt',
        'debe ser el final de un nombre de archivo, como .reason.txt',
      ),
    )
    .optional()
    .describe(
      "With `moveFailed`, writes the error to a file beside the failed one. Its name is the failed file's plus this suffix, such as `.reason.txt`.",
    ),
  delete: flag().default(false).describe('Whether a finished file is deleted.'),
  noop: flag().default(false).describe('Whether a finished file stays where it is.'),
  idempotent: flag()
    .optional()
    .describe(
      'Whether processed files are remembered, so that they are not read again. If unset, it is on with `noop`, `idempotentKey` or `idempotentRepository`. Otherwise a file that stays on a server is read again only when it changes.',
    ),
  idempotentKey: text()
    .optional()
    .describe(
      "A Simple expression for the key by which a processed file is remembered. Default: the file's path.",
    ),
  idempotentEager: flag()
    .default(false)
    .describe(
      'Whether a file is claimed in the `idempotentRepository` before its route, so that only one replica takes it. A failure gives the claim back.',
    ),
  idempotentRepository: text()
    .optional()
    .describe(
      "The idempotent repository bean that remembers the processed files, instead of the poller's own record.",
    ),
  sortBy: text()
    .optional()
    .describe(
      'The order in which to read the files, such as `reverse:file:modified;ignoreCase:file:name`. Default: by name.',
    ),
  maxMessagesPerPoll: integer()
    .default(0)
    .describe('The most files that one poll reads, counted after sorting. 0 means no limit.'),
  eagerMaxMessagesPerPoll: flag()
    .optional()
    .describe(noEffectSince('files are always sorted first.', 'los archivos siempre se ordenan primero.')),
  preSort: flag()
    .optional()
    .describe(
      noEffectSince('without `sortBy`, files go by name.', 'sin `sortBy`, los archivos van por nombre.'),
    ),
  maxFileSize: byteSize()
    .optional()
    .describe(
      'The largest file to read, in bytes. A larger one fails unread. If unset, a file may have any size, but a step that needs all of it in memory fails above 64 MiB.',
    ),
};

/** The options that `file`, `sftp`, `ftp` and `ftps` share. */
export const fileShape = {
  fileName: text()
    .optional()
    .describe('The name of the file to write, or of the only file to read. It may hold Simple expressions.'),
  doneFileName: text()
    .optional()
    .describe(
      'The name of an empty marker file that shows that a file is complete. A reader waits for it, and a writer creates it. It may hold `${file:name}` or `${file:name.noext}`.',
    ),
  charset: text().optional().describe("The files' charset. Text that does not fit it is an error."),
  autoCreate: flag().default(true).describe('Whether missing folders are made.'),
  bufferSize: integer(1).optional().describe('No effect.'),
  ...producerShape,
  ...consumerShape,
};

export type FileOptions = z.output<z.ZodObject<typeof fileShape>>;

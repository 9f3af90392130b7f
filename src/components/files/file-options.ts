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
    .describe('Where `fileExist=Move` puts the earlier file, written as `move`.'),
  tempFileName: text().optional().describe('A name to write under first, beside the file, in Simple.'),
  tempPrefix: text().optional().describe("The same, as a prefix to the file's name."),
  flatten: flag().default(false).describe("Whether the folders in the file's name are dropped."),
  keepLastModified: flag()
    .default(false)
    .describe(
      'Whether a local file gets the time in the header `CamelFileLastModified`, which a consumer sets.',
    ),
  allowNullBody: flag().default(false).describe('Whether a null body gives an empty file, or an error.'),
  appendChars: text().optional().describe('Text to write after the body; `\\n`, `\\r` and `\\t` are read.'),
};

const filterShape = {
  include: text().optional().describe('A regular expression that whole names must match, in any case.'),
  exclude: text().optional().describe('The same, for names to leave alone.'),
  includeExt: textList().optional().describe('The extensions to take.'),
  excludeExt: textList().optional().describe('The extensions to leave alone.'),
  antInclude: textList().optional().describe('Patterns such as `**/*.csv`, for paths below the folder.'),
  antExclude: textList().optional().describe('The same, for paths to leave alone.'),
  antFilterCaseSensitive: flag().default(true).describe('Whether those patterns mind letter case.'),
  includeHiddenFiles: flag().default(false).describe('Whether names that start with a dot are taken.'),
  filterFile: text()
    .optional()
    .describe('A Simple condition that a file must meet, such as `${file:size} > 0`.'),
  recursive: flag().default(false).describe('Whether subfolders are read too.'),
  minDepth: integer(0).default(0).describe("The least depth of a file; the folder's own files have 1."),
  maxDepth: integer(1).default(64).describe('The greatest depth of a file.'),
};

const readLockShape = {
  readLock: oneOf('none', 'changed').default('none').describe('`changed` waits until a file stops changing.'),
  readLockCheckInterval: duration(0).default(1000).describe('How long it must be seen unchanged.'),
  readLockMinAge: duration(0).default(0).describe('How long ago it must have last changed.'),
  readLockMinLength: integer(0).default(1).describe('How many bytes it must have.'),
  readLockTimeout: duration()
    .default(DEFAULT_WARN_AFTER_MS)
    .describe(
      'How long a file may be too short, keep changing or lack its done file before a WARN names it; 0 is for ever.',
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
      "Where a finished file goes: a folder beside it, or a path in Simple from the endpoint's folder.",
    ),
  preMove: text()
    .optional()
    .describe('Where a file goes before it is read, so that only one replica has it.'),
  moveFailed: text()
    .optional()
    .describe('Where a failed file goes. One that failed because something is unavailable is tried again.'),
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
      "With `moveFailed`, writes why a file failed beside it, under the file's name with this ending.",
    ),
  delete: flag().default(false).describe('Whether a finished file is deleted.'),
  noop: flag().default(false).describe('Whether a finished file stays where it is.'),
  idempotent: flag()
    .optional()
    .describe('Whether finished files are remembered and skipped; on with `noop`.'),
  idempotentKey: text().optional().describe('What is remembered, in Simple; the path unless said.'),
  idempotentEager: flag()
    .default(false)
    .describe(
      'Whether a file is claimed in the `idempotentRepository` before its route, so that only one replica takes it. A failure gives the claim back.',
    ),
  idempotentRepository: text()
    .optional()
    .describe('A bean that remembers them instead, through restarts if it is durable.'),
  sortBy: text().optional().describe('The order, such as `reverse:file:modified;ignoreCase:file:name`.'),
  maxMessagesPerPoll: integer().default(0).describe('How many files one poll takes, once sorted; 0 is all.'),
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
      'A larger file fails without being read. Unless it is set, a file may have any size, and a step may load up to 64 MiB of one whole.',
    ),
};

/** The options that `file`, `sftp`, `ftp` and `ftps` share. */
export const fileShape = {
  fileName: text().optional().describe('The file to write, or the only one to read, in Simple.'),
  doneFileName: text()
    .optional()
    .describe('An empty file that says a file is whole; may hold `${file:name}` or `${file:name.noext}`.'),
  charset: text().optional().describe("The files' charset. Text that does not fit it is an error."),
  autoCreate: flag().default(true).describe('Whether missing folders are made.'),
  bufferSize: integer(1).optional().describe('No effect.'),
  ...producerShape,
  ...consumerShape,
};

export type FileOptions = z.output<z.ZodObject<typeof fileShape>>;

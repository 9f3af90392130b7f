import { Ledger1798156800001 } from './001-ledger.js';
import { Edi1798156800002 } from './002-edi.js';
import { Retention1798156800003 } from './003-retention.js';
import { IntakeLog1798156800004 } from './004-intake-log.js';
import { SeenKeys1798156800005 } from './005-seen-keys.js';
import { Console1798156800006 } from './006-console.js';
import { Sent1798156800007 } from './007-sent.js';
import { TakenFiles1798156800008 } from './008-taken-files.js';
import { Workflows1798156800009 } from './009-workflows.js';

/** A released migration is never edited: add another. TypeORM orders them by the 13 digits of their names. */
export const migrations = [
  Ledger1798156800001,
  Edi1798156800002,
  Retention1798156800003,
  IntakeLog1798156800004,
  SeenKeys1798156800005,
  Console1798156800006,
  Sent1798156800007,
  TakenFiles1798156800008,
  Workflows1798156800009,
];

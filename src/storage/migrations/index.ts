import { Ledger1798156800001 } from './001-ledger.js';
import { Edi1798156800002 } from './002-edi.js';
import { Retention1798156800003 } from './003-retention.js';

/** A released migration is never edited: add another. TypeORM orders them by the 13 digits of their names. */
export const migrations = [Ledger1798156800001, Edi1798156800002, Retention1798156800003];

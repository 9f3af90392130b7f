import { Injectable, NotFoundException } from '@nestjs/common';
import { Mask } from '../../engine/mask.js';
import { Log } from '../../engine/ports.js';
import { Router } from '../../engine/router.js';
import { record, type Author, type Desk } from '../../ledger/decisions/decide.js';
import { Ledgers } from '../../ledger/ledgers.js';
import { UNMASKED, type Reader } from '../../ledger/queries/reader.js';
import { Database } from '../../storage/database.js';
import { requireReady } from './guards.js';

@Injectable()
export class RunningLedger {
  constructor(
    private readonly router: Router,
    private readonly ledgers: Ledgers,
    private readonly database: Database,
    private readonly mask: Mask,
    private readonly log: Log,
  ) {}

  desk(): Desk {
    const { ledgers, database, log } = this;
    if (ledgers.current) return { ledger: ledgers.current, database, log };
    requireReady(this.router);
    throw new NotFoundException(
      'There is no ledger here: none of the loaded routes uses ledger: or channel:.',
    );
  }

  reader(): Reader {
    const { database, ledger } = this.desk();
    return { database, rules: ledger.rules, mask: this.mask };
  }

  /** For the logs that routes with a database and no ledger keep too. */
  records(): Omit<Reader, 'rules'> {
    return this.database.started ? { database: this.database, mask: this.mask } : this.reader();
  }

  /** The one way past the mask. What was read is given only once the record is committed. */
  async reveal<View extends { orden: string }>(
    objeto: string,
    author: Author,
    read: (reader: Reader) => Promise<View>,
  ): Promise<View> {
    const view = await read({ ...this.reader(), mask: UNMASKED });
    await record(this.desk(), author, { accion: 'reveal', objeto, orden: view.orden });
    return view;
  }
}

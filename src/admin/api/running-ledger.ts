import { Injectable, NotFoundException, ServiceUnavailableException } from '@nestjs/common';
import { Log } from '../../engine/ports.js';
import { Router } from '../../engine/router.js';
import type { Desk } from '../../ledger/decisions/decide.js';
import { unknown } from '../../ledger/decisions/refusal.js';
import { Ledgers } from '../../ledger/ledgers.js';
import { Database } from '../../storage/database.js';

@Injectable()
export class RunningLedger {
  constructor(
    private readonly router: Router,
    private readonly ledgers: Ledgers,
    private readonly database: Database,
    private readonly log: Log,
  ) {}

  desk(): Desk {
    const { ledgers, database, log } = this;
    if (ledgers.current) return { ledger: ledgers.current, database, log };
    if (!this.router.ready) throw new ServiceUnavailableException('The router is starting or stopping.');
    throw new NotFoundException(
      'There is no ledger here: none of the loaded routes uses ledger: or channel:.',
    );
  }
}

export function found<View>(view: View | undefined, subject: string): View {
  if (view === undefined) throw unknown(subject);
  return view;
}

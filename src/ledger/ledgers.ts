import { Injectable } from '@nestjs/common';
import { Lease } from '../durable/lease.js';
import { Ticker } from '../durable/ticker.js';
import { WorkQueues } from '../durable/work-queue.js';
import type { BuildContext } from '../engine/definitions.js';
import type { Service } from '../engine/runtime/service.js';
import { Log } from '../environment/log.js';
import { Settings } from '../environment/settings.js';
import { mistake } from '../message/coded.js';
import { suggest } from '../message/suggest.js';
import { Database } from '../storage/database.js';
import { JobQueues } from '../storage/job-queues.js';
import { AbandonedLedgers } from './abandoned-ledgers.js';
import { Quarantine } from './dispatch/quarantine.js';
import type { LedgerFeature } from './features.js';
import { Ledger } from './ledger.js';
import { sharedRetention } from './retention.js';
import { Rules } from './rules.js';
import { refuseAlikeEntities } from './tables/ledger-schema.js';
import { SWEEPS_PER_SLOW_CHORE, upkeepOf } from './upkeep.js';

/** The name of the ledger of routes that declare none. */
const UNNAMED = 'ledger';

/** Holds the ledgers of one set of loaded routes. */
class LoadedLedgers {
  ledgers: Promise<Ledger[]> | undefined;
}

/**
 * Finds a ledger by its bean's name, with or without `#`. The name may be left out if there is only one. Otherwise it
 * throws an error that lists the choices.
 */
export function chooseLedger(ledgers: readonly Ledger[], reference: string | undefined): Ledger {
  const name = reference?.replace(/^#(bean:)?/, '');
  const names = ledgers.map((ledger) => ledger.name);
  const [only, another] = ledgers;
  if (name === undefined && only && !another) return only;
  if (name === undefined)
    throw mistake(
      'missing-option',
      `There are several ledgers. Name one in the option "ledger": ${names.join(', ')}.`,
      `Hay varios libros. Indica uno en la opción "ledger": ${names.join(', ')}.`,
    );
  const found = ledgers.find((ledger) => ledger.name === name);
  if (found) return found;
  throw mistake(
    'unknown-ledger',
    `There is no ledger "${name}".`,
    `No existe el libro "${name}".`,
    suggest(name, names),
  );
}

function checkEntities(beans: Map<string, Rules>): void {
  const owners = new Map<string, string>();
  for (const [name, { entity }] of beans) {
    const owner = owners.get(entity);
    if (owner !== undefined)
      throw mistake(
        'duplicate-name',
        `The ledgers "${owner}" and "${name}" both have the entity "${entity}". Give each its own "entity".`,
        `Los libros "${owner}" y "${name}" tienen la misma entidad, "${entity}". Dale a cada uno su propia "entity".`,
      );
    refuseAlikeEntities(entity, [...owners.keys()]);
    owners.set(entity, name);
  }
}

/** Makes the ledgers when a route first needs one, so that routes which use none start no database. */
@Injectable()
export class Ledgers {
  /** The ledgers of the routes that are running, in the order of their beans. */
  running: readonly Ledger[] = [];
  readonly abandoned: AbandonedLedgers;
  private readonly features: LedgerFeature[] = [];

  constructor(
    private readonly database: Database,
    private readonly jobs: JobQueues,
    private readonly queues: WorkQueues,
    private readonly ticker: Ticker,
    private readonly lease: Lease,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    this.abandoned = new AbandonedLedgers(database, log);
  }

  /** A feature's module calls this as it is made. Its tables may hold rows whether or not today's routes use it. */
  register(feature: LedgerFeature): void {
    this.features.push(feature);
  }

  async of(context: BuildContext, reference: string | undefined): Promise<Ledger> {
    return chooseLedger(await this.allOf(context), reference);
  }

  /** A ledger that no route names is started too, since work may be waiting in it. */
  allOf(context: BuildContext): Promise<Ledger[]> {
    return (context.shared(LoadedLedgers).ledgers ??= this.load(context));
  }

  private async load(context: BuildContext): Promise<Ledger[]> {
    const beans = await context.beansOf(Rules);
    if (beans.size === 0) beans.set(UNNAMED, new Rules());
    checkEntities(beans);

    const { database, queues, ticker, lease, settings, log } = this;
    const tools = { database, queues, settings, log, quarantine: new Quarantine() };
    const ledgers = [...beans].map(([name, rules]) => new Ledger(name, rules, this.features, tools));
    const sharedAgeMs = sharedRetention([...beans.values()]);
    const upkeep = ledgers.map((ledger) => upkeepOf(ledger, { ticker, lease, settings, sharedAgeMs }));
    for (const service of [database, this.jobs, ...ledgers, ...upkeep, this.registrationOf(ledgers)])
      await context.use(service);
    return ledgers;
  }

  private registrationOf(ledgers: Ledger[]): Service {
    let stopWatching: (() => Promise<void>) | undefined;
    return {
      start: () => {
        this.running = ledgers;
        const period = SWEEPS_PER_SLOW_CHORE * this.settings.values.SWEEP_MS;
        stopWatching = this.ticker.every(period, 'watch for ledgers with no bean', () =>
          this.abandoned.watch(ledgers),
        );
      },
      stop: async () => {
        this.running = [];
        await stopWatching?.();
      },
    };
  }
}

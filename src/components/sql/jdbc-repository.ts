import { z } from 'zod';
import { IdempotentRepository } from '../../engine/beans/idempotent-repository.js';
import { MemoryIdempotentRepository } from '../../engine/beans/memory-repository.js';
import { defineBean } from '../../engine/definitions.js';
import { duration, flag, text } from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import { illegalArgument } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import type { KeyState } from '../seen-keys/key-store.js';
import { isDoneAfterWaiting, isSameMessage, waitOption } from '../seen-keys/waiting.js';
import type { DataSource } from './data-source.js';
import { execute, joins, type ExecutionScope } from './execution.js';
import { isConcurrencyFailure } from './failures.js';
import { countOf, useDataSource } from './queries.js';

const LONGEST_KEY = 100;
const CLAIM_SUFFIX = ':in-progress';
const MOST_TRIES = 20;

const options = z.strictObject({
  dataSource: text()
    .optional()
    .describe('The data source. It may be left out when the files define just one.'),
  processorName: text()
    .max(200)
    .describe('A name that is stored with each key, so that several repositories can share the table.'),
  tableName: text()
    .regex(/^[a-z_]\w*(\.[a-z_]\w*)?$/i, phrase('must be a plain name', 'debe ser un nombre simple'))
    .default('CAMEL_MESSAGEPROCESSED')
    .describe('The table, with the columns that Camel gives it.'),
  createTableIfNotExists: flag().default(true).describe('Whether a missing table is made.'),
  lockMaxAgeMillis: duration(1000)
    .default(30_000)
    .describe(
      'How long a key stays locked, in milliseconds, after the replica that was processing it crashes.',
    ),
  wait: waitOption,
});
type Options = z.output<typeof options>;

/**
 * Camel's table has no column for a key in progress. In a transaction none is needed: the key commits with the work.
 * Outside one, the claim is a row under a second processor name, renewed while its holder lives.
 */
class JdbcRepository extends IdempotentRepository {
  private readonly renewals = new Map<string, { holder: Exchange; timer: NodeJS.Timeout }>();
  private readonly claims: string;
  private readonly isPostgres: boolean;
  private table: Promise<unknown> | undefined;

  constructor(
    private readonly dataSource: DataSource,
    private readonly settings: Options,
  ) {
    super();
    this.claims = settings.processorName + CLAIM_SUFFIX;
    this.isPostgres = dataSource.dialect === 'postgres';
  }

  async add(key: string, exchange: Exchange): Promise<boolean> {
    const { processorName, tableName, lockMaxAgeMillis, wait } = this.settings;
    if (key.length > LONGEST_KEY) {
      throw illegalArgument(`A key in ${tableName} has at most ${LONGEST_KEY} characters.`, {
        blame: 'invalid',
      });
    }
    await this.prepare();
    if (await joins(this.dataSource, exchange)) {
      return !(await this.contains(key, exchange)) && this.insert(processorName, key, exchange);
    }
    if (isSameMessage(this.renewals.get(key)?.holder, exchange)) return false;
    if (await isDoneAfterWaiting(() => this.claim(key, { signal: exchange.signal }), wait, exchange))
      return false;
    const renewal = `UPDATE ${tableName} SET createdAt = LOCALTIMESTAMP WHERE processorName = ? AND messageId = ?`;
    const renew = (): void => void this.run(renewal, [this.claims, key]).catch(() => undefined);
    clearInterval(this.renewals.get(key)?.timer);
    this.renewals.set(key, { holder: exchange, timer: setInterval(renew, lockMaxAgeMillis / 3).unref() });
    return true;
  }

  async contains(key: string, exchange: Exchange): Promise<boolean> {
    await this.prepare();
    if (isSameMessage(this.renewals.get(key)?.holder, exchange)) return true;
    return isDoneAfterWaiting(() => this.look(key, exchange), this.settings.wait, exchange);
  }

  async confirm(key: string, exchange: Exchange): Promise<void> {
    if (exchange.rollbackOnly) return this.remove(key, exchange);
    if (!this.release(key, exchange)) return;
    await this.insert(this.settings.processorName, key, {});
    await this.run(`DELETE FROM ${this.row}`, [this.claims, key]);
  }

  async remove(key: string, exchange: Exchange): Promise<void> {
    if (this.release(key, exchange)) await this.run(`DELETE FROM ${this.row}`, [this.claims, key]);
  }

  /** The claim is read first: a holder writes its key before it drops its claim. */
  private async look(key: string, scope: ExecutionScope): Promise<KeyState> {
    const claims = await this.run(`SELECT 1 FROM ${this.row} AND ${this.isFresh}`, [this.claims, key], scope);
    if (await this.isKept(key, scope)) return 'done';
    return claims > 0 ? 'busy' : 'absent';
  }

  /** Gives the state that it found, and holds the claim if that was `absent`. */
  private async claim(key: string, scope: ExecutionScope): Promise<KeyState> {
    await this.run(`DELETE FROM ${this.row} AND NOT ${this.isFresh}`, [this.claims, key], scope);
    const isClaimed = await this.insert(this.claims, key, scope);
    if (!(await this.isKept(key, scope))) return isClaimed ? 'absent' : 'busy';
    if (isClaimed) await this.run(`DELETE FROM ${this.row}`, [this.claims, key]);
    return 'done';
  }

  private async isKept(key: string, scope: ExecutionScope): Promise<boolean> {
    return (await this.run(`SELECT 1 FROM ${this.row}`, [this.settings.processorName, key], scope)) > 0;
  }

  /** False for a key that was written in a transaction, which alone decides whether it stays. */
  private release(key: string, exchange: Exchange): boolean {
    const renewal = this.renewals.get(key);
    if (renewal?.holder !== exchange) return false;
    clearInterval(renewal.timer);
    return this.renewals.delete(key);
  }

  private get row(): string {
    return `${this.settings.tableName} WHERE processorName = ? AND messageId = ?`;
  }

  private get isFresh(): string {
    return `(createdAt > LOCALTIMESTAMP - INTERVAL '${Math.ceil(this.settings.lockMaxAgeMillis / 1000)}' SECOND)`;
  }

  private async insert(processorName: string, key: string, scope: ExecutionScope): Promise<boolean> {
    const into = `${this.settings.tableName} (processorName, messageId, createdAt) VALUES (?, ?, LOCALTIMESTAMP)`;
    const sql = this.isPostgres ? `INSERT INTO ${into} ON CONFLICT DO NOTHING` : `INSERT IGNORE INTO ${into}`;
    return (await this.run(sql, [processorName, key], scope)) === 1;
  }

  private async prepare(): Promise<void> {
    if (!this.settings.createTableIfNotExists) return;
    // MySQL's text ignores case and accents, which would take two keys for one.
    const type = this.isPostgres ? 'VARCHAR' : 'VARBINARY';
    const create = (): Promise<number> =>
      this.run(
        `CREATE TABLE IF NOT EXISTS ${this.settings.tableName} (processorName ${type}(255),
          messageId ${type}(${LONGEST_KEY * (this.isPostgres ? 1 : 4)}), createdAt TIMESTAMP, PRIMARY KEY (processorName, messageId))`,
        [],
      );
    // Of two replicas that make it at once, one fails, and finds it made when it tries again.
    this.table ??= create()
      .catch(create)
      .catch((error: unknown) => {
        this.table = undefined;
        throw error;
      });
    await this.table;
  }

  /**
   * On MySQL, concurrent claims of one key can deadlock. Outside a transaction only the one statement is rolled back,
   * so it is retried.
   */
  private async run(sql: string, values: unknown[], scope: ExecutionScope = {}): Promise<number> {
    for (let tries = 1; ; tries++) {
      try {
        return countOf(await execute(this.dataSource, [{ pieces: sql.split('?'), values }], scope));
      } catch (error) {
        if (scope.transaction || tries === MOST_TRIES || !isConcurrencyFailure(error)) throw error;
      }
    }
  }
}

export const jdbcRepository = defineBean({
  name: 'org.apache.camel.processor.idempotent.jdbc.JdbcMessageIdRepository',
  standIn: () => new MemoryIdempotentRepository(Infinity),
  description: 'Keeps the keys of `idempotentConsumer` in a table, for all replicas.',
  options,
  create: async (given, context) => new JdbcRepository(await useDataSource(given.dataSource, context), given),
});

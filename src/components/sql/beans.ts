// The beans go by the Java class names that Camel routes already use.
import { z } from 'zod';
import { defineBean, type BeanDefinition, type Built } from '../../engine/definitions.js';
import { integer, noEffectSince, oneOf, text } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import { TransactionPolicy } from '../../message/transaction.js';
import { AbsentDataSource } from './absent-data-source.js';
import { DataSource } from './data-source.js';
import type { JdbcProperties } from './jdbc-properties.js';
import { jdbcRepository } from './jdbc-repository.js';
import { isMysqlUrl, readMysqlAddress } from './mysql/address.js';
import { loadDriver, MysqlDataSource } from './mysql/mysql-data-source.js';
import { readAddress, type Address } from './postgres/address.js';
import { PostgresDataSource } from './postgres/postgres-data-source.js';

const standIn = (): object => new AbsentDataSource();

const POOL_SIZE = 10;

const url = text().describe('`postgres://user:password@host/database`, or a JDBC URL.');
const user = text().optional().describe('The user, unless the URL has it.');
const password = text().optional().describe('The password, unless the URL has it.');
const poolSize = integer(1).default(POOL_SIZE).describe('The most connections open at once.');
const driverClassName = oneOf(
  'org.postgresql.Driver',
  'org.mariadb.jdbc.Driver',
  'com.mysql.cj.jdbc.Driver',
  'com.mysql.jdbc.Driver',
)
  .optional()
  .describe(noEffectSince('the URL decides.', 'lo decide la URL.'));

function tuning(...names: string[]): Record<string, z.ZodOptional<z.ZodString>> {
  const option = text()
    .optional()
    .describe(
      noEffectSince(
        "the pool keeps the router's own timings.",
        'el grupo de conexiones usa los tiempos del propio enrutador.',
      ),
    );
  return Object.fromEntries(names.map((name) => [name, option]));
}

function postgresSource(name: string, address: Address, maxConnections = POOL_SIZE): DataSource {
  return new PostgresDataSource({
    name,
    url: () => address.url,
    infersText: address.infersText,
    maxConnections,
  });
}

async function mysqlSource(
  name: string,
  url: string,
  properties: JdbcProperties,
  size = POOL_SIZE,
): Promise<DataSource> {
  return new MysqlDataSource(name, readMysqlAddress(url, properties), size, await loadDriver());
}

function sourceByUrl(
  name: string,
  url: string,
  properties: JdbcProperties,
  size = POOL_SIZE,
): Built<DataSource> {
  return isMysqlUrl(url)
    ? mysqlSource(name, url, properties, size)
    : postgresSource(name, readAddress(url, properties), size);
}

function mysqlBean(type: string, scheme: string): BeanDefinition {
  return defineBean({
    name: type,
    standIn,
    description: `A MariaDB or MySQL database, with a pool of ${POOL_SIZE} connections. It needs the package mysql2.`,
    options: z.strictObject({
      url: text().optional().describe(`\`jdbc:${scheme}://host:3306/database\`.`),
      serverName: text().default('localhost').describe('The host, when there is no `url`.'),
      portNumber: integer(1, 65535).default(3306).describe('The port, when there is no `url`.'),
      port: integer(1, 65535).optional().describe('The same as `portNumber`.'),
      databaseName: text().default('').describe('The database, when there is no `url`.'),
      user,
      password,
    }),
    create({ url, serverName, portNumber, port = portNumber, databaseName, user, password }, _context, name) {
      const written = url ?? `${scheme}://${serverName}:${port}/${encodeURI(databaseName)}`;
      return mysqlSource(name, written, { user, password });
    },
  });
}

const driverManager = defineBean({
  name: 'org.springframework.jdbc.datasource.DriverManagerDataSource',
  standIn,
  description: "A PostgreSQL, MariaDB or MySQL database, by Spring's property names.",
  options: z.strictObject({ url, username: user, password, driverClassName }),
  create: ({ url, username, password }, _context, name) =>
    sourceByUrl(name, url, { user: username, password }),
});

const simpleDataSource = defineBean({
  name: 'org.postgresql.ds.PGSimpleDataSource',
  standIn,
  description: `A PostgreSQL database, with a pool of ${POOL_SIZE} connections.`,
  options: z.strictObject({
    url: url.optional(),
    serverName: text().default('localhost').describe('The host, when there is no `url`.'),
    portNumber: integer(1, 65535).default(5432).describe('The port, when there is no `url`.'),
    databaseName: text().optional().describe('The database, when there is no `url`.'),
    user,
    password,
    currentSchema: text()
      .optional()
      .describe('The schemas in which PostgreSQL looks for tables: its `search_path`.'),
    sslMode: text().optional().describe('`disable`, `require`, `verify-ca` or `verify-full`.'),
    applicationName: text().optional().describe('What `pg_stat_activity` shows.'),
    stringType: oneOf('varchar', 'unspecified')
      .optional()
      .describe(
        'The type with which text parameters are sent. With `unspecified`, PostgreSQL infers it, so text can go in a column of any type.',
      ),
  }),
  create(options, _context, name) {
    const { serverName, portNumber, databaseName } = options;
    if (options.url === undefined && databaseName === undefined) {
      throw mistake(
        'missing-option',
        `The bean "${name}" needs a "url", or a "serverName" and a "databaseName".`,
        `El bean "${name}" necesita una "url", o un "serverName" y un "databaseName".`,
      );
    }
    const host = /^[\da-f]*:/i.test(serverName) ? `[${serverName}]` : serverName;
    const written = options.url ?? `postgres://${host}:${portNumber}/${encodeURI(databaseName ?? '')}`;
    const address = readAddress(written, {
      user: options.user,
      password: options.password,
      currentSchema: options.currentSchema,
      sslmode: options.sslMode,
      ApplicationName: options.applicationName,
      stringtype: options.stringType,
    });
    return postgresSource(name, address);
  },
});

const hikari = defineBean({
  name: 'com.zaxxer.hikari.HikariDataSource',
  standIn,
  description: "A PostgreSQL, MariaDB or MySQL database, by HikariCP's property names.",
  options: z.strictObject({
    ...tuning('poolName', 'minimumIdle', 'connectionTimeout', 'idleTimeout', 'maxLifetime', 'keepaliveTime'),
    ...tuning('initializationFailTimeout', 'connectionTestQuery'),
    jdbcUrl: url,
    username: user,
    password,
    schema: text()
      .optional()
      .describe('The schemas in which PostgreSQL looks for tables: its `search_path`.'),
    maximumPoolSize: poolSize,
    driverClassName,
  }),
  create({ jdbcUrl, username, password, schema, maximumPoolSize }, _context, name) {
    return sourceByUrl(name, jdbcUrl, { user: username, password, currentSchema: schema }, maximumPoolSize);
  },
});

const dbcp = defineBean({
  name: 'org.apache.commons.dbcp2.BasicDataSource',
  standIn,
  description: "A PostgreSQL, MariaDB or MySQL database, by DBCP's property names.",
  options: z.strictObject({
    ...tuning('initialSize', 'minIdle', 'maxIdle', 'maxWaitMillis', 'validationQuery', 'testOnBorrow'),
    url,
    username: user,
    password,
    maxTotal: poolSize,
    driverClassName,
  }),
  create({ url, username, password, maxTotal }, _context, name) {
    return sourceByUrl(name, url, { user: username, password }, maxTotal);
  },
});

const transactionManager = defineBean({
  name: 'org.springframework.jdbc.datasource.DataSourceTransactionManager',
  description: 'Lets `transacted` cover one data source.',
  options: z.strictObject({ dataSource: text().describe('The data source, as `#bean:name`.') }),
  create: async (options, context) =>
    new TransactionPolicy(await context.bean(options.dataSource, DataSource)),
});

const transactionPolicy = defineBean({
  name: 'org.apache.camel.spring.spi.SpringTransactionPolicy',
  description: 'A transaction manager, and whether a route joins the transaction of its caller.',
  options: z.strictObject({
    transactionManager: text().describe('The manager, as `#bean:name`.'),
    propagationBehaviorName: oneOf('PROPAGATION_REQUIRED', 'PROPAGATION_REQUIRES_NEW')
      .default('PROPAGATION_REQUIRED')
      .describe(
        "`PROPAGATION_REQUIRED` joins the caller's transaction if there is one. `PROPAGATION_REQUIRES_NEW` always opens a new one.",
      ),
  }),
  async create(options, context) {
    const { resource } = await context.bean(options.transactionManager, TransactionPolicy);
    return new TransactionPolicy(resource, options.propagationBehaviorName);
  },
});

export const sqlBeans: BeanDefinition[] = [
  simpleDataSource,
  hikari,
  dbcp,
  driverManager,
  mysqlBean('org.mariadb.jdbc.MariaDbDataSource', 'mariadb'),
  mysqlBean('org.mariadb.jdbc.MariaDbPoolDataSource', 'mariadb'),
  mysqlBean('com.mysql.cj.jdbc.MysqlDataSource', 'mysql'),
  mysqlBean('com.mysql.cj.jdbc.MysqlConnectionPoolDataSource', 'mysql'),
  jdbcRepository,
  transactionManager,
  transactionPolicy,
];

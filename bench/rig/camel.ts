import { readFileSync, statSync, utimesSync } from 'node:fs';
import { delimiter } from 'node:path';
import { projectPath } from '../../src/practice/project-path.js';
import { freePort } from '../../src/storage/embedded/free-port.js';
import type { Launch, Router } from './arriero.js';
import { Program } from './program.js';

export const CAMEL = 'Camel';

/** Each row gives the JVM the options that suit what it measures. */
const FOR_THROUGHPUT = ['-XX:+UseParallelGC', '-Xms1g', '-Xmx1g', '-XX:+AlwaysPreTouch'];
export const withHeapOf = (megabytes: number): string[] => ['-XX:+UseParallelGC', `-Xmx${megabytes}m`];
export const FOR_STARTING = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-Xms32m'];

const camelPath = (path: string): string => projectPath('bench', 'camel', path);
export const camelRoutes = (...names: string[]): string[] =>
  names.map((name) => camelPath(`routes/${name}.camel.yaml`));
const changedAt = (path: string): number =>
  statSync(camelPath(path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Builds the Maven project if it has changed. routes/ comes last, for its schemas. */
async function classpath(): Promise<string> {
  const listing = camelPath('target/classpath');
  const sources = ['pom.xml', 'src/main/java/arriero/bench/Contender.java'];
  if (sources.some((source) => changedAt(source) > changedAt('target/classpath'))) {
    console.error('Building Camel. This needs Java 17 and Maven; --without-camel does not.');
    const goals = ['compile', 'dependency:build-classpath', `-Dmdep.outputFile=${listing}`];
    await new Program('mvn', ['-B', '-q', '-f', camelPath('pom.xml'), ...goals], process.env).succeeds();
    utimesSync(listing, new Date(), new Date());
  }
  return [camelPath('target/classes'), readFileSync(listing, 'utf8'), projectPath('routes')].join(delimiter);
}

/** As the ledger has them: each statement is planned once, to follow keys. */
const PLANNING = encodeURIComponent('-c plan_cache_mode=force_generic_plan -c enable_seqscan=off -c jit=off');

function jdbcUrl(database: string): string {
  const { host, pathname, username, password } = new URL(database);
  return `jdbc:postgresql://${host}${pathname}?user=${username}&password=${password}&prepareThreshold=1&reWriteBatchedInserts=true&options=${PLANNING}`;
}

/** Returns as soon as the process exists. Its routes are files, not folders. */
export async function launchCamel({ routes, database, environment }: Launch, jvm: string[]): Promise<Router> {
  const args = [...jvm, '-cp', await classpath(), 'arriero.bench.Contender', ...routes];
  const port = await freePort();
  const program = new Program('java', args, {
    ...environment,
    PATH: process.env.PATH,
    PORT: String(port),
    JDBC_URL: database && jdbcUrl(database),
  });
  return { name: CAMEL, port, program, database };
}

export async function startCamel(launch: Launch, jvm = FOR_THROUGHPUT): Promise<Router> {
  const router = await launchCamel(launch, jvm);
  await router.program.says(') started in ');
  return router;
}

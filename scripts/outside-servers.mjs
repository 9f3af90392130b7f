// The servers that only `./verify.sh --all` tests against. Run by itself, it installs them. The tests find those that
// are not the system's under the folder that it prints.
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { ensurePrograms, fail, hasProgram, succeeds } from './installing.mjs';

const home = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'arriero');

const FROM_THE_SYSTEM = [
  { name: 'Java', program: 'java', apt: 'default-jre-headless', brew: 'openjdk' },
  { name: 'Maven', program: 'mvn', apt: 'maven', brew: 'maven' },
  { name: 'MariaDB', program: 'mariadbd', apt: 'mariadb-server', brew: 'mariadb' },
  { name: 'RabbitMQ', program: 'rabbitmq-server', apt: 'rabbitmq-server', brew: 'rabbitmq' },
  { name: 'Mosquitto', program: 'mosquitto', apt: 'mosquitto', brew: 'mosquitto' },
];
/** Each package, with the program that it brings. */
const FROM_CONDA_FORGE = { mailpit: 'mailpit', seaweedfs: 'weed', 'temporalio-cli': 'temporal' };

const KAFKA_VERSION = '4.4.0';
const KAFKA_POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>arriero</groupId><artifactId>kafka-broker</artifactId><version>1</version>
  <dependencies>
    <dependency><groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId><version>${KAFKA_VERSION}</version></dependency>
  </dependencies>
</project>`;

function ensureCondaPackage(name, program) {
  const prefix = join(home, name);
  if (existsSync(join(prefix, 'bin', program))) return;
  if (!hasProgram('micromamba')) fail(`${name} comes from conda-forge. Install micromamba, then try again.`);
  if (!succeeds(`micromamba create --quiet --yes --prefix "${prefix}" --channel conda-forge ${name}`))
    fail(`micromamba could not install ${name}; see above.`);
}

/** The jars get their folder's name only once they are all there. */
function ensureKafka() {
  const folder = join(home, 'kafka');
  const [jars, partial] = [join(folder, KAFKA_VERSION), join(folder, 'partial')];
  if (existsSync(jars)) return;
  mkdirSync(folder, { recursive: true });
  rmSync(partial, { recursive: true, force: true });
  writeFileSync(join(folder, 'pom.xml'), KAFKA_POM);
  if (
    !succeeds('mvn --quiet --batch-mode dependency:copy-dependencies -DoutputDirectory=partial', {
      cwd: folder,
    })
  )
    fail("Maven could not fetch Apache Kafka's broker; see above.");
  renameSync(partial, jars);
}

await ensurePrograms(FROM_THE_SYSTEM);
for (const [name, program] of Object.entries(FROM_CONDA_FORGE)) ensureCondaPackage(name, program);
ensureKafka();
console.log(home);

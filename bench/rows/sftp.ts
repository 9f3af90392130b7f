// From the door to an OpenSSH server that is 50 ms away.
import { deepStrictEqual } from 'node:assert';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startOpenSsh } from '../../test/support/openssh.js';
import { startArriero, type Router } from '../rig/arriero.js';
import type { Bench } from '../rig/bench.js';
import { camelRoutes, startCamel } from '../rig/camel.js';
import { checkAttempts, checkStored, settled } from '../rig/checks.js';
import { farAway } from '../rig/latency.js';
import { drive } from '../rig/load.js';
import { race, type Contender } from '../rig/race.js';
import { rateLine, type Line } from '../rig/report.js';
import { MOMENTS, Traffic } from '../rig/traffic.js';
import { withChannels } from './delivery.js';

const ROUND_TRIP_MS = 50;
/** A round is a fixed number of messages: this many for each of `--seconds`. */
const MESSAGES_A_SECOND = 200;
const CHANNELS = ['edi'];

/** The folder must hold each moment whole, and nothing else. It is left empty. */
function checkFiles(folder: string, { moments }: Traffic): void {
  const names = readdirSync(folder);
  for (const name of names) {
    const [, orden = '', momento] = /^orden-(.+)-(\w+)\.json$/.exec(name) ?? [];
    const sent = MOMENTS.find((moment) => moment.momento === momento)?.bodyOf(orden) ?? 'null';
    deepStrictEqual(JSON.parse(readFileSync(join(folder, name), 'utf8')), JSON.parse(sent));
    rmSync(join(folder, name));
  }
  deepStrictEqual({ files: names.length }, { files: moments });
}

function uploading(router: Router, folder: string): Contender {
  const database = router.database!;
  return {
    ...router,
    async run(seconds) {
      const traffic = new Traffic(CHANNELS);
      const sample = await drive(router.port, {
        messages: MESSAGES_A_SECOND * seconds,
        sender: (id) => traffic.sender(id),
        finished: () => settled(database, traffic),
      });
      checkFiles(folder, traffic);
      await checkStored(database, traffic);
      await checkAttempts(database, traffic);
      return sample;
    },
  };
}

export async function* sftp(bench: Bench): AsyncGenerator<Line> {
  const { options, postgres } = bench;
  const { folder, username, keyFile, knownHostsFile, ...server } = await startOpenSsh();
  const port = await farAway(server.port, ROUND_TRIP_MS);
  writeFileSync(
    knownHostsFile,
    readFileSync(knownHostsFile, 'utf8').replace(`:${server.port} `, `:${port} `),
  );
  const login = `username=${username}&privateKeyFile=${keyFile}&knownHostsFile=${knownHostsFile}`;
  const environment = { SFTP_ENDPOINT: `sftp://127.0.0.1:${port}${folder}?${login}` };

  const routes = withChannels('sftp-channel.camel.yaml', CHANNELS);
  const routers = [
    await startArriero(bench, { routes, database: await postgres.freshLedger(), environment }),
  ];
  if (!options.withoutCamel) {
    const launch = {
      routes: camelRoutes('intake', 'delivery', 'sftp-channel'),
      database: await postgres.freshLedger(),
      environment: { ...environment, INTAKE_ONLY: 'false', CHANNELS: CHANNELS.join() },
    };
    routers.push(await startCamel(launch));
  }
  const [arriero, camel] = await race(
    routers.map((router) => uploading(router, folder)),
    options,
  );
  yield rateLine(`Door to SFTP, ${ROUND_TRIP_MS} ms away`, arriero!, camel, { times: 1.5 });
}

import { join } from 'node:path';
import { leaveFile } from '../../../src/practice/sandbox/partner-responder.js';
import { until } from '../../support/until.js';
import type { Kind, Scene } from '../kind.js';
import { toSite, type Site } from '../site.js';

/** It stands for a table whose last row is LAST_ROW. */
const ROWS = 'SELECT id FROM generate_series(1, {{env:LAST_ROW}}) id WHERE id > :#cursor ORDER BY id';

const poller = (id: string, uri: string, parameters: object, ...steps: object[]) => ({
  route: { id, from: { uri, parameters: { delay: '1h', ...parameters }, steps: [...steps, toSite(id)] } },
});

function publish(site: Site, ...ids: number[]) {
  site.answers.events = (_call, query) => ({
    events: ids.filter((id) => id > Number(query.get('after'))).map((id) => ({ id })),
  });
}

/** Gives each source these items, and waits until its poller has passed on the last. */
async function offer({ site, partner, ask }: Scene, ...ids: number[]) {
  const last = ids.at(-1);
  publish(site, ...ids);
  leaveFile(join(partner.root, 'lists'), `${last}.json`, JSON.stringify({ id: last }));
  for (const name of ['feed', 'lists', 'table']) {
    await ask(`/api/routes/${name}/trigger`);
    await until(() => site.bodies(name).some(({ id }) => id === last));
  }
}

export const pollers: Kind = {
  behaviour: 'durable pollers go on from their cursor, and pass over the files that they have taken',
  since: '0.2.0',
  routes: [
    poller('feed', 'http-poll:feed', {
      url: '{{env:SITE_URL}}/events',
      items: '$.events',
      cursor: '$.id',
      cursorParameter: 'after',
    }),
    poller('lists', '{{env:SFTP_URL}}lists', {
      password: '{{env:SFTP_PASSWORD}}',
      hostKey: '{{env:SFTP_HOST_KEY}}',
      noop: true,
      durable: true,
      sortBy: 'file:name',
    }),
    poller(
      'table',
      `sql:${ROWS}`,
      { dataSource: '#estado', cursorColumn: 'id', initialCursor: 0, durable: true },
      { marshal: { json: {} } },
    ),
  ],

  setUp: async () => ({ LAST_ROW: '2' }),
  leave: (scene) => offer(scene, 1, 2),
  left: {
    "SELECT avance ->> 'cursor' FROM arrendamiento WHERE avance ->> 'cursor' IS NOT NULL": ['2', '2'],
    'SELECT count(*) FROM archivo_tomado': ['1'],
  },

  async restore({ site }) {
    publish(site, 1, 2);
    return { LAST_ROW: '3' };
  },
  async finish(scene) {
    await offer(scene, 1, 2, 3);
    for (const name of ['feed', 'table'])
      expect(scene.site.bodies(name)).toEqual([{ id: 1 }, { id: 2 }, { id: 3 }]);
    expect(scene.site.bodies('lists')).toEqual([{ id: 2 }, { id: 3 }]);
  },
  records: ['SELECT * FROM archivo_tomado'],
};

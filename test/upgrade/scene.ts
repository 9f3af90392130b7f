// What all the kinds of work share: three ledgers with a door each, a partner, and the means to drive a router.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { PracticePartner } from '../../src/practice/sandbox/practice-partner.js';
import { ADMIN_SETTINGS, adminOf, ANA } from '../admin/admin-client.js';
import { stopAtEnd } from '../support/cleanup.js';
import { query } from '../support/postgres.js';
import { until } from '../support/until.js';
import type { Kind, Scene } from './kind.js';
import { route, startSite, type Call } from './site.js';

/** The partner's folder, within the data folder. */
export const SHIPPER = 'shipper';

const LEDGERS = {
  orders: { moments: ['creada', 'embarcada', 'entregada'], search: ['note'] },
  invoices: { entity: 'invoice', language: 'en', events: ['issued', 'paid'] },
  tickets: { entity: 'ticket', language: 'en', retention: '1s' },
};

export const partnerBean = (name: string, properties = {}) => ({
  name,
  type: 'arriero.Partner',
  properties: {
    sender: 'ZZ:ARRIERO',
    receiver: 'ZZ:SOCIO',
    usage: 'T',
    url: '{{env:SFTP_URL}}',
    password: '{{env:SFTP_PASSWORD}}',
    hostKey: '{{env:SFTP_HOST_KEY}}',
    ...properties,
  },
});

function doorOf(ledger: string) {
  const [id, event, channels, verdict] =
    ledger === 'orders' ? ['orden', 'momento', 'canales', 'visto'] : ['id', 'event', 'channels', 'verdict'];
  return route(
    `door-${ledger}`,
    `inbound:/${ledger}?verify=none`,
    { setVariable: { name: id, jsonpath: '$.id' } },
    { setVariable: { name: event, jsonpath: '$.event' } },
    { setVariable: { name: channels, jsonpath: '$.channels' } },
    { to: `ledger:store?ledger=${ledger}` },
    { setBody: { simple: `\${variable.${verdict}}` } },
  );
}

/** The files of a router that has these kinds, by name. */
export function filesOf(kinds: Pick<Kind, 'routes' | 'files'>[]): Record<string, string> {
  const beans = [
    ...Object.entries(LEDGERS).map(([name, properties]) => ({ name, type: 'arriero.Ledger', properties })),
    partnerBean('shipper'),
  ];
  const routes = [
    { beans },
    ...Object.keys(LEDGERS).map(doorOf),
    ...kinds.flatMap(({ routes = [] }) => routes),
  ];
  return Object.assign(
    { 'kinds.camel.yaml': JSON.stringify(routes, null, 2) },
    ...kinds.map(({ files }) => files),
  );
}

/** Starts the systems that a router talks to, with what they had already taken. */
export async function startSurroundings(databaseUrl: string, data: string, taken?: Call[]) {
  const site = await startSite(taken);
  const partner = new PracticePartner(join(data, SHIPPER));
  stopAtEnd(() => partner.stop());
  const settings = {
    ...(await partner.start()),
    ...ADMIN_SETTINGS,
    DATABASE_URL: databaseUrl,
    SITE_URL: site.url,
    SWEEP_MS: '200',
    RETRY_DELAY_MS: '50',
  };
  const sql = (text: string, values?: unknown[]) => query(databaseUrl, text, values);

  function sceneWith(router: { url: string; logs: string[] }): Scene {
    const admin = adminOf(router);
    async function post(door: string, body: object, headers = {}) {
      const reply = await fetch(`${router.url}/${door}`, {
        method: 'POST',
        body: JSON.stringify(body),
        headers,
      });
      const text = await reply.text();
      assert.ok(reply.ok, `${door} answered ${reply.status}: ${text}`);
      return text;
    }
    return {
      ...{ site, partner, databaseUrl, sql, admin, post },
      adminAs: (token) => adminOf(router, token),
      async ask(path, body = ANA) {
        const reply = await admin.post(path, body);
        assert.ok(reply.status < 300, `${path} answered ${reply.status}: ${reply.text}`);
        return reply.body;
      },
      store: ({ ledger = 'orders', event = 'creada', ...rest }, headers) =>
        post(ledger, { ...rest, event }, headers),
      reaches: (text, ...rows) => until(async () => assert.deepEqual(linesOf(await sql(text)), rows)),
    };
  }
  return { site, settings, sql, sceneWith };
}

export const linesOf = (rows: object[]) => rows.map((row) => Object.values(row).join(' '));

/** A query for the order and state of each of a channel's operations. */
export const operationsOf = (channel: string, schema = 'public') =>
  `SELECT orden, estado FROM ${schema}.operacion WHERE canal = '${channel}' ORDER BY orden, momento`;

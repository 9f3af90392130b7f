import type { Kind } from '../kind.js';
import { keyFrom, route, toSite } from '../site.js';

const EXECUTIONS = '/api/workflows/brief/executions';
const ticket = { ledger: 'tickets', id: 't1', event: 'opened', channels: 'desk' };
const start = { name: 'purged', input: { total: 1 } };

export const retention: Kind = {
  behaviour: 'the digests that retention left still tell a repeat from a conflict',
  since: '0.2.0',
  routes: [route('desk', 'channel:desk?ledger=tickets', keyFrom('idempotencyKey'), toSite('desk'))],
  files: { 'brief.asl.json': JSON.stringify({ StartAt: 'End', States: { End: { Type: 'Succeed' } } }) },

  earlier: { files: { 'application.properties': 'arriero.workflow.retention=1s' } },
  async begin({ store, ask, reaches }) {
    await store(ticket);
    await ask(EXECUTIONS, start);
    await reaches('SELECT nombre FROM ejecucion WHERE resumen IS NOT NULL', 'purged');
  },
  left: { 'SELECT orden FROM ledger_ticket.momento WHERE cuerpo IS NULL': ['t1'] },

  async finish({ site, admin, store, ask }) {
    expect([await store(ticket), await store({ ...ticket, note: 'other' })]).toEqual(['repeat', 'conflict']);
    expect(await ask(EXECUTIONS, start)).toMatchObject({ resultado: 'repetido' });
    expect((await admin.post(EXECUTIONS, { ...start, input: { total: 2 } })).status).toBe(409);
    expect(site.keys('desk')).toEqual(['ticket-t1-opened']);
  },
};

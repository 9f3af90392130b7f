import { ANA } from '../../admin/admin-client.js';
import type { Kind } from '../kind.js';
import { operationsOf } from '../scene.js';
import { keyFrom, route, toSite } from '../site.js';

const STATES = operationsOf('books', 'ledger_invoice');
const issued = { ledger: 'invoices', id: 'i1', event: 'issued', channels: 'books' };

export const secondLedger: Kind = {
  behaviour: 'a ledger in a schema of its own keeps its sequence, its conflict and its English views',
  since: '0.2.0',
  routes: [route('books', 'channel:books?ledger=invoices', keyFrom('idempotencyKey'), toSite('books'))],

  async leave({ store, ask, reaches }) {
    await store(issued);
    await reaches(STATES, 'i1 aceptada');
    await store({ ...issued, note: 'corrected' });
    await ask('/api/channels/books/pause?ledger=invoices');
    await store({ ...issued, id: 'i2', event: 'paid' });
    await store({ ...issued, id: 'i2' });
  },
  left: {
    [STATES]: ['i1 aceptada', 'i2 pendiente', 'i2 estacionada'],
    'SELECT llave FROM ledger_invoice.conflicto': ['invoice-i1-issued'],
  },

  async finish({ site, admin, store, ask, reaches }) {
    const views = "SELECT state FROM ledger_invoice.operations WHERE channel = 'books'";
    expect(await store(issued)).toBe('repeat');
    await ask('/api/channels/books/resume?ledger=invoices');
    await reaches(views, 'accepted', 'accepted', 'accepted');
    const [{ id }] = (await admin.get('/api/conflicts?ledger=invoices')).items;
    await ask(`/api/conflicts/${id}/resolve?ledger=invoices`, { ...ANA, decision: 'replace' });
    await reaches(views, 'accepted', 'accepted', 'accepted');
    expect(site.keys('books')).toEqual([
      'invoice-i1-issued',
      'invoice-i2-issued',
      'invoice-i2-paid',
      'invoice-i1-issued-r2',
    ]);
  },
  records: [
    'SELECT * FROM libro',
    `SELECT orden, momento, revision, huella, cuerpo::text
     FROM (TABLE ledger_invoice.momento UNION ALL TABLE ledger_invoice.momento_anterior) revisions`,
  ],
};

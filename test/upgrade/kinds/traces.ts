import { ANA } from '../../admin/admin-client.js';
import { until } from '../../support/until.js';
import type { Kind } from '../kind.js';
import { route } from '../site.js';

export const traces: Kind = {
  behaviour: 'a trace can be read, and its request records the message that it had left',
  since: '0.2.0',
  routes: [route('traced', 'inbound:/traced?verify=none', { setBody: { constant: 'thanks' } })],

  async leave({ ask, post }) {
    await ask('/api/routes/traced/trace', { ...ANA, messages: 2, seconds: 3600, match: { body: 'wanted' } });
    await post('traced', { wanted: 1 });
  },
  left: { 'SELECT mensajes, tomados FROM rastreo': ['2 1'] },

  async finish({ admin, post }) {
    // A replica hears of a request only when it next polls for them, so messages are sent until one is recorded.
    await until(async () => {
      await post('traced', { wanted: 2 });
      expect((await admin.get('/api/trace-requests')).items).toMatchObject([{ state: 'done', recorded: 2 }]);
    });
    const { items } = await admin.get('/api/traces?route=traced');
    const trace = { outcome: 'completed', steps: [{ kind: 'setBody' }] };
    expect(items).toMatchObject([trace, trace]);
    expect((await admin.get(`/api/traces/${items[1].id}/test`)).yaml).toContain('thanks');
  },
  records: ['SELECT * FROM traza'],
};

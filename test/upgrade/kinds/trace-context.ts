import { startCollector } from '../../telemetry/collector.js';
import type { Kind } from '../kind.js';
import { operationsOf } from '../scene.js';
import { channel } from '../site.js';

const TRACE_ID = '0af7651916cd43dd8448eb211c80319c';
const exporting = async () => ({ OTEL_EXPORTER_OTLP_ENDPOINT: (await startCollector()).url });

export const traceContext: Kind = {
  behaviour: "a delivery continues its sender's trace",
  since: '0.2.0',
  routes: [channel('spanned')],

  setUp: exporting,
  async leave({ store, ask }) {
    await ask('/api/channels/spanned/pause?ledger=orders');
    await store({ id: 'c1', channels: 'spanned' }, { traceparent: `00-${TRACE_ID}-b7ad6b7169203331-01` });
  },
  left: { "SELECT split_part(traceparent, '-', 2) FROM momento WHERE orden = 'c1'": [TRACE_ID] },

  restore: exporting,
  async finish({ site, ask, reaches }) {
    await ask('/api/channels/spanned/resume?ledger=orders');
    await reaches(operationsOf('spanned'), 'c1 aceptada');
    expect(site.calls('spanned')).toMatchObject([{ key: 'orden-c1-creada', traceId: TRACE_ID }]);
  },
  records: ['SELECT orden, momento, traceparent FROM momento', 'SELECT id, traceparent FROM ejecucion'],
};

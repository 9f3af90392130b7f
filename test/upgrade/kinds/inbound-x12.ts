import pg from 'pg';
import { leaveFile } from '../../../src/practice/sandbox/partner-responder.js';
import { interchange, tender } from '../../edi/trading.js';
import { stopAtEnd } from '../../support/cleanup.js';
import { until } from '../../support/until.js';
import type { Kind } from '../kind.js';
import { keyFrom, route, toSite } from '../site.js';

const SETS = 'SELECT estado FROM edi_documento ORDER BY id';
const ANSWERS = 'SELECT estado FROM edi_respuesta ORDER BY id';
const tenders = (control: number, ...loads: string[]) =>
  interchange(
    control,
    loads.map((load, index) => tender(index + 1, load)),
  );
/** The line breaks put the second interchange past the first mebibyte, where a file goes on in another table. */
const LARGE_FILE = tenders(3, 'UNREAD') + '\n'.repeat(2 ** 20) + tenders(4, 'FAR');

export const inboundX12: Kind = {
  behaviour: "a partner's unread file, waiting sets and conflict are taken, and each is answered once",
  since: '0.2.0',
  routes: [route('tenders', 'edi:shipper?sets=204&quietTime=100', keyFrom('llave'), toSite('tenders'))],

  async leave({ site, partner, databaseUrl, reaches }) {
    site.answers.tenders = ({ body }) =>
      body.includes('HELD') ? 422 : body.includes('FLYING') ? 'silence' : undefined;
    leaveFile(partner.salida, 'first.edi', tenders(1, 'DONE', 'HELD'));
    await reaches(ANSWERS, 'enviada');
    leaveFile(partner.salida, 'conflict.edi', tenders(1, 'DONE', 'CHANGED'));
    await reaches('SELECT estado FROM edi_intercambio ORDER BY id', 'aceptado', 'conflicto');

    let cuts = 0;
    partner.fault = ({ action }) => (action === 'write' && ++cuts ? 'cut' : undefined);
    const asksForTa1 = interchange(2, [tender(1, 'FLYING'), tender(2, 'QUEUED')], { ta1: 1 });
    leaveFile(partner.salida, 'unanswered.edi', asksForTa1);
    await until(() => cuts > 0 && site.calls('tenders').length === 2);

    // The lock outlasts the router, so the crash comes after the file is stored and before it is read.
    const locker = new pg.Client(databaseUrl).on('error', () => undefined);
    stopAtEnd(() => locker.end());
    await locker.connect();
    await locker.query('BEGIN; LOCK edi_intercambio IN SHARE MODE');
    leaveFile(partner.salida, 'large.edi', LARGE_FILE);
  },
  left: {
    'SELECT archivo FROM edi_recibo JOIN edi_trozo ON recibo = id WHERE por_leer': ['large.edi'],
    [SETS]: ['entregado', 'detenido', 'pendiente', 'pendiente'],
    [ANSWERS]: ['enviada', 'pendiente', 'pendiente'],
  },

  async finish({ site, partner, sql, ask, reaches }) {
    const delivered = (count: number) => Array<string>(count).fill('entregado');
    await reaches(SETS, 'entregado', 'detenido', ...delivered(4));
    const [held] = await sql("SELECT id FROM edi_documento WHERE estado = 'detenido'");
    await ask(`/api/edi/sets/${held.id}/retry`);
    await reaches(SETS, ...delivered(6));
    const [conflict] = await sql("SELECT id FROM edi_intercambio WHERE estado = 'conflicto'");
    await ask(`/api/edi/interchanges/${conflict.id}/admit`);
    await reaches(SETS, ...delivered(6), 'omitido', 'entregado');
    await reaches(ANSWERS, ...Array<string>(6).fill('enviada'));

    const taken = site
      .calls('tenders')
      .map(({ key, body }) => `${JSON.parse(body).header.shipmentId} ${key}`);
    expect(taken.map((line) => line.replace('ZZ_SOCIO-ZZ_ARRIERO-T00000000', ''))).toEqual([
      'DONE 1-1',
      'FLYING 2-1',
      'FLYING 2-1',
      'QUEUED 2-2',
      'UNREAD 3-1',
      'FAR 4-1',
      'HELD 1-2',
      'CHANGED 1r2-2',
    ]);
    const answered = partner.effects().flatMap(({ content }) => /AK1\*SM\*(\d+)/.exec(content)?.[1] ?? []);
    expect(answered.sort()).toEqual(['1', '1', '2', '3', '4']);
    const ta1s = partner.effects().flatMap(({ content }) => /TA1\*[^~]+/.exec(content)?.[0] ?? []);
    expect(ta1s).toEqual(['TA1*000000002*260203*1200*A*000']);
  },
  records: [
    'SELECT id, archivo, md5(contenido) FROM edi_recibo',
    'SELECT id, recibo, control, huella FROM edi_intercambio',
    'SELECT id, llave, segmentos FROM edi_documento',
  ],
};

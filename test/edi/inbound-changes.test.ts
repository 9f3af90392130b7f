// Partners with other settings, and routes, guides and ids that change while a partner's documents wait.
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { faultsOf } from '../support/routes.js';
import { until } from '../support/until.js';
import { interchange, partnerBean, set, startTrading, takingRoute, tender, tenderOf } from './trading.js';

const TAKE_204 = takingRoute('edi:socio?sets=204&quietTime=100');
const STRICT_GUIDE = "extends: '204'\nsegments:\n  references: { usage: required }\n";

let site: Awaited<ReturnType<typeof startTrading>>;
const deploy = async (routes: Parameters<typeof site.start>[0]) => {
  await site.stop();
  await site.start(routes);
};

describe('on a running router', () => {
  beforeEach(async () => {
    site = await startTrading();
  });
  afterEach(() => site.stop());

  test('documents stay on the server, unanswered, until a route takes sets', async () => {
    await deploy(`${partnerBean()}- from: { uri: "edi:socio?quietTime=100", steps: [{ log: ack }] }`);
    const name = site.leave(interchange(1, [tender(1, 'A1'), set('940', 2, 'W05*N')]));
    await until(() => site.lines('until a route starts from edi:socio?sets=204').length > 0);
    expect([readdirSync(site.salida), site.sent()]).toEqual([[name], []]);

    await deploy(partnerBean() + TAKE_204);
    await site.cleared(name);
    await site.documents(1, 'entregado', 'sin_ruta');
    await deploy(partnerBean('', 'renamed') + takingRoute('edi:renamed?sets=940'));
    await site.documents(1, 'entregado', 'entregado');
    await site.settled();
    expect(site.sent()).toHaveLength(1);
  });

  test("a partner's guide rejects what breaks it, and holds a waiting set that it was not yet there for", async () => {
    await deploy(partnerBean() + takingRoute('edi:socio?sets=940&quietTime=100'));
    await site.exchange(interchange(1, [tender(1, 'A1')]));
    await deploy({
      'a.camel.yaml': partnerBean('guides: [204.guide.yaml]') + TAKE_204,
      '204.guide.yaml': STRICT_GUIDE,
    });
    const [held] = await site.documents(1, 'detenido');
    expect(held.motivo).toMatch(/breaks today's guide: .*L11/);
    expect(await site.exchange(interchange(2, [tender(1, 'A2')]))).toEqual([
      expect.stringMatching(/AK3\*L11\*4\*\*3~AK5\*R\*5/),
    ]);
    await site.sql("UPDATE edi_documento SET estado = 'pendiente', forzado = true WHERE id = $1", held.id);
    expect(await site.loads('A')).toEqual(['A1']);
  });

  test('small departures from the standard pass with nothing lost, until the partner lists the guide', async () => {
    const bent = (n: number) =>
      interchange(n, [set('204', 1, `${tenderOf(`A${n}`)}~N1*CN~N4*LEON*GT~N3*CALLE 5`)]);
    await deploy(partnerBean() + TAKE_204);
    expect(await site.exchange(bent(1))).toEqual([expect.stringContaining('AK5*A')]);
    await site.documents(1, 'entregado');
    expect(await site.sql("SELECT FROM taken WHERE body::text LIKE '%CALLE 5%'")).toHaveLength(1);
    await deploy(partnerBean('guides: [204]') + TAKE_204);
    expect(await site.exchange(bent(2))).toEqual([
      expect.stringMatching(/AK3\*N1\*6\*\*8~AK4\*2\*93\*2~AK3\*N3\*8\*\*7~AK5\*R\*5/),
    ]);
  });

  test('an interchange that was rejected for its ids is taken once the bean has them', async () => {
    await deploy(partnerBean() + TAKE_204);
    const [first, second] = [1, 2].map((n) => interchange(n, [tender(1, `A${n}`)], { from: 'NUEVO' }));
    await site.exchange(first + second);
    await deploy(partnerBean('', 'socio', 'ZZ:NUEVO') + TAKE_204);
    await site.admit(1, 'rechazado');
    await site.exchange(second);
    expect(await site.loads('A')).toEqual(['A1', 'A2']);
  });

  test('an admitted conflict outlasts a replica whose routes take no sets', async () => {
    await deploy(partnerBean() + TAKE_204);
    for (const load of ['A1', 'A2']) await site.exchange(interchange(1, [tender(1, load)]));
    await site.loads('A');
    await deploy(`${partnerBean()}- from: { uri: "edi:socio?quietTime=100", steps: [{ log: ack }] }`);
    await site.sql(`WITH i AS (UPDATE edi_intercambio SET estado = 'admitido' WHERE estado = 'conflicto' RETURNING recibo)
      UPDATE edi_recibo SET por_leer = true WHERE id IN (TABLE i)`);
    await site.cleared(site.leave(interchange(2, [set('997', 1, 'AK1*PO*7~AK9*A*1*1*1')], { group: 'FA' })));
    await deploy(partnerBean() + TAKE_204);
    await site.documents(1, 'entregado', 'entregado');
  });

  test('partners that share a folder each get their own documents and their own answers', async () => {
    const other = partnerBean('', 'otro', 'ZZ:OTRO') + takingRoute('edi:otro?sets=204&quietTime=100');
    await deploy(partnerBean() + TAKE_204 + other);
    await site.exchange(
      interchange(1, [tender(1, 'A1')]) + interchange(1, [tender(1, 'A2')], { from: 'OTRO' }),
    );
    await site.loads('A');
    expect(
      await site.sql("SELECT socio, body->'header'->>'shipmentId' AS load FROM taken ORDER BY 2"),
    ).toEqual([
      { socio: 'socio', load: 'A1' },
      { socio: 'otro', load: 'A2' },
    ]);
    expect(readdirSync(site.entrada).sort()).toEqual(['997-OTRO-000000001.edi', '997-SOCIO-000000001.edi']);
  });

  test('a partner may want 999s under its own names, reuse its numbers, and be in production', async () => {
    const settings =
      'answerWith: 999, answerFileName: "ACK_{receiver}_{control}.x12", reusesControlNumbers: true, usage: P';
    await deploy(partnerBean(settings) + TAKE_204);
    const bad = set('204', 2, tenderOf('A2', '20261301'));
    expect(await site.exchange(interchange(1, [tender(1, 'A1'), bad], { usage: 'P' }))).toEqual([
      'AK1*SM*1*004010~AK2*204*0001~IK5*A~AK2*204*0002~IK3*G62*5**8~IK4*2*373*8*20261301~IK5*R*5~AK9*P*2*2*1',
    ]);
    expect(site.sent()).toMatchObject([
      {
        name: 'ACK_SOCIO_000000001.x12',
        text: expect.stringContaining('*X*005010X231A1~ST*999*0001*005010X231A1~'),
      },
    ]);
    await site.exchange(
      interchange(1, [tender(1, 'A3')], { usage: 'P' }) + interchange(2, [tender(1, 'A4')]),
    );
    expect(await site.documents(2, 'detenido')).toMatchObject([
      { motivo: expect.stringContaining('marked as a test') },
    ]);
    expect(await site.loads('A')).toEqual(['A1', 'A3']);
  });

  test('with no 997s, a faulty set waits for a person, since the partner is not told', async () => {
    await deploy(partnerBean('answerWith: none') + TAKE_204);
    expect(await site.exchange(interchange(1, [tender(1, 'A1'), set('204', 2, 'B2A*00')]))).toEqual([]);
    await site.documents(1, 'entregado', 'detenido');
  });

  test('an answer that cannot be sent is sent later, once and under the number that it had', async () => {
    rmSync(site.entrada, { recursive: true });
    await deploy(partnerBean() + TAKE_204);
    site.leave(interchange(1, [tender(1, 'A1')]));
    await until(() => site.lines('could not be sent').length > 1);
    await site.documents(1, 'entregado');
    await site.stop();
    mkdirSync(site.entrada);
    await deploy(partnerBean() + TAKE_204);
    await site.settled();
    expect(readdirSync(site.entrada)).toEqual(['997-000000001.edi']);
  });

  test('the first files of a backlog are answered before its last are fetched', async () => {
    for (let control = 1; control <= 65; control++)
      site.leave(interchange(control, [tender(1, `A${control}`)]));
    await deploy(partnerBean() + TAKE_204);
    await until(() => readdirSync(site.entrada).filter((name) => name.startsWith('997')).length === 65);
    const early = 'SELECT FROM edi_envio WHERE creado < (SELECT max(recibido) FROM edi_recibo)';
    expect(await site.sql(early)).toHaveLength(64);
  });

  test('one answer that fails does not put off the next', async () => {
    site.environment.RETRY_DELAY_MS = '60000';
    await deploy(partnerBean() + TAKE_204);
    await site.sql(`
      CREATE SEQUENCE tries;
      CREATE FUNCTION fail_once() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN IF nextval('tries') = 1 THEN RAISE 'not now'; END IF; RETURN NEW; END $$;
      CREATE TRIGGER fail_once BEFORE INSERT ON edi_envio FOR EACH ROW EXECUTE FUNCTION fail_once()`);
    site.leave(interchange(1, [tender(1, 'A1')]) + interchange(2, [tender(1, 'A2')]));
    await until(() => site.sent().length > 0);
    expect(site.sent().map(({ says }) => says)).toEqual([expect.stringContaining('AK1*SM*2')]);
    const waiting = "SELECT FROM edi_respuesta WHERE intentos = 1 AND vence > now() + interval '5 s'";
    expect(await site.sql(waiting)).toHaveLength(1);
  });

  test('retention erases what has ended, keeps what waits, and a late copy is still a repeat', async () => {
    const ledger = '- beans: [{ name: libro, type: arriero.Ledger, properties: { retention: 100 } }]';
    await deploy(`${partnerBean()}${TAKE_204}${ledger}`);
    const file = interchange(1, [tender(1, 'A1'), set('940', 2, 'W05*N')]);
    await site.exchange(file);
    await site.exchange(interchange(1, [tender(1, 'A2')]));
    const kept = `SELECT ARRAY(SELECT length(contenido) > 0 FROM edi_recibo ORDER BY id) AS files,
      ARRAY(SELECT segmentos IS NOT NULL FROM edi_documento ORDER BY id) AS sets,
      ARRAY(SELECT length(contenido) > 0 FROM edi_envio) AS answers`;
    await until(async () =>
      expect(await site.sql(kept)).toEqual([{ files: [false, true], sets: [false, true], answers: [false] }]),
    );
    expect(await site.exchange(file)).toEqual([]);
    expect(await site.loads('A')).toEqual(['A1']);
  });
});

describe('at load', () => {
  const environment = {
    SFTP_URL: 'sftp://a@127.0.0.1/',
    SFTP_HOST_KEY: `SHA256:${'A'.repeat(43)}`,
    SFTP_KEY_FILE: '',
  };
  const from = (...uris: string[]) =>
    uris.map((uri) => `- from: { uri: "edi:socio${uri}", steps: [{ log: x }] }\n`).join('');

  test.each([
    ['', from('?sets=204,850', '?sets=850'), 'already starts from edi:socio?sets=850'],
    ['', from('?sets=997'), 'cannot list a 997'],
    ['', from('?sets=tenders'), 'three digits'],
    ['', from('?sets=204&move=done', '?move=old'), 'gives "move" another value'],
    ['', from('?retryAttempts=3'), 'is for a route with "sets"'],
    ['fileName: "{set}.edi"', from(''), 'must hold {control}'],
    ['fileName: "../{control}"', from(''), 'with no "." first'],
    ['version: 4010', from(''), 'must be 004010 or a later version'],
    ['repetitionSeparator: "*"', from(''), 'no other delimiter'],
    ['guides: [204, 204]', from(''), 'two guides for set 204'],
  ])('%s %s is refused', async (properties, routes, fault) => {
    expect(await faultsOf(partnerBean(`password: x, ${properties}`) + routes, { environment })).toEqual([
      expect.stringContaining(fault),
    ]);
  });
});

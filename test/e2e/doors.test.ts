import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { noticesOf } from '../../src/practice/notices.js';
import { post, startSurroundings } from '../support/order-router.js';
import { startPostgres } from '../support/postgres.js';
import { until } from '../support/until.js';

let world, router;
beforeAll(async () => {
  world = await startSurroundings(await startPostgres());
  router = await world.startReplica();
});

const order = (orden, extra = '') =>
  noticesOf('X').created.text.replace('"X"', orden).replace('{', `{${extra}`);
const sendOrder = (text, headers?) => post(router.url, '/ordenes', text, headers);
const resultOf = async (text) => (await sendOrder(text)).body.resultado;

describe('the doors', () => {
  test.each([
    ['text that is not JSON', '{"orden": ', 400, /not JSON/],
    ['an empty body', '', 400, /JSON|empty/],
    ['a missing field', '{"orden":"B1"}', 422, /tienda/],
    ['a list', '[]', 422, /object/],
    ['an order with a space', order('"B 1"'), 422, /orden/],
    ['an order that starts with a dot', order('"../B1"'), 422, /orden/],
    ['an order of 23 digits', order('1'.repeat(23)), 422, /orden/],
    ['a negative order', order('-1'), 422, /orden/],
    ['a NUL', order('"B1"', '"x":"a\\u0000b",'), 422, /u0000/],
    ['a NUL in a name', order('"B1"', '"\\u0000":1,'), 422, /u0000/],
    ['a lone surrogate', order('"B1"', '"x":"\\ud83c",'), 422, /surrogate/],
    ['a huge exponent', order('"B1"', '"x":1e401,'), 422, /exponent/],
    ['a tiny exponent', order('"B1"', '"x":1E-401,'), 422, /exponent/],
    ['65 levels', order('"B1"', `"x":${'['.repeat(64)}${']'.repeat(64)},`), 422, /deep/],
    ['100,000 levels', order('"B1"', `"x":${'['.repeat(1e5)}1e20${']'.repeat(1e5)},`), 422, /deep/],
    ['a body over 1 MiB', order('"B1"', `"x":"${'a'.repeat(2 ** 20)}",`), 413, /limit|over/],
  ])('refuse %s, name the cause and store nothing', async (_name, text, status, detail) => {
    const reply = await sendOrder(text);
    expect(reply).toMatchObject({ status, body: { detail: expect.stringMatching(detail) } });
    expect(reply.headers.get('content-type')).toContain('application/problem+json');
    expect(await world.sql('SELECT orden FROM orden UNION SELECT orden FROM momento')).toEqual([]);
  });

  test('accept what only looks like a fault, even in a batch with faults', async () => {
    const extras = [
      '"x":"a\\u0000b",',
      '"x":"a\\\\u0000b \\ud83c\\udf6a 1e999",',
      '"x":1e400,',
      `"x":${'['.repeat(63)}${']'.repeat(63)},`,
    ];
    const replies = await Promise.all(extras.map((extra, n) => sendOrder(order(`"G${n}"`, extra))));
    expect(replies.map(({ status }) => status)).toEqual([422, 202, 202, 202]);
  });

  test('see the same content through spelling, number form and `enviado`', async () => {
    expect(await resultOf(order('"S1"', '"n":1,"t":"ma\\u00f1ana 1\\/2","enviado":"a",'))).toBe('recibida');
    expect(await resultOf(order('"S1"', '"t":"mañana 1/2","n":1.0,"enviado":"b",'))).toBe('repetido');
    expect(await resultOf(`\uFEFF${order('"S1"', '"t":"mañana 1/2","n":1,')}`)).toBe('repetido');
    expect(await resultOf(order('"S1"', '"t":"mañana 1/2","n":"1",'))).toBe('conflicto');
  });

  test('take 4001 and "4001" as one order with different content', async () => {
    expect((await sendOrder(order('4001'))).body).toMatchObject({ orden: '4001', resultado: 'recibida' });
    expect(await resultOf(order('"4001"'))).toBe('conflicto');
  });

  test('keep every digit of integers that a double cannot tell apart', async () => {
    for (const orden of ['9007199254740992', '9007199254740993', '1000000000000000000000']) {
      expect((await sendOrder(order(orden))).body).toMatchObject({ orden, resultado: 'recibida' });
      await world.delivered(orden, 3);
      expect(world.api.effects().at(-1).pedido).toBe(orden);
      expect(await world.erp.order(orden)).toMatchObject({ estatus: 'CREADO' });
    }
    expect(await resultOf(order('"N1"', '"n":9007199254740992,'))).toBe('recibida');
    expect(await resultOf(order('"N1"', '"n":9007199254740993,'))).toBe('conflicto');
  });

  test('send to the partner only the orders of its stores', async () => {
    expect((await sendOrder(noticesOf('P1', 'T-900').created.text)).body.canales).toBe('api,erp');
    expect((await sendOrder(noticesOf('P2', 'T-502').created.text)).body.canales).toBe('api,erp,edi');
  });

  test('return, store and pass on the correlation id', async () => {
    const reply = await sendOrder(order('"C1"'), { 'X-Correlation-Id': 'trace-1' });
    expect(reply.headers.get('x-correlation-id')).toBe('trace-1');
    await world.delivered('C1', 3);
    expect(await world.sql(`SELECT correlacion FROM momento WHERE orden = 'C1'`)).toEqual([
      { correlacion: 'trace-1' },
    ]);
    expect(world.api.effects().find(({ pedido }) => pedido === 'C1').correlation).toBe('trace-1');
  });

  test('want a signature once WEBHOOK_SECRET is set', async () => {
    const secret = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;
    const signed = await world.startReplica({ role: 'intake', environment: { WEBHOOK_SECRET: secret } });
    const text = order('"W1"');
    const now = new Date();
    const headers = {
      'webhook-id': 'm1',
      'webhook-timestamp': String(Math.floor(+now / 1000)),
      'webhook-signature': new Webhook(secret).sign('m1', now, text),
    };
    for (const door of ['/ordenes', '/embarques', '/webhooks/paqueteria']) {
      expect((await post(signed.url, door, text)).status).toBe(401);
    }
    expect((await post(signed.url, '/ordenes', text, headers)).status).toBe(202);
    await signed.stop();
  });

  test('refuse to open unsigned beyond loopback', async () => {
    await expect(world.startReplica({ environment: { HOST: '0.0.0.0' } })).rejects.toThrow(
      /unsigned.*WEBHOOK_SECRET/,
    );
  });
});

describe("the warehouse's files", () => {
  const mailbox = (...path) => join(world.data, 'buzon', ...path);
  const shipment = (orden) => JSON.parse(noticesOf(orden).shipped.text);
  const stored = async (prefix) =>
    (await world.sql('SELECT orden FROM momento WHERE orden LIKE $1 ORDER BY 1', [`${prefix}%`])).map(
      (row) => row.orden,
    );
  async function drop(name, content) {
    mkdirSync(mailbox(), { recursive: true });
    writeFileSync(mailbox(name), content);
    await until(() => !existsSync(mailbox(name)));
  }

  test('give the same moments as the door, also with a BOM and CRLF', async () => {
    const text = JSON.stringify({ lote: 1, embarques: [shipment('L1'), shipment('L2')] }, null, 2);
    await drop('lote-1.json', `\uFEFF${text.replaceAll('\n', '\r\n')}`);
    expect(await stored('L')).toEqual(['L1', 'L2']);
    expect((await post(router.url, '/embarques', shipment('L1'))).body.resultado).toBe('repetido');
    expect(existsSync(mailbox('procesados', 'lote-1.json'))).toBe(true);
    expect(existsSync(mailbox('rechazados', 'lote-1.json'))).toBe(false);
  });

  test('lose no good item to a bad one, and are kept with the reasons', async () => {
    const items = [
      shipment('M1'),
      { orden: 'M2' },
      { ...shipment('M3'), nota: '\0' },
      [],
      null,
      'x',
      shipment('M4'),
    ];
    const text = JSON.stringify({ lote: 2, embarques: items });
    await drop('lote-2.json', text);
    expect(await stored('M')).toEqual(['M1', 'M4']);
    expect(readFileSync(mailbox('rechazados', 'lote-2.json'), 'utf8')).toBe(text);
    expect(
      readFileSync(mailbox('rechazados', 'lote-2.json.motivo.txt'), 'utf8').trimEnd().split('\n'),
    ).toEqual([
      expect.stringMatching(/embarques\[1\].*embarque/),
      expect.stringMatching(/embarques\[2\].*u0000/),
      expect.stringMatching(/embarques\[3\]/),
      expect.stringMatching(/embarques\[4\].*must be object/),
      expect.stringMatching(/embarques\[5\].*must be object/),
    ]);
  });

  test("keep each order's first shipment, and take a later one that differs for the conflict", async () => {
    const orders = Array.from({ length: 100 }, (_, n) => `ORD${n}`);
    const items = orders.flatMap((orden) => ['G1', 'G2'].map((guia) => ({ ...shipment(orden), guia })));
    await drop('lote-order.json', JSON.stringify({ embarques: items }));
    const guides = (table) =>
      world.sql(
        `SELECT cuerpo ->> 'guia' AS guia, count(*)::int FROM ${table} WHERE orden LIKE 'ORD%' GROUP BY 1`,
      );
    expect(await guides('momento')).toEqual([{ guia: 'G1', count: 100 }]);
    expect(await guides('conflicto')).toEqual([{ guia: 'G2', count: 100 }]);
  });

  test('may hold no shipment', async () => {
    await drop('lote-none.json', '{"embarques":[]}');
    expect(existsSync(mailbox('procesados', 'lote-none.json'))).toBe(true);
    expect(existsSync(mailbox('rechazados', 'lote-none.json'))).toBe(false);
  });

  test('are kept with the reason when they are not JSON', async () => {
    await drop('lote-3.json', '{"embarques": [');
    expect(readFileSync(mailbox('rechazados', 'lote-3.json.motivo.txt'), 'utf8')).toMatch(
      /The file: .*not JSON/,
    );
  });

  test.each([
    ['empty', 'lote-empty', '', /The file: /],
    ['not UTF-8', 'lote-latin', Buffer.from('{"embarques":["año"]}', 'latin1'), /not valid UTF-8/],
    ['wrong, under a name with a line break', 'lote-break\n', '{', /The file: .*not JSON/],
    ['wrong, under the longest name', 'lote-long'.padEnd(250, 'g'), '{"embarques":[1]}', /embarques\[0\]/],
  ])('are kept with the reason when they are %s', async (_what, stem, content, reason) => {
    await drop(`${stem}.json`, content);
    const kept = readdirSync(mailbox('rechazados')).filter((name) => name.startsWith(stem.slice(0, 9)));
    const reasonFile = kept.find((name) => name.endsWith('.motivo.txt'))!;
    expect(kept.sort()).toEqual([`${stem}.json`, reasonFile].sort());
    expect(readFileSync(mailbox('rechazados', reasonFile), 'utf8')).toMatch(reason);
  });

  test('are copied once, however many of their items are bad', async () => {
    const [copy, reasons] = ['', '.motivo.txt'].map((end) => mailbox('rechazados', `lote-5.json${end}`));
    await drop('lote-5.json', JSON.stringify({ embarques: Array(500).fill({}) }));
    expect(readFileSync(reasons!, 'utf8').trimEnd().split('\n')).toHaveLength(500);
    // A copy for each item would be the later of the two.
    expect(statSync(copy!).mtimeMs).toBeLessThan(statSync(reasons!).mtimeMs);
    await drop('lote-5.json', '{"embarques":[2]}');
    expect(readFileSync(copy!, 'utf8')).toBe('{"embarques":[2]}');
  });
});

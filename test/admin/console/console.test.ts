import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { noticesOf } from '../../../src/practice/notices.js';
import { startCli } from '../../support/cli.js';
import { temporaryFolder } from '../../support/folders.js';
import { post, ROUTES, startSurroundings } from '../../support/order-router.js';
import { startPostgres } from '../../support/postgres.js';
import { until } from '../../support/until.js';
import { startDestination } from '../../workflows/harness.js';
import { adminOf } from '../admin-client.js';
import { hasFocus, picture, startBrowser, tabTo } from './browser.js';

const TOKEN = 'console-test-token';
const NIGHTLY = `
- route:
    id: nightly
    from:
      uri: cron:nightly
      parameters: { schedule: '0 3 29 2 *' }
      steps:
        - setBody: { simple: 'Counted \${body}' }
`;

let world, router, admin, slow, browser, page, mishaps;

beforeAll(async () => {
  const starting = startBrowser();
  world = await startSurroundings(await startPostgres());
  const nightly = join(temporaryFolder(), 'nightly.camel.yaml');
  slow = await startDestination(() => true);
  const more = `
- route: { id: slow, from: { uri: 'direct:slow', steps: [{ setBody: { constant: '{}' } }, { to: '${slow.url}' }] } }
- route: { id: idle, autoStartup: false, from: { uri: 'cron:idle?schedule=0+7+*+*+*', steps: [log: x] } }
- route: { id: folder, from: { uri: 'file:no-such-folder?autoCreate=false&initialDelay=1h', steps: [log: x] } }
`;
  writeFileSync(nightly, NIGHTLY + more);
  router = await startCli(['run', ROUTES, nightly], { env: { ...world.environment, ADMIN_TOKEN: TOKEN } });
  admin = adminOf({ logs: router.output.split('\n') }, TOKEN);
  browser = await starting;
});

// Every test also holds the console to its origin, to its policy, and to throwing nothing.
afterEach(async () => {
  world.api.fault = undefined;
  await page.context().close();
  expect(mishaps).toEqual([]);
});

async function open(fragment, options = {}) {
  page = await browser.newPage({ locale: 'en-US', viewport: { width: 1200, height: 680 }, ...options });
  page.setDefaultTimeout(120_000);
  mishaps = [];
  page.on(
    'request',
    (request) => request.url().startsWith(`${router.adminUrl}/`) || mishaps.push(request.url()),
  );
  page.on('pageerror', (error) => mishaps.push(error.message));
  page.on('console', (line) => /Content Security|Trusted/.test(line.text()) && mishaps.push(line.text()));
  return page.goto(`${router.adminUrl}/${fragment}`);
}

const visit = (path, options) => open(`#/${path}?token=${TOKEN}`, options);
const send = ({ door, text }, changes = {}) => post(router.url, door, { ...JSON.parse(text), ...changes });
const button = (name) => page.getByRole('button', { name, exact: true });
const link = (name) => page.getByRole('main').getByRole('link', { name });
const shown = () => page.getByRole('main').innerText();
const sees = (text) => until(async () => expect(await shown()).toMatch(text));
const recorded = (reason) => world.sql('SELECT accion, quien FROM decision WHERE motivo = $1', [reason]);
const conflictOf = async (orden) =>
  (await world.sql('SELECT id FROM conflicto WHERE orden = $1', [orden]))[0].id;

async function confirm(reason) {
  await submit(reason);
  await page.locator('dialog').waitFor({ state: 'detached' });
}

const statesOf = async (channel, ...orders) =>
  (
    await world.sql('SELECT estado FROM operacion WHERE canal = $1 AND orden = ANY ($2) ORDER BY orden, id', [
      channel,
      orders,
    ])
  ).map(({ estado }) => estado);
const dialogSays = (text) =>
  until(async () => expect(await page.locator('dialog').innerText()).toMatch(text));
const toastSays = (text) => until(async () => expect(await page.locator('.toast').innerText()).toMatch(text));

async function submit(reason) {
  await page.getByLabel('Your name').fill('ana');
  await page.getByLabel('Reason').fill(reason);
  await page.keyboard.press('Enter');
}

/** Leaves the creation of each order rejected by the API. */
async function reject(...orders) {
  world.api.fault = () => ({ status: 422 });
  for (const orden of orders) await send(noticesOf(orden, 'T-1').created);
  await until(async () => expect(await statesOf('api', ...orders)).toEqual(orders.map(() => 'rechazada')));
  world.api.fault = undefined;
}

test('takes an operator from a conflict to its delivered correction by keyboard alone', async () => {
  const { created, shipped, delivered, resent, contradicted } = noticesOf('4001');
  for (const notice of [created, shipped, delivered, resent]) await send(notice);
  await send(contradicted, { entregada: '2026-02-04T11:40:00-06:00' });
  await world.delivered('4001', 9);
  const type = (text) => page.keyboard.type(`${text}\n`);

  await open('');
  await type('a-typo');
  await sees('The router refused that token.');
  await picture(page, 'sign-in');
  await type(TOKEN);
  await tabTo(link('1 Conflict to decide'));
  await tabTo(link('orden-4001-entregada'));
  await sees(/guia\s+"PAQX4001"\s+"OTRA4001"/);
  await picture(page, 'conflict');

  let release;
  const held = new Promise((resolve) => (release = resolve));
  world.api.fault = () => held;
  await tabTo(button('Replace with new'));
  await page.keyboard.type('ana');
  await page.keyboard.press('Tab');
  await type('The carrier confirmed it');
  await sees(/api\s+Sending\s+revision 2/);
  release();
  await sees(/api\s+Accepted\s+revision 2\s+2 attempts/);
  await tabTo(page.locator('summary', { hasText: 'api' }));
  await sees(/Attempt 2[^]*Sent[^]*OTRA4001[^]*Answered/);
  expect(await recorded('The carrier confirmed it')).toEqual([{ accion: 'replace', quien: 'ana' }]);
  await picture(page, 'corrected');

  await page.keyboard.press('/');
  await type('4001');
  await sees(/Order 4001[^]*creada[^]*embarcada[^]*entregada[^]*The carrier confirmed it/);
  await picture(page, 'order');
  for (const [name, text] of [
    ['Orders', /4001\s+entregada/],
    ['Decisions', /ana\s+Replaced/],
    ['Conflicts', 'No conflicts here'],
  ]) {
    await tabTo(page.getByRole('navigation').getByRole('link', { name }));
    await sees(text);
    await picture(page, name.toLowerCase());
  }
});

test('retries the ticked dead letters, and then all that match', async () => {
  world.api.fault = () => ({ status: 422 });
  for (const orden of ['D1', 'D2', 'D3']) await send(noticesOf(orden, 'T-1').created);
  await visit('overview');
  await sees(/3\s+Rejected/);
  await sees(/Repeated\s+1\s+Conflicting\s+1/);
  await picture(page, 'overview');
  await link('Rejected').click();
  await page.getByLabel('D2 creada api').check();
  await picture(page, 'dead-letters');
  world.api.fault = undefined;

  await button('Retry selection (1)').click();
  await confirm('Only D2');
  await world.delivered('D2', 2);
  await button('Retry all (2)').click();
  expect(await page.getByLabel('Your name').inputValue()).toBe('ana');
  await confirm('The API is mended');
  await sees('Nothing is stuck here');
  for (const orden of ['D1', 'D3']) await world.delivered(orden, 2);
  expect(await recorded('The API is mended')).toHaveLength(2);
});

test('pauses and resumes a channel, and refreshing leaves focus and typed text alone', async () => {
  await visit('channels');
  await button('Pause erp').click();
  await confirm('Stocktaking');
  await button('Resume erp').click();
  await page.getByLabel('Reason').fill('Half a th');
  await send(noticesOf('P1', 'T-1').created);
  await sees(/erp\s+Paused\s+Closed\s+1\s/);
  expect(await page.getByLabel('Reason').inputValue()).toBe('Half a th');
  expect(await hasFocus(page.getByLabel('Reason'))).toBe(true);
  await picture(page, 'dialog');

  await page.keyboard.press('Escape');
  await send(noticesOf('P2', 'T-1').created);
  await sees(/erp\s+Paused\s+Closed\s+2\s/);
  expect(await hasFocus(button('Resume erp'))).toBe(true);
  await page.keyboard.press('Enter');
  await confirm('Counted');
  await world.delivered('P2', 2);
});

test('shows a channel that has no route as needing a person, and moves its work', async () => {
  await world.sql(
    `WITH stored AS (INSERT INTO momento (orden, momento, huella, cuerpo) VALUES ('M1', 'creada', '', $1))
     INSERT INTO operacion (orden, momento, canal) VALUES ('M1', 'creada', 'old-erp')`,
    [noticesOf('M1').created.text],
  );
  await visit('');
  await sees(/no route/);
  await sees(/old-erp\s+No route/);
  await button('Move the work of old-erp').click();
  await page.getByLabel('To the channel').selectOption('erp');
  await picture(page, 'move');
  await confirm('It was renamed');
  await sees(/old-erp\s+Moved to erp/);
  await world.delivered('M1', 1);
  expect(await recorded('It was renamed')).toEqual([{ accion: 'move', quien: 'ana' }]);
});

test("draws routes, lists a cron's next runs, and triggers it", async () => {
  await visit('routes', { colorScheme: 'dark' });
  await sees('nightly');
  await picture(page, 'routes');
  await link('nightly').click();
  await sees(/Next runs\s+0 3 29 2 \* \(UTC\)[^]*Feb 2\d, 20/);
  await button('Trigger').click();
  await page.getByLabel('Message').fill('the shelves');
  await confirm('By hand');
  await sees(/Runs\s+1[^]*The run completed\s+Counted the shelves/);
  expect(await page.locator('.node').allTextContents()).toEqual([
    expect.stringContaining('cron'),
    expect.stringContaining('setBody'),
  ]);
  await picture(page, 'cron');

  await page.goBack();
  await link('receive-moment').click();
  await page.locator('.caption').first().waitFor();
  await picture(page, 'graph');
});

test('shows markup as text and every digit, and personal data only after a reveal on record', async () => {
  const markup = '<img src="missing.png" onerror="document.title=1"><b>bold</b>';
  const { created } = noticesOf('R1', 'T-1');
  await send(created);
  const other = {
    ...JSON.parse(created.text),
    nota: markup,
    folio: 0,
    cliente: { nombre: 'Otra Persona', correo: 'cliente@example.com' },
  };
  await post(
    router.url,
    created.door,
    JSON.stringify(other).replace('"folio":0', '"folio":12345678901234567891'),
  );
  await visit(`conflicts/${await conflictOf('R1')}`);
  await page.getByText('Both versions in full').click();
  await sees('"folio": 12345678901234567891');
  expect(await shown()).toContain(JSON.stringify(markup));
  expect(await page.locator('main img, main b').count()).toBe(0);
  expect(await page.content()).not.toContain('Otra Persona');

  await button('Reveal masked fields').click();
  await confirm('To compare the names');
  await sees(/"Cliente de Prueba"\s+"Otra Persona"/);
  expect(await recorded('To compare the names')).toEqual([{ accion: 'reveal', quien: 'ana' }]);
  await picture(page, 'revealed');
  await button('Mask again').click();
  expect(await page.content()).not.toContain('Otra Persona');
});

test("speaks the browser's language until it is switched, and keeps the token out of the address", async () => {
  await post(router.url, '/ordenes', 'not JSON');
  const reply = await visit('intake', { locale: 'es-MX' });
  expect(reply.headers()['content-security-policy']).toContain("default-src 'none'");
  await sees(/Recepción[^]*\/ordenes\s+Rechazado\s+400/);
  expect(page.url()).toBe(`${router.adminUrl}/#/intake`);
  await picture(page, 'intake');
  await button('English').click();
  await page.reload();
  await sees(/Intake[^]*\/ordenes\s+Refused\s+400/);
  expect(await page.getAttribute('html', 'lang')).toBe('en');
});

test('says what is missing, and keeps the last answer while the router is away', async () => {
  await visit('orders/never');
  await sees(/Not found[^]*never/);
  await page.getByRole('link', { name: 'Channels' }).click();
  await sees('erp');
  await page.context().setOffline(true);
  await sees(/The router does not answer[^]*erp/);
  await picture(page, 'away');
  await page.context().setOffline(false);
  await page.getByRole('alert').waitFor({ state: 'detached' });
  expect((await fetch(`${router.adminUrl}/console/..%2Fadmin-token.js`)).status).toBe(404);
});

test('finds an order by its tracking number from the box', async () => {
  const { created, shipped } = noticesOf('Z1');
  for (const notice of [created, shipped]) await send(notice);
  await visit('overview');
  await page.getByRole('searchbox').fill('paqxz1');
  await page.keyboard.press('Enter');
  await sees(/Order Z1[^]*embarcada/);
});

test('compares what went with what would go, and sends the correction', async () => {
  await send(noticesOf('Y1').created);
  await world.delivered('Y1', 3);
  await world.sql(`UPDATE intento SET envios = replace(envios, 'T-501', 'T-000')
    WHERE operacion = (SELECT id FROM operacion WHERE (orden, canal) = ('Y1', 'api'))`);
  await visit('replays');
  await page.getByRole('main').getByLabel('Search').fill('Y1');
  await page.keyboard.press('Enter');
  await button('Compare').click();
  await sees(/creada → api\s+Differs\s+orden-Y1-creada-r2[^]*body\.tienda\s+"T-000"\s+"T-501"/);
  await picture(page, 'replay');
  await button('Send corrections (1)').click();
  await confirm('The shop was wrong');
  await sees(/Examined\s+1 \/ 1\s+Accepted: 1\s+ana\s+The shop was wrong/);
  expect(world.api.effects().at(-1)).toMatchObject({ method: 'PUT', key: 'orden-Y1-creada-r2' });
});

test("gives a comparison's note in the console's language", async () => {
  await send(noticesOf('Y2').created);
  await world.delivered('Y2', 3);
  await world.sql(
    `UPDATE intento SET envios = NULL WHERE operacion IN (SELECT id FROM operacion WHERE orden = 'Y2')`,
  );
  await open(`#/replays?q=Y2&token=${TOKEN}`, { locale: 'es-MX' });
  await button('Comparar').click();
  await sees('Ninguno de sus intentos conservó lo que envió.');
});

test("keeps the deliveries' times in one column, whichever rows have a button", async () => {
  await send(noticesOf('Y3').created);
  await world.delivered('Y3', 3);
  // A skipped operation is offered a retry, and one that an HTTP server accepted is offered nothing.
  await world.sql(`UPDATE operacion SET estado = 'omitida' WHERE (orden, canal) = ('Y3', 'erp')`);
  await visit('orders/Y3');
  await button('Retry creada → erp').waitFor();
  const edges = await page
    .locator('.delivery .when')
    .evaluateAll((times) => times.map((time) => Math.round(time.getBoundingClientRect().right)));
  expect(edges).toEqual([edges[0], edges[0], edges[0]]);
});

test('stops a replay that is running', async () => {
  await world.sql(`INSERT INTO reenvio (plan, total, cuentas, quien, motivo)
    VALUES ('{"channels": ["elsewhere"]}', 900, '{"examined": 40}', 'luis', 'On another replica')`);
  await visit('replays');
  await sees(/Running\s+40 \/ 900/);
  await page.getByRole('button', { name: /^Stop replay/ }).click();
  await confirm('Too many');
  await sees(/Stopped\s+40 \/ 900/);
  expect(await recorded('Too many')).toEqual([{ accion: 'stop', quien: 'ana' }]);
});

test('skips only the dead letters that were counted when the button was pressed', async () => {
  await reject('E1', 'E2');
  await visit('operations');
  await button('Skip all (2)').click();
  await reject('E3', 'E4');
  await sees('E4');
  await confirm('Test orders');
  expect(await statesOf('api', 'E1', 'E2', 'E3', 'E4')).toEqual([
    'omitida',
    'omitida',
    'rechazada',
    'rechazada',
  ]);
});

test('does not turn a selection that has emptied into all', async () => {
  await visit('operations');
  await page.getByLabel('E3 creada api').check();
  await admin.post('/api/operations/skip', { by: 'luis', reason: 'Mine', state: 'rechazada', orden: 'E3' });
  expect(await button('Skip selection (0)').isDisabled()).toBe(true);
  expect(await shown()).not.toContain('Skip all');
  await button('Clear selection').click();
  await button('Skip all (1)').click();
  await confirm('The last');
});

test('counts a list of several pages before it asks', async () => {
  const owe = (from, to) =>
    world.sql(
      `INSERT INTO operacion (orden, momento, canal, estado)
       SELECT 'many' || n, 'creada', 'many', 'rechazada' FROM generate_series($1::int, $2) n`,
      [from, to],
    );
  await owe(1, 230);
  await visit('operations');
  await button('Skip all (230)').click();
  await dialogSays('Skip all (230)');
  await owe(231, 231);
  await confirm('A retired channel');
  await toastSays('Skipped: 230.');
  await button('Skip all (1)').click();
  await confirm('The straggler');
});

test('warns before it retries a skipped moment after later ones, alone and in bulk', async () => {
  for (const orden of ['E1', 'E2']) {
    await send(noticesOf(orden, 'T-1').shipped);
    await until(async () => expect(await statesOf('api', orden)).toEqual(['omitida', 'aceptada']));
  }
  await visit('orders/E1');
  await button('Retry creada → api').click();
  await dialogSays('A later moment has already left: embarcada');
  await picture(page, 'out-of-sequence');
  await page.getByLabel('Send out of sequence').check();
  await confirm('They need it');
  await until(async () => expect(await statesOf('api', 'E1')).toEqual(['aceptada', 'aceptada']));

  await page.goto(`${router.adminUrl}/#/operations?state=omitida&channel=api`);
  for (const orden of ['E2', 'E3']) await page.getByLabel(`${orden} creada api`).check();
  await button('Retry selection (2)').click();
  await submit('Both');
  await dialogSays(/already left for 1 of these[^]*Retried: 1\./);
  expect(await statesOf('api', 'E2')).toEqual(['omitida', 'aceptada']);
  await page.getByLabel('Send out of sequence').check();
  await confirm('Both');
  await toastSays('Retried: 2.');
});

test("refuses to undo a colleague's correction unseen, and shows the new difference", async () => {
  const { created } = noticesOf('F1', 'T-1');
  for (const tienda of ['T-1', 'T-2', 'T-3']) await send(created, { tienda });
  const [a, b] = (await admin.get('/api/orders/F1')).conflictos.map(({ id }) => id);
  await visit(`conflicts/${b}`);
  await link(`Conflict ${a} Open`).waitFor();
  await button('Replace with new').click();
  await admin.post(`/api/conflicts/${a}/resolve`, { by: 'luis', reason: 'First', decision: 'replace' });
  await submit('The third is right');
  await dialogSays(/was revision 1, and is now 2[^]*tienda\s+"T-2"\s+"T-3"[^]*Refused/);
  await picture(page, 'changed-conflict');
  expect(await recorded('The third is right')).toEqual([]);
  await page.getByLabel('I have read the new difference').check();
  await confirm('The third is right');
  await sees(/Stored revision\s+3/);
});

test('reopens a conflict that was kept by mistake', async () => {
  const { created } = noticesOf('F2', 'T-1');
  for (const tienda of ['T-1', 'T-2']) await send(created, { tienda });
  await visit(`conflicts/${await conflictOf('F2')}`);
  await button('Keep stored').click();
  await confirm('A slip');
  await button('Reopen').click();
  await confirm('It was a slip');
  await button('Replace with new').waitFor();
  expect(await recorded('It was a slip')).toEqual([{ accion: 'reopen', quien: 'ana' }]);
});

test('offers to stop waiting only for what is awaited, and undoes that', async () => {
  const { created, shipped, delivered } = noticesOf('G1', 'T-1');
  await send(created);
  await world.delivered('G1', 2);
  await send(delivered);
  await visit('orders/G1');
  await sees(/Parked[^]*Waits for embarcada \(has not come\)/);
  await button('Stop waiting for a moment').click();
  expect(await page.locator('dialog option').allTextContents()).toEqual(['embarcada']);
  await confirm('It was lost');
  await world.delivered('G1', 4);
  await button('Wait again for a moment').click();
  expect(await button('Stop waiting for a moment').count()).toBe(0);
  await confirm('It was found');
  await send(shipped);
  await world.delivered('G1', 6);
});

test('says that a trigger is running after its dialog is closed, runs it once, and says how it ended', async () => {
  await visit('routes/slow');
  await button('Trigger').click();
  await submit('Once');
  await dialogSays('Running…');
  await page.keyboard.press('Escape');
  await toastSays('Trigger slow: still running.');
  await sees('A triggered run is in progress.');
  await picture(page, 'still-running');
  await button('Trigger').click();
  expect(await page.locator('dialog').count()).toBe(0);
  await until(() => slow.calls.length === 1);
  slow.calls[0].response.end();
  await toastSays('Trigger slow: The run completed.');
  expect(await recorded('Once')).toHaveLength(1);
});

test('says how a pause ended after its dialog is closed', async () => {
  await visit('channels');
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/pause', (route) => held.then(() => route.continue()));
  await button('Pause erp').click();
  await submit('Slowly');
  await button('Close').click();
  await toastSays('Pause erp: still running.');
  release();
  await toastSays('Pause erp: erp is paused.');
  await admin.post('/api/channels/erp/resume');
});

test('shows an open breaker and a failing poller as needing a person, and the backlog as what it is', async () => {
  await world.sql(`UPDATE canal SET abierto_hasta = now() + interval '47 hours' WHERE canal = 'erp'`);
  await send(noticesOf('H1', 'T-1').created);
  await admin.post('/api/routes/folder/trigger');
  await visit('overview');
  await sees(/1\s+Channel with an open breaker\s+1\s+Route whose source fails/);
  await sees(/Open\s+next try in 2 days/);
  const menu = page.getByRole('navigation');
  await menu.getByRole('link', { name: /^Channels\s*1$/ }).waitFor();
  await picture(page, 'outage');
  await page.getByRole('row', { name: /^erp/ }).getByRole('link').first().click();
  await sees(/Waiting to be sent[^]*H1/);
  expect(await shown()).not.toContain('Skip all');
  await menu.getByRole('link', { name: /^Routes\s*1$/ }).click();
  await sees(/folder.*\s+Source failing\s+0\s+0\s+1\s/);
  await admin.post('/api/channels/erp/resume');
});

test("shows that an attempt was rejected after it was delivered, and a decision's whole reason after a reveal", async () => {
  await send(noticesOf('J1').created);
  await world.delivered('J1', 3);
  await world.sql(`UPDATE operacion SET estado = 'rechazada', acuse = 'rechazada', motivo = 'Segment 4 is missing'
    WHERE (orden, canal) = ('J1', 'edi')`);
  await admin.post('/api/orders/J1/moments/entregada/skip', { by: 'ana', reason: 'Asked by name=Luis' });
  await visit('orders/J1');
  await page.locator('summary', { hasText: 'edi' }).click();
  await sees(/Delivered, then rejected[^]*Answered\s+Segment 4 is missing[^]*Asked by name=•••/);
  await button('Reveal masked fields').click();
  await confirm('To read the reason');
  await sees('Asked by name=Luis');
});

test('lists no runs for a schedule that is stopped', async () => {
  await visit('routes/idle');
  await sees(/Stopped[^]*Steps/);
  expect(await shown()).not.toContain('Next runs');
});

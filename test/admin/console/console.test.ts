import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { noticesOf } from '../../../src/practice/notices.js';
import { startCli } from '../../support/cli.js';
import { temporaryFolder } from '../../support/folders.js';
import { post, ROUTES, startSurroundings } from '../../support/order-router.js';
import { startPostgres } from '../../support/postgres.js';
import { until } from '../../support/until.js';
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

let world, router, browser, page, mishaps;

beforeAll(async () => {
  const starting = startBrowser();
  world = await startSurroundings(await startPostgres());
  const nightly = join(temporaryFolder(), 'nightly.camel.yaml');
  writeFileSync(nightly, NIGHTLY);
  router = await startCli(['run', ROUTES, nightly], { env: { ...world.environment, ADMIN_TOKEN: TOKEN } });
  browser = await starting;
}, 120_000);

// Every test also holds the console to its origin, to its policy, and to throwing nothing.
afterEach(async () => {
  world.api.fault = undefined;
  await page.context().close();
  expect(mishaps).toEqual([]);
});

async function open(fragment, options = {}) {
  page = await browser.newPage({ locale: 'en-US', viewport: { width: 1200, height: 680 }, ...options });
  page.setDefaultTimeout(20_000);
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
  await page.getByLabel('Your name').fill('ana');
  await page.getByLabel('Reason').fill(reason);
  await page.keyboard.press('Enter');
  await page.locator('dialog').waitFor({ state: 'detached' });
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
  await tabTo(link('Conflicts to decide'));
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
    ['Decisions', /ana\s+replace/],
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

test("draws routes, lists a cron's next runs, and triggers it", async () => {
  await visit('routes', { colorScheme: 'dark' });
  await sees('nightly');
  await picture(page, 'routes');
  await link('nightly').click();
  await sees(/Next runs[^]*Feb 2\d, 20/);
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

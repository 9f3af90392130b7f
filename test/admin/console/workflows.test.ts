import pg from 'pg';
import { startCli } from '../../support/cli.js';
import { temporaryFolder } from '../../support/folders.js';
import { startPostgres } from '../../support/postgres.js';
import { until } from '../../support/until.js';
import { ADMIN_SETTINGS, adminOf, TOKEN } from '../admin-client.js';
import { OUTAGE, WORKFLOW_FILES } from '../workflow-files.js';
import { picture, startBrowser, tabTo } from './browser.js';

let url, admin, browser, page, mishaps;

async function sql(text) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(text).finally(() => client.end());
}

beforeAll(async () => {
  const starting = startBrowser();
  ({ url } = await startPostgres());
  await sql(OUTAGE.table);
  const env = { ...ADMIN_SETTINGS, DATABASE_URL: url };
  const router = await startCli(['run', temporaryFolder(WORKFLOW_FILES)], { env });
  admin = adminOf({ logs: router.output.split('\n') });
  browser = await starting;
}, 120_000);

afterEach(async () => {
  await page.context().close();
  expect(mishaps).toEqual([]);
});

async function visit(path, locale) {
  page = await browser.newPage({ locale, viewport: { width: 1200, height: 1100 } });
  page.setDefaultTimeout(20_000);
  mishaps = [];
  page.on('pageerror', (error) => mishaps.push(error.message));
  await page.goto(`${admin.url}/#/${path}?token=${TOKEN}`);
}

const start = (name) => admin.post('/api/workflows/pay/executions', { name, input: { nombre: 'Zoraida' } });
const button = (name) => page.getByRole('button', { name, exact: true });
const link = (name) => page.getByRole('main').getByRole('link', { name });
const marks = (...titles) =>
  until(async () =>
    expect(await page.locator('.node > title').allTextContents()).toEqual(expect.arrayContaining(titles)),
  );

async function confirm(keys) {
  await page.keyboard.type(keys);
  await page.locator('dialog').waitFor({ state: 'detached' });
}

test('takes a failed execution to its end by keyboard alone', async () => {
  await sql(OUTAGE.begin);
  await start('<b>4001/a');
  await visit('workflows', 'en-US');
  await tabTo(link('pay'));
  await tabTo(link('<b>4001/a'));
  await marks('Task · failed: Charge', 'Task: Approval');
  await picture(page, 'execution-failed');

  await sql(OUTAGE.end);
  await tabTo(button('Retry'));
  await page.keyboard.type('ana');
  await page.keyboard.press('Tab');
  await confirm('The bank is back\n');
  await marks('Task · visited: Charge', 'Task · current: Approval');
  await picture(page, 'execution');

  await tabTo(button('Send a signal'));
  await page.keyboard.type('go');
  await page.keyboard.press('Tab');
  await page.keyboard.type('{"n":12345678901234567890}');
  await picture(page, 'signal');
  await tabTo(button('Send'));
  await marks('Succeed · visited: Shipped', 'Fail: Lapsed');
  const shown = await page.getByRole('main').textContent();
  expect(shown).toContain('"n": 12345678901234567890');
  expect(shown).not.toContain('Zoraida');
});

test('stops one in Spanish', async () => {
  await start('4002');
  await visit('workflows/pay/4002', 'es-MX');
  await marks('Task · actual: Approval');
  await tabTo(button('Detener'));
  await page.getByLabel('Tu nombre').fill('ana');
  await page.getByLabel('Motivo').focus();
  await confirm('Pedido duplicado\n');
  await marks('Task · detenido: Approval');
  await tabTo(link('pay'));
  await page.getByRole('row', { name: /4002 Detenida/ }).waitFor();
  await picture(page, 'executions');
});

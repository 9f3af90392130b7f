import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { stopAtEnd } from '../../support/cleanup.js';

const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
];

export async function startBrowser() {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM || onPath.find((path) => existsSync(path));
  if (!executablePath)
    throw new Error('There is no chromium on PATH. Install it, or set CHROMIUM to its path.');
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  stopAtEnd(() => browser.close());
  return browser;
}

export const hasFocus = (target) => target.evaluate((element) => element === document.activeElement);

/** Reaches the control with Tab alone, and presses the key on it. */
export async function tabTo(target, key = 'Enter') {
  const { keyboard } = target.page();
  for (let presses = 0; !(await hasFocus(target)); presses++) {
    if (presses > 60) throw new Error(`Tab never reached ${target}`);
    await keyboard.press('Tab');
  }
  await keyboard.press(key);
}

/** With SCREENSHOTS set to a folder, the tests leave a picture of each view there. */
export async function picture(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}

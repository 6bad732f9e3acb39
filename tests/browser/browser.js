import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';

import { chromium } from 'playwright-core';

export function launch() {
  return chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}

/** Opens a report. `problems` collects console errors, dialogs, and requests for anything else. */
export async function open(browser, file, fragment = '', options = {}) {
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ offline: true, ...options });
  const problems = [];
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(String(error)));
  page.on('dialog', (dialog) => problems.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on('request', (request) => request.url().startsWith(url) || problems.push(request.url()));
  await page.goto(url + fragment);
  return { page, problems };
}

/** Runs the steps on a page, which must log no error and ask for nothing. */
export async function visitWith(browser, file, fragment, steps, options) {
  const { page, problems } = await open(browser, file, fragment, options);
  await steps(page, page.locator('#view'));
  assert.deepEqual(problems, []);
  await page.close();
}

/** Clicks every entry of the contents, and returns the views' headings. */
export async function clickThrough(page, check = () => {}) {
  const headings = [];
  for (const link of await page.locator('#contents a').all()) {
    await link.click();
    await link.and(page.locator('[aria-current=page]')).waitFor();
    headings.push(await page.locator('#view h1').innerText());
    await check();
  }
  return headings;
}

// Drives the browser that ASSAY_BROWSER names: chromium, the default, or firefox.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';

import puppeteer from 'puppeteer-core';

import { Part } from './part.js';

// Firefox cannot change the system's colours for one page, so both browsers start dark.
const BROWSERS = {
  chromium: {
    programs: ['chromium'],
    browser: 'chrome',
    args: [
      '--no-sandbox',
      '--disable-gpu',
      '--disable-quic',
      '--disable-component-update',
      '--blink-settings=preferredColorScheme=0',
    ],
  },
  firefox: {
    programs: ['firefox-esr', 'firefox'],
    browser: 'firefox',
    extraPrefsFirefox: { 'layout.css.prefers-color-scheme.content-override': 0 },
  },
};

export function launch(name = process.env.ASSAY_BROWSER ?? 'chromium') {
  assert.ok(name in BROWSERS, `ASSAY_BROWSER is '${name}', and not chromium or firefox`);
  const { programs, ...options } = BROWSERS[name];
  const search = `${programs.map((program) => `command -v ${program}`).join(' || ')} || true`;
  const executablePath = execFileSync('sh', ['-c', search], { encoding: 'utf8' }).trim();
  assert.ok(executablePath, `${programs[0]} is not on PATH`);
  return puppeteer.launch({ executablePath, ...options });
}

/** Opens a report. `problems` collects console errors, dialogs, and requests for anything else. */
export async function open(browser, file, fragment = '', viewport = { width: 1280, height: 720 }) {
  const url = pathToFileURL(file).href;
  const page = await browser.newPage();
  const problems = [];
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(String(error)));
  page.on('dialog', (dialog) => problems.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on('request', (request) => {
    if (!request.url().startsWith(url) && !request.url().startsWith('data:'))
      problems.push(request.url());
  });
  await page.setViewport(viewport);
  await page.goto(url + fragment);
  return { page, problems };
}

/** Runs the steps on a page, which must log no error and ask for nothing. */
export async function visitWith(browser, file, fragment, steps, viewport) {
  const { page, problems } = await open(browser, file, fragment, viewport);
  try {
    const whole = new Part(page);
    await steps(page, whole.find('#view'), whole);
    assert.deepEqual(problems, []);
  } finally {
    await page.evaluate(() => localStorage.clear());
    await page.close();
  }
}

/** Clicks every entry of the contents, and returns the views' headings. */
export async function clickThrough(page, check = () => {}) {
  const whole = new Part(page);
  const headings = [];
  for (const hash of await whole.find('#contents a').withAll((all) => all.map((a) => a.hash))) {
    await whole.find(`#contents a[href="${hash}"]`).click();
    await whole.find(`#contents a[href="${hash}"][aria-current=page]`).one();
    headings.push(await whole.find('#view h1').text());
    await check();
  }
  return headings;
}

/** Lays the page out for paper. Firefox cannot emulate the medium, so the style sheets swap theirs. */
export function printOnScreen(page) {
  return page.evaluate(() => {
    for (const { media } of [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])) {
      if (media)
        media.mediaText = media.mediaText.replace(/screen|print/g, (medium) =>
          medium === 'print' ? 'screen' : 'print',
        );
    }
    dispatchEvent(new Event('beforeprint'));
  });
}

/** By how many pixels the page is wider than its window. */
export function overflowOf(page) {
  return page.$eval('html', (root) => root.scrollWidth - root.clientWidth);
}

// Takes the README's picture of a review: node bench/picture.js review.html docs/report.png

import { launch, open } from '../tests/browser/browser.js';

const [file, path] = process.argv.slice(2);
const browser = await launch('chromium');
const { page } = await open(browser, file, '', { width: 1280, height: 760 });
await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'light' }]);
await page.waitForSelector('#view h1');
await page.screenshot({ path });
await browser.close();

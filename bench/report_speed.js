// Measures an HTML report in headless Chromium: node bench/report_speed.js REPORT.html
// Prints medians in milliseconds, each up to the first frame that shows the result: the time that
// passed, and the CPU time of the page's process, which other work on the machine disturbs less.

import { statSync } from 'node:fs';

import { launch, open } from '../tests/browser/browser.js';

const RUNS = 5;
const FILTERS = [
  ['q', 'e'],
  ['q', 'kernel cpu'],
  ['path', 'src'],
  ['severity', 'warning'],
  ['dimension', 'quality'],
];

/** Runs in the page: opens a view or sets a filter, and returns the time until it is painted. */
async function timeAction({ view, name, value }) {
  const start = view || name ? performance.now() : 0;
  if (view) {
    location.hash = view;
    await new Promise((resolve) => addEventListener('hashchange', resolve, { once: true }));
  } else if (name) {
    const control = document.querySelector(`#view [name=${name}]`);
    control.value = value;
    control.dispatchEvent(new Event('input', { bubbles: true }));
  }
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}

const file = process.argv[2];
const times = new Map();
const browser = await launch('chromium');
for (let run = 0; run < RUNS; run += 1) {
  const { page } = await open(browser, file);
  const session = await page.createCDPSession();
  await session.send('Performance.enable');
  const cpuTime = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'ProcessTime').value;
  };
  const record = async (label, action) => {
    const before = label === 'load' ? 0 : await cpuTime();
    const wall = await page.evaluate(timeAction, action);
    times.set(label, [...(times.get(label) ?? []), { wall, cpu: (await cpuTime()) - before }]);
  };
  await record('load', {});
  const views = await page.$$eval('#contents a', (links) => links.map((link) => link.hash));
  for (const view of views.slice(1)) await record(`open ${view}`, { view });
  for (const [name, value] of FILTERS) {
    await record(`filter ${name}=${value}`, { name, value });
    await page.evaluate(timeAction, { name, value: '' });
  }
  await page.close();
}
await browser.close();

const median = (values) => Math.round(values.sort((a, b) => a - b)[Math.floor(RUNS / 2)]);
console.log(`${(statSync(file).size / 1e6).toFixed(1)} MB`);
console.table(
  Object.fromEntries(
    [...times].map(([label, runs]) => [
      label,
      { wall: median(runs.map(({ wall }) => wall)), cpu: median(runs.map(({ cpu }) => cpu)) },
    ]),
  ),
);

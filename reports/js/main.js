import { comparePage } from './compare.js';
import { conformPage } from './conform.js';
import { diffPage } from './diff.js';
import { byId } from './lib/dom.js';
import { start } from './lib/router.js';
import { reviewPage } from './review/page.js';
import { trendPage } from './trend.js';

/** @type {Record<string, (data: any) => Parameters<typeof start>[0]>} */
const PAGES = {
  review: reviewPage,
  diff: diffPage,
  trend: trendPage,
  compare: comparePage,
  conform: conformPage,
};

const { kind, data } = JSON.parse(byId('data').textContent ?? '');
start(PAGES[kind](data));

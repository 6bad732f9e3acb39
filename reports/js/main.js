import { comparePage } from './compare.js';
import { conformPage } from './conform.js';
import { diffPage } from './diff.js';
import { start } from './lib/router.js';
import { page } from './lib/words.js';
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

start(PAGES[page.kind](page.data));

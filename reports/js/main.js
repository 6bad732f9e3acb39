import { byId } from './lib/dom.js';
import { start } from './lib/router.js';
import { reviewPage } from './review/page.js';

/** @type {Record<string, (data: any) => Parameters<typeof start>[0]>} */
const PAGES = { review: reviewPage };

const { kind, data } = JSON.parse(byId('data').textContent ?? '');
start(PAGES[kind](data));

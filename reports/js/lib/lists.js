// Long lists and tables are built a page at a time.

import { fill, h } from './dom.js';
import { count } from './format.js';
import { isOnPaper } from './paper.js';
import { t } from './words.js';

/** @typedef {import('./dom.js').Child} Child */

const NEXT_PAGE = 100;

/**
 * @typedef {object} Paging
 * @property {number} [first] How many items are built at once.
 * @property {boolean} [isSample] The first ones are enough on paper too.
 * @property {string} [unit] What the items are, where that is not plain.
 */

/**
 * Fills `container` with the first items, and returns the line that offers more.
 * @template T
 * @param {Element} container @param {readonly T[]} items @param {(item: T) => Element} render
 * @param {Paging & {first: number}} paging
 */
function paginate(container, items, render, { first, isSample, unit }) {
  const more = h('p', { class: 'more' });
  let shown = 0;
  const extend = (/** @type {number} */ size) => {
    const added = items.slice(shown, shown + size);
    for (const item of added) container.append(render(item));
    shown += added.length;
    status.textContent = `${t('{0} of {1}', count(shown), count(items.length))} ${unit ?? t('shown')}`;
    more.hidden = shown === items.length;
  };
  const status = h('span');
  fill(
    more,
    h('button', { type: 'button', click: () => extend(NEXT_PAGE) }, t('Show more')),
    status,
  );
  extend(isOnPaper() && !isSample ? items.length : first);
  return more;
}

/**
 * @template T
 * @param {readonly T[]} items @param {(item: T) => Child} render @param {Paging} [paging]
 */
export function pagedList(items, render, paging) {
  const list = h('ul', { class: 'rows' });
  const entry = (/** @type {T} */ item) => h('li', {}, render(item));
  return h('div', {}, list, paginate(list, items, entry, { first: 20, ...paging }));
}

/**
 * @template T
 * @typedef {object} Column
 * @property {Child} title
 * @property {(row: T) => Child} cell
 * @property {string} [kind] Its classes: number, middle, even, narrow, wide or lead. On a phone
 *   a lead takes a whole line, and the other cells of its table follow under their titles.
 */

/**
 * @template T
 * @param {string} label @param {readonly T[]} rows @param {(Column<T> | false)[]} columns
 * @param {Paging} [paging]
 */
export function table(label, rows, columns, paging) {
  const shown = columns.filter((column) => column !== false);
  const isStacked = shown.some(({ kind }) => kind?.includes('lead'));
  const heads = shown.map(({ title, kind }) => h('th', { scope: 'col', class: kind }, title));
  const body = h('tbody');
  const render = (/** @type {T} */ row) =>
    h(
      'tr',
      {},
      shown.map(({ cell, kind }, at) =>
        h('td', { class: kind, 'data-title': isStacked && heads[at].textContent }, cell(row)),
      ),
    );
  const more = paginate(body, rows, render, { first: 40, ...paging });
  const head = h('thead', {}, h('tr', {}, heads));
  return h(
    'div',
    {},
    scroller(label, h('table', { class: isStacked && 'stacked' }, head, body)),
    more,
  );
}

/** What is too wide scrolls by itself, also by keyboard. @param {string} label @param {Child} content */
export function scroller(label, content) {
  return h('div', { class: 'scroller', role: 'region', 'aria-label': label, tabindex: 0 }, content);
}

// Long lists and tables are built a page at a time.

import { fill, h } from './dom.js';
import { count } from './format.js';

/** @typedef {import('./dom.js').Child} Child */

const NEXT_PAGE = 100;

/**
 * Fills `container` with the first items, and returns the line that offers more.
 * @template T
 * @param {Element} container @param {readonly T[]} items @param {(item: T) => Element} render
 * @param {number} first
 */
function paginate(container, items, render, first) {
  const more = h('p', { class: 'more' });
  let shown = 0;
  const extend = (/** @type {number} */ size) => {
    const added = items.slice(shown, shown + size).map((item) => render(item));
    container.append(...added);
    shown += added.length;
    status.textContent = `${count(shown)} of ${count(items.length)} shown`;
    more.hidden = shown === items.length;
  };
  const status = h('span');
  fill(more, h('button', { type: 'button', click: () => extend(NEXT_PAGE) }, 'Show more'), status);
  extend(first);
  return more;
}

/**
 * @template T
 * @param {readonly T[]} items @param {(item: T) => Child} render @param {number} [first]
 */
export function pagedList(items, render, first = 20) {
  const list = h('ul', { class: 'rows' });
  return h(
    'div',
    {},
    list,
    paginate(list, items, (item) => h('li', {}, render(item)), first),
  );
}

/**
 * @template T
 * @typedef {object} Column
 * @property {Child} title
 * @property {(row: T) => Child} cell
 * @property {string} [kind] Its classes: number, middle, wide, or optional to drop it on a phone.
 */

/**
 * @template T
 * @param {string} label @param {readonly T[]} rows @param {(Column<T> | false)[]} columns
 * @param {number} [first]
 */
export function table(label, rows, columns, first = 40) {
  const shown = columns.filter((column) => column !== false);
  const body = h('tbody');
  const render = (/** @type {T} */ row) =>
    h(
      'tr',
      {},
      shown.map(({ cell, kind }) => h('td', { class: kind }, cell(row))),
    );
  const more = paginate(body, rows, render, first);
  const head = h(
    'tr',
    {},
    shown.map(({ title, kind }) => h('th', { scope: 'col', class: kind }, title)),
  );
  return h('div', {}, scroller(label, h('table', {}, h('thead', {}, head), body)), more);
}

/** What is too wide scrolls by itself, also by keyboard. @param {string} label @param {Child} content */
export function scroller(label, content) {
  return h('div', { class: 'scroller', role: 'region', 'aria-label': label, tabindex: 0 }, content);
}

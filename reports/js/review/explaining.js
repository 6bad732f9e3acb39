// The chapters that explain the system. src/report/chapters/ has worded them; this lays them out.

import { h } from '../lib/dom.js';
import { scroller } from '../lib/lists.js';
import { verdictView } from './verdict.js';

/** @typedef {[kind: string, text: string, line: number]} Span */
/** @typedef {{form: string, depth: number, cells: Span[][]}} Block */
/** @typedef {{id: string, title: string, blocks: Block[]}} Chapter */
/** @typedef {import('../lib/forge.js').Forge} Forge */
/** @typedef {import('../lib/router.js').View} View */

/** @param {Forge} forge @param {Span[]} spans */
const phrase = (forge, spans) =>
  spans.map(([kind, text, line]) => {
    if (kind === 'place') return forge.place(text, line);
    if (kind === 'commit') return forge.commit(text);
    if (kind === 'strong') return h('b', {}, h('code', {}, text));
    if (kind === 'code') return h('code', {}, text);
    return kind === 'quote' ? h('q', {}, text) : text;
  });

/** Blocks that follow each other in one list or table stay together. @param {Block[]} blocks */
function runsOf(blocks) {
  /** @type {Block[][]} */
  const runs = [];
  for (const block of blocks) {
    const run = runs.at(-1);
    const isList = ['item', 'step'].includes(block.form) && block.form === run?.[0].form;
    if (run && (isList || block.form === 'row')) run.push(block);
    else runs.push([block]);
  }
  return runs;
}

/** @param {Forge} forge @param {Block[]} items */
function nestedList(forge, items) {
  const lists = [h(items[0].form === 'step' ? 'ol' : 'ul')];
  for (const { depth, cells } of items) {
    lists.splice(depth + 1);
    const parent = lists[lists.length - 1].lastElementChild;
    if (parent && depth === lists.length) lists.push(parent.appendChild(h('ul')));
    lists[lists.length - 1].append(h('li', {}, phrase(forge, cells[0])));
  }
  return lists[0];
}

/** @param {Forge} forge @param {string} label @param {Block[]} rows The first is the head. */
function grid(forge, label, [head, ...rows]) {
  const titles = head.cells.map((cell) => h('th', { scope: 'col' }, phrase(forge, cell)));
  const cellsOf = (/** @type {Block} */ row) =>
    row.cells.map((cell) => h('td', {}, phrase(forge, cell)));
  const body = rows.map((row) => h('tr', {}, cellsOf(row)));
  return scroller(label, h('table', {}, h('thead', {}, h('tr', {}, titles)), h('tbody', {}, body)));
}

/** @param {Forge} forge @param {Chapter} chapter */
function layOut(forge, { title, blocks }) {
  let heading = title;
  const parts = runsOf(blocks).map((run) => {
    const { form, cells } = run[0];
    if (form === 'head') return grid(forge, heading, run);
    if (form === 'item' || form === 'step') return nestedList(forge, run);
    if (form === 'listing') return h('pre', {}, phrase(forge, cells[0]));
    if (form !== 'heading') return h('p', {}, phrase(forge, cells[0]));
    heading = cells[0].map(([, text]) => text).join('');
    return h('h2', {}, phrase(forge, cells[0]));
  });
  return h('div', { class: 'explaining' }, parts);
}

/**
 * A view for each chapter. The first one, the verdict, stands below the scorecard.
 * @param {import('./model.js').Review} review @param {any} data @returns {View[]}
 */
export function explainingViews(review, data) {
  const { forge } = review;
  /** @type {Chapter[]} */
  const [verdict, ...chapters] = data.chapters;
  return [
    verdictView(review, () => layOut(forge, verdict)),
    ...chapters.map((chapter) => ({
      id: `about-${chapter.id}`,
      title: chapter.title,
      render: () => layOut(forge, chapter),
    })),
  ];
}

// Each colour comes with a shape or a word.

import { h } from './dom.js';
import { score, signed } from './format.js';
import { t } from './words.js';

/** @typedef {'good' | 'fair' | 'poor' | 'plain'} Tone */

/** @type {Record<string, [Tone, string]>} */
const SEVERITY_MARKS = {
  error: ['poor', '■'],
  warning: ['fair', '▲'],
  note: ['plain', '●'],
  strength: ['good', '✓'],
};
export const SEVERITIES = Object.keys(SEVERITY_MARKS);

/** @param {Tone} tone @param {string} text @param {string} [shape] */
export function badge(tone, text, shape) {
  return h(
    'span',
    { class: `badge ${tone}` },
    shape && h('span', { 'aria-hidden': 'true' }, `${shape} `),
    text,
  );
}

/** @param {string} severity */
export function severityBadge(severity) {
  const [tone, shape] = SEVERITY_MARKS[severity] ?? SEVERITY_MARKS.note;
  return badge(tone, t(severity), shape);
}

/** @param {number | null | undefined} value @returns {Tone} */
export function toneOf(value) {
  if (value == null) return 'plain';
  if (value >= 6.95) return 'good';
  return value >= 4.95 ? 'fair' : 'poor';
}

/** @param {number} share From 0 to 1. @param {string} tone */
export function segment(share, tone) {
  const part = h('span', { class: tone });
  part.style.width = `${100 * Math.min(Math.max(share, 0), 1)}%`;
  return part;
}

/** @param {number} share @param {string} [tone] */
export function bar(share, tone = 'accent') {
  return h('span', { class: 'bar', 'aria-hidden': 'true' }, segment(share, tone));
}

/** A score from 0 to 10, with a tick at the benchmark's median. @param {number | null} value */
export function scoreBar(value) {
  const meter = bar((value ?? 0) / 10, toneOf(value));
  meter.classList.add('scale');
  return h('span', { class: 'score' }, h('b', {}, score(value)), meter);
}

/** A change of score. @param {number | null | undefined} change */
export function scoreChange(change) {
  if (change == null || Math.abs(change) < 0.005)
    return h('span', { class: 'muted' }, signed(change));
  return change > 0 ? badge('good', signed(change), '↑') : badge('poor', signed(change), '↓');
}

/** A row of large figures. @param {([import('./dom.js').Child, string] | false)[]} figures */
export function tiles(figures) {
  return h(
    'div',
    { class: 'tiles' },
    figures.map(
      (figure) => figure && h('div', {}, h('b', {}, figure[0]), h('span', {}, figure[1])),
    ),
  );
}

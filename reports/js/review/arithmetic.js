// From a dimension's score down to the measures, files and rules behind it.

import { aside, disclosure, h, prose, section } from '../lib/dom.js';
import { count, percent, range, score } from '../lib/format.js';
import { table } from '../lib/lists.js';
import { scoreBar } from '../lib/marks.js';
import { isOnPaper } from '../lib/paper.js';
import { href } from '../lib/router.js';
import { t } from '../lib/words.js';

/** @typedef {import('./model.js').Review} Review */
/** @typedef {import('./model.js').Dimension} Dimension */
/** @typedef {import('./model.js').Measure} Measure */

/** @param {Review} review @param {Measure} measure */
function costliestFiles(review, measure) {
  const burdens = review.burdens.get(measure.id) ?? [];
  if (burdens.length === 0) return null;
  const body = () => [
    h('p', {}, prose(measure.reason)),
    h('p', {}, h('b', {}, t('Remedy. ')), prose(measure.remedy)),
    aside(measure.scale),
    table(
      measure.title,
      burdens,
      [
        {
          title: t('Place'),
          kind: 'wide lead',
          cell: ({ path, line, symbol }) => [
            review.forge.place(path, line),
            symbol !== null && [' ', h('code', {}, symbol)],
          ],
        },
        {
          title: t('Amount'),
          kind: 'number',
          cell: ({ amount, population }) =>
            population > 0 ? t('{0} of {1}', count(amount), count(population)) : count(amount),
        },
        { title: t('Points lost'), kind: 'number', cell: ({ points }) => score(points, 3) },
      ],
      { first: 10, isSample: true },
    ),
  ];
  return h(
    'div',
    { class: 'card' },
    disclosure(t('{0}: the files that cost most', measure.title), body, isOnPaper()),
  );
}

/** @param {Dimension} dimension */
function measureTable(dimension) {
  return table(t('Measures'), dimension.measures, [
    {
      title: t('Measure'),
      kind: 'wide lead',
      cell: ({ title, reason }) => h('span', { title: reason.replaceAll('`', '') }, title),
    },
    { title: t('Here'), kind: 'wide', cell: ({ description }) => description },
    { title: t('Benchmark'), kind: 'number', cell: (row) => percent(row.value_for_7) },
    { title: t('Score'), cell: (measure) => scoreBar(measure.score) },
    { title: t('Interval'), kind: 'number', cell: range },
    { title: t('Weight'), kind: 'number', cell: ({ weight }) => count(weight) },
  ]);
}

/** @param {Dimension} dimension */
function ruleTable(dimension) {
  const rules = dimension.rules.filter(({ severity }) => severity !== 'strength');
  return table(t('Rules'), rules, [
    {
      title: t('Rule'),
      kind: 'wide lead',
      cell: (rule) =>
        rule.findings > 0
          ? h('a', { href: href(dimension.id, { rule: rule.id }) }, rule.title)
          : h('span', { title: rule.reason.replaceAll('`', '') }, rule.title),
    },
    {
      title: t('Rate'),
      kind: 'wide',
      cell: ({ measure, rate }) => h('span', { class: rate === null && 'muted' }, measure),
    },
    { title: t('Evidence of'), cell: ({ evidence_of }) => evidence_of ?? '–' },
    {
      title: t('Points lost'),
      kind: 'number',
      cell: ({ penalty, points_lost }) =>
        penalty === null ? h('span', { class: 'muted' }, t('no points')) : score(points_lost, 2),
    },
  ]);
}

/** @param {Review} review @param {Dimension} dimension */
export function arithmetic(review, dimension) {
  return section(
    t('The arithmetic'),
    dimension.measures.length > 0 && [
      measureTable(dimension),
      aside(
        t('Each measure is a share, summed over the files and then set against the benchmark. '),
        t(
          'The score is their weighted mean. An interval holds nine in ten of the scores that resampling the folders gives.',
        ),
      ),
      dimension.measures.map((measure) => costliestFiles(review, measure)),
    ],
    ruleTable(dimension),
  );
}

/** Names the measures that its score lacks. @param {Dimension} dimension */
export function leftOut({ measures }) {
  return measures
    .filter((measure) => measure.score === null)
    .map(({ title, description }) =>
      h('p', { class: 'left-out' }, h('b', {}, title), t(' was '), prose(description), t('.')),
    );
}

/** Rare and grave findings, the most harmful first. @param {Review} review */
export function risks(review) {
  if (review.risks.length === 0) return null;
  return section(
    t('Risks'),
    table(
      t('Risks, by harm'),
      review.risks,
      [
        { title: t('Harm'), kind: 'number', cell: ({ harm }) => count(harm) },
        {
          title: t('Risk'),
          cell: ({ rule, title }) => h('a', { href: href('findings', { rule }) }, title),
        },
        {
          title: t('Where'),
          kind: 'wide lead',
          cell: ({ path, line, symbol, message }) => [
            review.forge.place(path, line),
            ' ',
            h('code', {}, symbol),
            h('div', { class: 'aside' }, message),
          ],
        },
      ],
      { first: 5 },
    ),
  );
}

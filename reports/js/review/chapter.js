import { aside, h, prose, section, unknown } from '../lib/dom.js';
import { capitalized, count, counted, percent, range, score } from '../lib/format.js';
import { table } from '../lib/lists.js';
import { severityBadge, tiles } from '../lib/marks.js';
import { href } from '../lib/router.js';
import { t } from '../lib/words.js';
import { arithmetic, leftOut } from './arithmetic.js';
import { findingList } from './finding_list.js';
import { omissions } from './search.js';

/** @typedef {import('./model.js').Review} Review */
/** @typedef {import('./model.js').Dimension} Dimension */
/** @typedef {import('./model.js').Rule} Rule */

/** @param {Review} review @param {Rule} rule @param {boolean} isChosen */
function ruleCard(review, rule, isChosen) {
  const isStrength = rule.severity === 'strength';
  return h(
    'section',
    { class: isChosen ? 'selection' : 'card', tabindex: -1 },
    h(
      'h3',
      {},
      h('a', { href: href(rule.dimension, { rule: rule.id }) }, rule.title),
      ' ',
      severityBadge(rule.severity),
    ),
    h(
      'p',
      { class: 'meta' },
      h('code', {}, rule.id),
      !isStrength && h('span', {}, rule.measure),
      h('a', { href: href('findings', { rule: rule.id }) }, counted(rule.findings, 'finding')),
    ),
    h('p', {}, prose(rule.reason)),
    !isStrength && h('p', {}, h('b', {}, t('Remedy. ')), prose(rule.remedy)),
    findingList(review, review.findingsByRule.get(rule.id) ?? [], {
      first: isChosen ? 10 : 3,
      isSample: !isChosen,
    }),
  );
}

/** @param {Review} review @param {Dimension} dimension */
function suppressions(review, dimension) {
  const rows = review.suppressed.filter(
    ({ rule }) => review.rules.get(rule)?.dimension === dimension.id,
  );
  if (rows.length === 0) return null;
  return section(
    t('Suppressed: {0}', count(rows.length)),
    table(
      t('Suppressed findings'),
      rows,
      [
        { title: t('Rule'), cell: ({ rule }) => h('code', {}, rule) },
        {
          title: t('Finding'),
          kind: 'lead',
          cell: ({ path, line, symbol }) => [
            review.forge.place(path, line),
            ' ',
            h('code', {}, symbol),
          ],
        },
        {
          title: t('Reason'),
          kind: 'wide',
          cell: ({ reason, suppressed_at }) => `${reason} (${suppressed_at})`,
        },
      ],
      { first: 10 },
    ),
  );
}

/** @param {Review} review @param {Dimension} dimension @param {import('../lib/router.js').State} state */
function render(review, dimension, state) {
  const cards = (/** @type {string} */ title, /** @type {boolean} */ strengths) => {
    const rules = dimension.rules.filter(
      ({ id, findings, severity }) =>
        (findings > 0 || id === state.rule) && (severity === 'strength') === strengths,
    );
    return (
      rules.length > 0 &&
      section(
        title,
        rules.map((rule) => ruleCard(review, rule, rule.id === state.rule)),
      )
    );
  };
  return [
    state.rule && !dimension.rules.some(({ id }) => id === state.rule)
      ? unknown(t('{0} rule', dimension.id), state.rule)
      : null,
    h('p', {}, dimension.question),
    tiles([
      [score(dimension.score), dimension.standing || t('too little to measure')],
      dimension.low !== null && [range(dimension), t('when folders are resampled')],
      [percent(dimension.effective_weight), t('of the total')],
      [percent(dimension.coverage), t('could be measured')],
    ]),
    leftOut(dimension),
    arithmetic(review, dimension),
    cards(t('Strengths'), true),
    cards(t('Deductions'), false),
    suppressions(review, dimension),
    aside(t('Reading cannot decide: '), prose(dimension.undecidable)),
    omissions(review),
  ];
}

/** @param {Review} review @returns {import('../lib/router.js').View[]} */
export function chapterViews(review) {
  return review.dimensions.map((dimension) => ({
    id: dimension.id,
    title: t(capitalized(dimension.id)),
    note: score(dimension.score),
    isChapter: true,
    render: (state) => render(review, dimension, state),
  }));
}

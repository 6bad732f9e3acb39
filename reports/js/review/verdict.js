import { aside, h, prose, section } from '../lib/dom.js';
import { capitalized, counted, percent, range, score, signed } from '../lib/format.js';
import { pagedList, table } from '../lib/lists.js';
import { badge, scoreBar, toneOf } from '../lib/marks.js';
import { href } from '../lib/router.js';
import { t } from '../lib/words.js';
import { risks } from './arithmetic.js';
import { findingEntry } from './finding_list.js';
import { omissions } from './search.js';

/** @typedef {import('./model.js').Review} Review */
/** @typedef {import('./model.js').Rule} Rule */

/** @param {Rule} rule */
const ruleLink = (rule) =>
  h('a', { href: href(rule.dimension, { rule: rule.id }) }, h('b', {}, rule.title));

/** @param {Review} review */
function scorecard(review) {
  return h(
    'div',
    { class: 'card verdict' },
    h(
      'div',
      { class: `total ${toneOf(review.total)}` },
      h('b', {}, score(review.total)),
      review.total === null ? t('nothing could be measured') : t('of 10, {0}', review.standing),
      review.low !== null && h('div', { class: 'aside' }, t('interval {0}', range(review))),
    ),
    h(
      'div',
      {},
      table(t('The six dimensions'), review.dimensions, [
        {
          title: t('Dimension'),
          kind: 'lead',
          cell: ({ id }) => h('a', { href: href(id) }, t(capitalized(id))),
        },
        { title: t('Score'), cell: (dimension) => scoreBar(dimension.score) },
        { title: t('Interval'), kind: 'number', cell: range },
        {
          title: t('Weight'),
          kind: 'number',
          cell: ({ effective_weight }) => percent(effective_weight),
        },
        !review.dimensions.every(({ standing }) => standing === review.standing) && {
          title: t('Standing'),
          cell: ({ standing }) => standing.replace("benchmark's ", '') || t('not measured'),
        },
        { title: t('Measured'), kind: 'number', cell: ({ coverage }) => percent(coverage) },
      ]),
      aside(
        t(
          'The tick is 7, the median of the benchmark repositories. The policy is {0}.',
          review.policy,
        ),
      ),
    ),
  );
}

/** The scorecard's lines of one kind. @param {Review} review @param {boolean} strengths */
function highlights(review, strengths) {
  const entries = review.dimensions.flatMap((dimension) =>
    review.headlines.lines.flatMap(({ rule: id, severity, path, line, symbol, text }) => {
      const rule = dimension.rules.find((each) => each.id === id);
      const finding = review.findingsByRule
        .get(id)
        ?.find((each) => each.path === path && each.line === line && each.symbol === symbol);
      return rule && finding && (severity === 'strength') === strengths
        ? [{ rule, finding: { ...finding, message: text } }]
        : [];
    }),
  );
  if (entries.length === 0) return aside(t('None stands out.'));
  return pagedList(entries, ({ rule, finding }) => [
    h('p', { class: 'headline' }, ruleLink(rule), h('span', { class: 'aside' }, t(rule.dimension))),
    findingEntry(review, finding, { brief: true }),
  ]);
}

/** @param {Review} review */
function fixes(review) {
  const rules = review.fixes.flatMap((id) => review.rules.get(id) ?? []);
  return table(t('The best fixes'), rules, [
    { title: t('Total'), kind: 'number', cell: ({ gain }) => badge('good', signed(gain)) },
    {
      title: t('Mend'),
      kind: 'wide lead',
      cell: (rule) => [
        ruleLink(rule),
        h('div', { class: 'aside' }, counted(rule.findings, 'finding')),
      ],
    },
    { title: t('How'), kind: 'wide', cell: ({ remedy }) => prose(remedy) },
  ]);
}

/** @param {Review} review @param {() => Node} words @returns {import('../lib/router.js').View} */
export function verdictView(review, words) {
  const render = () => [
    scorecard(review),
    words(),
    risks(review),
    h(
      'div',
      { class: 'columns' },
      section(t('Strengths'), highlights(review, true)),
      section(
        t('Deductions'),
        highlights(review, false),
        review.headlines.apart !== '' && aside(review.headlines.apart),
      ),
    ),
    review.fixes.length > 0 &&
      section(t('The fixes that would raise the total most'), fixes(review)),
    section(
      t('What could not be measured'),
      review.gaps.map((gap) => h('p', {}, gap)),
      h('p', {}, t('Nothing was built or run, so reading cannot decide:')),
      h(
        'ul',
        {},
        review.dimensions.map(({ id, undecidable }) =>
          h('li', {}, h('b', {}, t('{0}. ', t(capitalized(id)))), prose(undecidable)),
        ),
      ),
      omissions(review),
    ),
  ];
  return { id: 'verdict', title: t('Verdict'), note: score(review.total), render };
}

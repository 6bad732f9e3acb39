import { aside, h, prose, section } from '../lib/dom.js';
import { capitalized, counted, percent, range, score, signed } from '../lib/format.js';
import { pagedList, table } from '../lib/lists.js';
import { badge, scoreBar, toneOf } from '../lib/marks.js';
import { href } from '../lib/router.js';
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
      review.total === null ? 'nothing could be measured' : `of 10, ${review.standing}`,
      review.low !== null && h('div', { class: 'aside' }, `interval ${range(review)}`),
    ),
    h(
      'div',
      {},
      table('The six dimensions', review.dimensions, [
        {
          title: 'Dimension',
          kind: 'lead',
          cell: ({ id }) => h('a', { href: href(id) }, capitalized(id)),
        },
        { title: 'Score', cell: (dimension) => scoreBar(dimension.score) },
        { title: 'Interval', kind: 'number', cell: range },
        {
          title: 'Weight',
          kind: 'number',
          cell: ({ effective_weight }) => percent(effective_weight),
        },
        !review.dimensions.every(({ standing }) => standing === review.standing) && {
          title: 'Standing',
          cell: ({ standing }) => standing.replace("benchmark's ", '') || 'not measured',
        },
        { title: 'Measured', kind: 'number', cell: ({ coverage }) => percent(coverage) },
      ]),
      aside(
        `The tick is 7, the median of the benchmark repositories. The policy is ${review.policy}.`,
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
  if (entries.length === 0) return aside('None stands out.');
  return pagedList(entries, ({ rule, finding }) => [
    h('p', { class: 'headline' }, ruleLink(rule), h('span', { class: 'aside' }, rule.dimension)),
    findingEntry(review, finding, { brief: true }),
  ]);
}

/** @param {Review} review */
function fixes(review) {
  const rules = review.fixes.flatMap((id) => review.rules.get(id) ?? []);
  return table('The best fixes', rules, [
    { title: 'Total', kind: 'number', cell: ({ gain }) => badge('good', signed(gain)) },
    {
      title: 'Mend',
      kind: 'wide lead',
      cell: (rule) => [
        ruleLink(rule),
        h('div', { class: 'aside' }, counted(rule.findings, 'finding')),
      ],
    },
    { title: 'How', kind: 'wide', cell: ({ remedy }) => prose(remedy) },
  ]);
}

/** @param {Review} review @returns {import('../lib/router.js').View} */
export function verdictView(review) {
  const render = () => [
    scorecard(review),
    risks(review),
    h(
      'div',
      { class: 'columns' },
      section('Strengths', highlights(review, true)),
      section(
        'Deductions',
        highlights(review, false),
        review.headlines.apart !== '' && aside(review.headlines.apart),
      ),
    ),
    review.fixes.length > 0 && section('The fixes that would raise the total most', fixes(review)),
    section(
      'What could not be measured',
      review.gaps.map((gap) => h('p', {}, gap)),
      h('p', {}, 'Nothing was built or run, so reading cannot decide:'),
      h(
        'ul',
        {},
        review.dimensions.map(({ id, undecidable }) =>
          h('li', {}, h('b', {}, `${capitalized(id)}. `), prose(undecidable)),
        ),
      ),
      omissions(review),
    ),
  ];
  return { id: 'verdict', title: 'Verdict', note: score(review.total), render };
}

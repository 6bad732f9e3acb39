import { aside, h, prose, section, unknown } from '../lib/dom.js';
import { capitalized, count, counted, percent, score } from '../lib/format.js';
import { table } from '../lib/lists.js';
import { bar, severityBadge, tiles } from '../lib/marks.js';
import { href } from '../lib/router.js';
import { findingList } from './finding_list.js';
import { omissions } from './search.js';

/** @typedef {import('./model.js').Review} Review */
/** @typedef {import('./model.js').Dimension} Dimension */
/** @typedef {import('./model.js').Rule} Rule */

/** @param {Dimension} dimension */
function arithmetic(dimension) {
  const rules = dimension.rules.filter(({ severity }) => severity !== 'strength');
  const most = Math.max(...rules.map(({ points_lost }) => points_lost), 0.01);
  const [nine, seven, five] = [
    dimension.burden_for_9,
    dimension.burden_for_7,
    dimension.burden_for_5,
  ].map((burden) => score(burden, 2));
  const title = (/** @type {Rule} */ rule) =>
    rule.findings > 0
      ? h('a', { href: href(dimension.id, { rule: rule.id }) }, rule.title)
      : h('span', { title: rule.reason.replaceAll('`', '') }, rule.title);
  const loss = (/** @type {Rule} */ { points_lost }) =>
    h(
      'span',
      { class: 'score' },
      h('b', {}, score(points_lost, 2)),
      bar(points_lost / most, 'poor'),
    );
  return section(
    'The arithmetic',
    table('Rules', rules, [
      { title: 'Rule', kind: 'wide lead', cell: title },
      {
        title: 'Rate',
        kind: 'wide',
        cell: ({ measure, rate }) => h('span', { class: rate === null && 'muted' }, measure),
      },
      {
        title: 'Half rate',
        kind: 'number',
        cell: (rule) => (rule.penalty === null ? '–' : percent(rule.half_rate)),
      },
      { title: 'Penalty', kind: 'number', cell: ({ penalty }) => score(penalty, 2) },
      {
        title: 'Weight',
        kind: 'number',
        cell: (rule) => (rule.penalty === null ? '–' : count(rule.weight)),
      },
      {
        title: 'Points lost',
        cell: (rule) =>
          rule.penalty === null
            ? h('span', { class: 'muted' }, rule.is_scored ? '–' : 'not scored')
            : loss(rule),
      },
    ]),
    dimension.burden !== null &&
      aside(
        `A penalty is rate ÷ (rate + half rate). Their weighted mean is the burden, ${score(dimension.burden, 2)}. `,
        `In the benchmark a burden of ${nine} scores 9, ${seven} scores 7 and ${five} scores 5, so this scores ${score(dimension.score)}.`,
      ),
  );
}

/** @param {Review} review @param {Rule} rule @param {boolean} isChosen */
function ruleCard(review, rule, isChosen) {
  const isStrength = rule.severity === 'strength';
  return h(
    'section',
    { class: isChosen ? 'selection' : 'card', tabindex: -1 },
    h('h3', {}, h('a', { href: href(rule.dimension, { rule: rule.id }) }, rule.title), ' ', severityBadge(rule.severity)),
    h(
      'p',
      { class: 'meta' },
      h('code', {}, rule.id),
      !isStrength && h('span', {}, rule.measure),
      h('a', { href: href('findings', { rule: rule.id }) }, counted(rule.findings, 'finding')),
    ),
    h('p', {}, prose(rule.reason)),
    !isStrength && h('p', {}, h('b', {}, 'Remedy. '), prose(rule.remedy)),
    findingList(review, review.findingsByRule.get(rule.id) ?? [], { first: isChosen ? 10 : 3, isSample: !isChosen }),
  );
}

/** @param {Review} review @param {Dimension} dimension */
function suppressions(review, dimension) {
  const rows = review.suppressed.filter(
    ({ rule }) => review.rules.get(rule)?.dimension === dimension.id,
  );
  if (rows.length === 0) return null;
  return section(
    `Suppressed: ${count(rows.length)}`,
    table(
      'Suppressed findings',
      rows,
      [
        { title: 'Rule', cell: ({ rule }) => h('code', {}, rule) },
        {
          title: 'Finding',
 kind: 'lead',
          cell: ({ path, line, symbol }) => [
            review.forge.place(path, line),
            ' ',
            h('code', {}, symbol),
          ],
        },
        {
          title: 'Reason',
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
      ({ id, findings, severity }) => (findings > 0 || id === state.rule) && (severity === 'strength') === strengths,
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
    state.rule && !dimension.rules.some(({ id }) => id === state.rule) ? unknown(`${dimension.id} rule`, state.rule) : null,
    h('p', {}, dimension.question),
    tiles([
      [score(dimension.score), dimension.standing || 'nothing to measure'],
      [percent(dimension.effective_weight), 'of the total'],
      [percent(dimension.coverage), 'could be measured'],
    ]),
    arithmetic(dimension),
    cards('Strengths', true),
    cards('Deductions', false),
    suppressions(review, dimension),
    aside('Reading cannot decide: ', prose(dimension.undecidable)),
    omissions(review),
  ];
}

/** @param {Review} review @returns {import('../lib/router.js').View[]} */
export function chapterViews(review) {
  return review.dimensions.map((dimension) => ({
    id: dimension.id,
    title: capitalized(dimension.id),
    note: score(dimension.score),
    isChapter: true,
    render: (state) => render(review, dimension, state),
  }));
}

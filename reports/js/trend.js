// The page of `assay trend`, from its JSON.

import { lineChart } from './lib/charts.js';
import { distinct } from './lib/collections.js';
import { aside, h, section } from './lib/dom.js';
import { forgeOf } from './lib/forge.js';
import { capitalized, count, counted, score, signed } from './lib/format.js';
import { table } from './lib/lists.js';
import { explainMoves } from './lib/moves.js';
import { scoreLines } from './lib/score_lines.js';
import { t } from './lib/words.js';

/**
 * @typedef {{label: string, revision: string, time: number?, score: number?, dimensions: {id: string, score: number?}[],
 *   measures?: Record<string, number?>, findings?: Record<string, number?>,
 *   points_lost?: Record<string, number>, moves: import('./lib/moves.js').Move[]}} Release
 */

/** @param {Release[]} releases @param {'measures' | 'findings'} kind */
function seriesOf(releases, kind) {
  return distinct(releases.flatMap((release) => Object.keys(release[kind] ?? {})))
    .map((name) => ({ name, values: releases.map((release) => release[kind]?.[name] ?? null) }))
    .filter(({ values }) => values.some((value) => value !== null));
}

/**
 * @param {string} title @param {string[]} labels @param {ReturnType<typeof seriesOf>} series
 * @param {(name: string, at: number) => import('./lib/dom.js').Leaf} [note] Stands under a value.
 */
function seriesTable(title, labels, series, note) {
  return [
    table(
      title,
      series,
      [
        { title, kind: 'wide', cell: ({ name }) => name },
        ...labels.map((label, at) => ({
          title: label,
          kind: 'number',
          cell: (/** @type {typeof series[0]} */ { name, values }) => [
            count(values[at]),
            note?.(name, at),
          ],
        })),
      ],
      { first: series.length },
    ),
    aside(t('A dash means that it does not apply to that release.')),
  ];
}

/** The rules that ever had a finding, the costliest first. @param {Release[]} releases */
function ruleTable(releases) {
  const lost = (/** @type {string} */ rule, /** @type {number} */ at) =>
    releases[at].points_lost?.[rule] ?? 0;
  const last = releases.length - 1;
  const series = seriesOf(releases, 'findings')
    .filter(({ values }) => values.some(Boolean))
    .sort((a, b) => lost(b.name, last) - lost(a.name, last));
  const labels = releases.map(({ label }) => label);
  return [
    aside(
      t(
        'Under a count are the points that its dimension loses by it. Rules that found nothing are left out.',
      ),
    ),
    ...seriesTable(
      t('Rule'),
      labels,
      series,
      (rule, at) => lost(rule, at) > 0 && h('div', { class: 'aside' }, signed(-lost(rule, at))),
    ),
  ];
}

/** The newest first. @param {Release[]} releases @param {string?} remote */
function steps(releases, remote) {
  const sections = releases.slice(1).map((after, at) => {
    const before = releases[at];
    const isScoredTwice = (/** @type {string} */ id) =>
      [before, after].every(({ dimensions }) =>
        dimensions.some((each) => each.id === id && each.score !== null),
      );
    return section(
      `${before.label} → ${after.label}: ${score(before.score, 2)} → ${score(after.score, 2)}`,
      explainMoves(after.moves, {
        before: forgeOf(remote, before.revision),
        after: forgeOf(remote, after.revision),
        isScoredTwice,
      }),
      aside(
        t('To list the findings: '),
        h('code', {}, `assay diff ${before.label} ${after.label}`),
      ),
    );
  });
  return sections.length > 0
    ? sections.reverse()
    : aside(t('One release has nothing to move from.'));
}

/** @param {{name: string, remote: string?, releases: Release[], notices: string[]}} trend */
export function trendPage({ name, remote, releases, notices }) {
  const labels = releases.map(({ label }) => label);
  const scored = releases.map(({ label, time, score: total, dimensions }) => ({
    label,
    time,
    total,
    scores: new Map(dimensions.map((dimension) => [dimension.id, dimension.score])),
  }));
  const measures = seriesOf(releases, 'measures');
  const charts = () =>
    measures.map((series) =>
      lineChart(
        capitalized(series.name.replaceAll('_', ' ')),
        labels,
        series.values,
        d3.format('.3~s'),
        { leastSpan: 4 },
      ),
    );
  return {
    title: name,
    subtitle: t('{0}, {1} to {2}', counted(releases.length, 'release'), labels[0], labels.at(-1)),
    views: [
      {
        id: 'scores',
        title: t('Scores'),
        render: () => [scoreLines(scored), notices.map((notice) => aside(notice))],
      },
      { id: 'moves', title: t('Why they moved'), render: () => steps(releases, remote) },
      {
        id: 'measures',
        title: t('Key measures'),
        render: () => [
          h('div', { class: 'charts' }, charts()),
          ...seriesTable(t('Measure'), labels, measures),
        ],
      },
      {
        id: 'rules',
        title: t('Findings by rule'),
        render: () => ruleTable(releases),
      },
    ],
  };
}

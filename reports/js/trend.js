// The page of `assay trend`, from its JSON.

import { lineChart } from './lib/charts.js';
import { distinct } from './lib/collections.js';
import { aside, h } from './lib/dom.js';
import { capitalized, count, counted } from './lib/format.js';
import { table } from './lib/lists.js';
import { scoreLines } from './lib/score_lines.js';

/**
 * @typedef {{label: string, time: number?, score: number?, dimensions: {id: string, score: number?}[],
 *   measures?: Record<string, number?>, findings?: Record<string, number?>}} Release
 */

/** @param {Release[]} releases @param {'measures' | 'findings'} kind */
function seriesOf(releases, kind) {
  return distinct(releases.flatMap((release) => Object.keys(release[kind] ?? {})))
    .map((name) => ({ name, values: releases.map((release) => release[kind]?.[name] ?? null) }))
    .filter(({ values }) => values.some((value) => value !== null));
}

/** @param {string} title @param {string[]} labels @param {ReturnType<typeof seriesOf>} series */
function seriesTable(title, labels, series) {
  return [
    table(
      title,
      series,
      [
        { title, kind: 'wide', cell: ({ name }) => name },
        ...labels.map((label, at) => ({
          title: label,
          kind: 'number',
          cell: (/** @type {typeof series[0]} */ { values }) => count(values[at]),
        })),
      ],
      { first: series.length },
    ),
    aside('A dash means that it does not apply to that release.'),
  ];
}

/** @param {{name: string, releases: Release[], notices: string[]}} trend */
export function trendPage({ name, releases, notices }) {
  const labels = releases.map(({ label }) => label);
  const scored = releases.map(({ label, time, score, dimensions }) => ({
    label,
    time,
    total: score,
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
    subtitle: `${counted(releases.length, 'release')}, ${labels[0]} to ${labels.at(-1)}`,
    views: [
      {
        id: 'scores',
        title: 'Scores',
        render: () => [scoreLines(scored), notices.map((notice) => aside(notice))],
      },
      {
        id: 'measures',
        title: 'Key measures',
        render: () => [
          h('div', { class: 'charts' }, charts()),
          ...seriesTable('Measure', labels, measures),
        ],
      },
      {
        id: 'rules',
        title: 'Findings by rule',
        render: () => seriesTable('Rule', labels, seriesOf(releases, 'findings')),
      },
    ],
  };
}

import { lineChart } from './charts.js';
import { h } from './dom.js';
import { capitalized, date, score } from './format.js';
import { table } from './lists.js';
import { scoreBar, scoreChange } from './marks.js';

/** @typedef {{label: string, time: number?, total: number?, scores: Map<string, number?>}} Release */

const AXIS = { leastSpan: 2, ceiling: 10 };

/** Charts and a table of the scores, oldest release first. @param {Release[]} releases */
export function scoreLines(releases) {
  const labels = releases.map(({ label }) => label);
  const dimensions = [...releases[0].scores.keys()];
  const change = (/** @type {Release} */ release) => {
    const before = releases[releases.indexOf(release) - 1]?.total;
    return before == null || release.total === null ? null : release.total - before;
  };
  return [
    h(
      'div',
      { class: 'charts' },
      lineChart(
        'Total',
        labels,
        releases.map(({ total }) => total),
        score,
        AXIS,
      ),
      dimensions.map((id) =>
        lineChart(
          capitalized(id),
          labels,
          releases.map(({ scores }) => scores.get(id) ?? null),
          score,
          AXIS,
        ),
      ),
    ),
    table('Scores by release', releases, [
      { title: 'Release', cell: ({ label }) => h('b', {}, label) },
      { title: 'Date', kind: 'number', cell: ({ time }) => date(time) },
      { title: 'Total', cell: ({ total }) => scoreBar(total) },
      { title: 'Change', kind: 'number', cell: (release) => scoreChange(change(release)) },
      ...dimensions.map((id) => ({
        title: capitalized(id),
        kind: 'number',
        cell: (/** @type {Release} */ { scores }) => score(scores.get(id)),
      })),
    ]),
  ];
}

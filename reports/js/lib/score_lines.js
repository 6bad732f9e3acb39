import { lineChart } from './charts.js';
import { h } from './dom.js';
import { capitalized, date, score } from './format.js';
import { table } from './lists.js';
import { scoreBar, scoreChange } from './marks.js';
import { t } from './words.js';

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
        t('Total'),
        labels,
        releases.map(({ total }) => total),
        score,
        AXIS,
      ),
      dimensions.map((id) =>
        lineChart(
          t(capitalized(id)),
          labels,
          releases.map(({ scores }) => scores.get(id) ?? null),
          score,
          AXIS,
        ),
      ),
    ),
    table(t('Scores by release'), releases, [
      { title: t('Release'), cell: ({ label }) => h('b', {}, label) },
      { title: t('Date'), kind: 'number', cell: ({ time }) => date(time) },
      { title: t('Total'), cell: ({ total }) => scoreBar(total) },
      { title: t('Change'), kind: 'number', cell: (release) => scoreChange(change(release)) },
      ...dimensions.map((id) => ({
        title: t(capitalized(id)),
        kind: 'number',
        cell: (/** @type {Release} */ { scores }) => score(scores.get(id)),
      })),
    ]),
  ];
}

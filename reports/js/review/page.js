import { groupBy } from '../lib/collections.js';
import { count, date, shortId } from '../lib/format.js';
import { scoreLines } from '../lib/score_lines.js';
import { t } from '../lib/words.js';
import { chapterViews } from './chapter.js';
import { explainingViews } from './explaining.js';
import { historyView } from './history.js';
import { kernelViews } from './kernels.js';
import { readReview } from './model.js';
import { moduleView } from './module_map.js';
import { searchView } from './search.js';
import { thirdPartyView } from './third_parties.js';

/** @param {import('./model.js').Review} review @returns {import('../lib/router.js').View[]} */
function releaseViews(review) {
  const releases = [...groupBy(review.releases, ({ revision }) => revision)].map(
    ([revision, rows]) => ({
      label: rows[0].label ?? shortId(revision),
      time: rows[0].time,
      total: rows[0].total,
      scores: new Map(rows.map(({ dimension, score }) => [dimension, score])),
    }),
  );
  return releases.length > 1
    ? [{ id: 'releases', title: t('Releases'), render: () => scoreLines(releases) }]
    : [];
}

/** @param {unknown} data */
export function reviewPage(data) {
  const review = readReview(data);
  const state = review.kind === 'worktree' ? t('work tree') : t('folder');
  return {
    title: review.subfolder ? `${review.name}/${review.subfolder}` : review.name,
    subtitle: [
      review.kind === 'commit'
        ? [review.forge.commit(review.revision), ` · ${date(review.time)}`]
        : state,
      t(' · {0} C-family files · {1} lines', count(review.cpp_files), count(review.cpp_lines)),
    ],
    views: [
      ...explainingViews(review, data),
      moduleView(review),
      ...chapterViews(review),
      ...kernelViews(review),
      thirdPartyView(review),
      historyView(review),
      ...releaseViews(review),
      searchView(review),
    ],
  };
}

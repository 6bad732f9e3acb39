import { groupBy, sum } from '../lib/collections.js';
import { aside, h, section, svg } from '../lib/dom.js';
import { count, fileName, percent, tail } from '../lib/format.js';
import { scroller, table } from '../lib/lists.js';
import { segment } from '../lib/marks.js';
import { href } from '../lib/router.js';
import { t } from '../lib/words.js';
import { FAULTS, isFault } from './search.js';

/** @typedef {import('./model.js').Review} Review */
/** @typedef {import('./model.js').HotSpot} HotSpot */
/** @typedef {import('./model.js').CodeAge} CodeAge */

const [WIDTH, HEIGHT, CAPTION] = [1000, 520, 18];
const LETTER_WIDTH = 7.2;
const AGES = /** @type {const} */ ([
  ['under_1', t('under a year'), '100%'],
  ['under_2', t('1 to 2 years'), '68%'],
  ['under_4', t('2 to 4 years'), '40%'],
  ['older', t('older'), '16%'],
]);

/** @param {string} path */
const findingsIn = (path) => href('findings', { path, severity: FAULTS });

/** @param {d3.HierarchyRectangularNode<any>} node @param {number} mostCommits */
function tile({ x0, y0, x1, y1, data }, mostCommits) {
  const box = svg('rect', { x: x0, y: y0, width: x1 - x0, height: y1 - y0 });
  box.style.setProperty('--heat', `${5 + (55 * data.commits) / mostCommits}%`);
  const room = Math.floor((x1 - x0 - 6) / LETTER_WIDTH);
  const name = fileName(data.path);
  return svg(
    'a',
    { href: findingsIn(data.path), tabindex: -1 },
    svg(
      'title',
      {},
      t('{0}: {1} recent commits, complexity {2}', data.path, data.commits, count(data.complexity)),
    ),
    box,
    room > 5 &&
      y1 - y0 > 16 &&
      svg(
        'text',
        { x: x0 + 4, y: y0 + 13 },
        name.length > room ? `${name.slice(0, room - 1)}…` : name,
      ),
    room > 9 &&
      y1 - y0 > 32 &&
      svg('text', { x: x0 + 4, y: y0 + 27 }, t('{0} commits', data.commits)),
  );
}

/** @param {HotSpot[]} spots */
function treemap(spots) {
  const children = [...groupBy(spots, ({ module }) => module)].map(([module, files]) => ({
    module,
    children: files,
  }));
  const tree = d3
    .hierarchy(/** @type {any} */ ({ children }))
    .sum((file) => (file.path ? file.commits * file.complexity : 0));
  tree.sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const root = d3
    .treemap()
    .size([WIDTH, HEIGHT])
    .paddingInner((node) => (node.depth ? 1.5 : 6))
    .paddingTop((node) => (node.depth ? CAPTION : 0))(tree);
  const mostCommits = Math.max(...spots.map(({ commits }) => commits));
  const caption = (/** @type {d3.HierarchyRectangularNode<any>} */ { x0, x1, y0, y1, data }) =>
    x1 - x0 > 50 &&
    y1 - y0 > CAPTION &&
    svg(
      'text',
      { x: x0, y: y0 + 13, 'font-weight': 600 },
      tail(data.module, Math.floor((x1 - x0) / 8)),
    );
  const drawing = svg(
    'svg',
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      class: 'treemap',
      role: 'img',
      'aria-label': t('Hot spots; the table below has the same files'),
    },
    root.children?.map(caption),
    root.leaves().map((leaf) => tile(leaf, mostCommits)),
  );
  return h(
    'figure',
    {},
    scroller(t('Hot spots'), drawing),
    h(
      'figcaption',
      {},
      t(
        'The {0} hottest files. Area is recent commits × complexity; a stronger shade is more commits.',
        count(spots.length),
      ),
    ),
  );
}

/** @param {[number, string][]} parts Shares and their shades. @param {string} extra */
function ageBar(parts, extra = '') {
  const segments = parts.map(([share, depth]) => {
    const part = segment(share, '');
    part.style.setProperty('--depth', depth);
    return part;
  });
  return h('span', { class: `bar ages ${extra}`, 'aria-hidden': 'true' }, segments);
}

/** @param {number} share */
const rounded = (share) =>
  share > 0 && share < 0.01 ? '<1%' : percent(Math.round(share * 100) / 100);

/** @param {CodeAge[]} ages */
function ageTable(ages) {
  const shareOf = (/** @type {CodeAge} */ row, /** @type {number} */ lines) =>
    lines / sum(AGES, ([key]) => row[key]);
  return table(
    t('Code age by module'),
    ages,
    [
      {
        title: t('Module'),
        cell: ({ module }) => h('a', { href: href('modules', { module }) }, module),
      },
      {
        title: t('Lines by age'),
        cell: (row) => ageBar(AGES.map(([key, , depth]) => [shareOf(row, row[key]), depth])),
      },
      ...AGES.map(([key, title, depth]) => ({
        title: [ageBar([[1, depth]], 'key'), h('br'), title],
        kind: 'number',
        cell: (/** @type {CodeAge} */ row) => rounded(shareOf(row, row[key])),
      })),
      {
        title: t('From fixes'),
        kind: 'number',
        cell: (row) => rounded(shareOf(row, row.fix_lines)),
      },
      {
        title: t('From features'),
        kind: 'number',
        cell: (row) => rounded(shareOf(row, row.feature_lines)),
      },
    ],
    { first: 20 },
  );
}

/** @param {Review} review */
function render(review) {
  const { hotSpots, ages } = review;
  if (hotSpots.length + ages.length === 0)
    return h('p', {}, t('This scan has no history, so churn and age are not known.'));
  const faults = groupBy(review.findings.filter(isFault), ({ path }) => path);
  return [
    hotSpots.length > 0 &&
      section(
        t('Hot spots'),
        h(
          'p',
          {},
          t('Complex code that keeps changing is where faults and merge conflicts gather.'),
        ),
        treemap(hotSpots),
        table(
          t('Hottest files'),
          hotSpots,
          [
            { title: t('File'), kind: 'lead', cell: ({ path }) => review.forge.place(path) },
            {
              title: t('Findings'),
              kind: 'number',
              cell: ({ path }) =>
                h('a', { href: findingsIn(path) }, count(faults.get(path)?.length ?? 0)),
            },
            { title: t('Recent commits'), kind: 'number', cell: (spot) => count(spot.commits) },
            { title: t('Fixes among them'), kind: 'number', cell: (spot) => count(spot.fixes) },
            { title: t('Authors'), kind: 'number', cell: (spot) => count(spot.authors) },
            { title: t('Complexity'), kind: 'number', cell: (spot) => count(spot.complexity) },
          ],
          { first: 10 },
        ),
      ),
    ages.length > 0 &&
      section(
        t('Code age and firefighting'),
        aside(
          t(
            'Lines of source by the commit that last changed them, counted back from the audited commit. Lines from fixes are the firefighting share.',
          ),
        ),
        ageTable(ages),
      ),
  ];
}

/** @param {Review} review @returns {import('../lib/router.js').View} */
export function historyView(review) {
  return { id: 'history', title: t('Hot spots and age'), render: () => render(review) };
}

import { aside, breakable, h } from '../lib/dom.js';
import { capitalized, count, counted } from '../lib/format.js';
import { table } from '../lib/lists.js';
import { badge, scoreBar, tiles } from '../lib/marks.js';
import { href } from '../lib/router.js';
import { t } from '../lib/words.js';
import { describeIncludes, markOf, weightOf } from './module_graph.js';
import { childrenOf } from './module_tree.js';
import { FAULTS, isFault } from './search.js';

/** @typedef {import('./model.js').Review} Review */
/** @typedef {import('./model.js').Edge} Edge */

/** @param {string} title @param {import('../lib/dom.js').Child[]} children */
function selection(title, ...children) {
  return h(
    'section',
    { class: 'selection', tabindex: -1 },
    h('h2', {}, title),
    ...children,
    h('p', {}, h('a', { href: href('modules') }, t('Close'))),
  );
}

/** @param {Review} review @param {Edge} edge */
export function edgeDetails(review, edge) {
  const members = edge.members ?? [edge];
  const includes = review.includes.filter((row) =>
    members.some(({ source, target }) => source === row.source && target === row.target),
  );
  const files = members.length === 1 ? t('; they are in {0}', counted(edge.files, 'file')) : '';
  /** @type {string[]} */
  const route = JSON.parse(edge.route ?? '[]');
  return selection(
    `${edge.source} → ${edge.target}`,
    h(
      'p',
      {},
      t('{0}{1}. ', describeIncludes(edge), files),
      edge.violations > 0 &&
        t('{0} a declared layer. ', counted(edge.violations, 'crosses', 'cross')),
      edge.closes_cycle > 0 &&
        t('This edge closes a cycle; the way back is {0}.', route.join(' → ')),
    ),
    table(
      t('Includes'),
      includes,
      [
        { title: t('In'), kind: 'lead', cell: ({ path, line }) => review.forge.place(path, line) },
        {
          title: t('Includes'),
          cell: (row) => [
            h('span', { class: 'place' }, breakable(row.header)),
            ' ',
            row.is_violation > 0 && badge('poor', t('layer'), '✕'),
            row.is_structural === 0 && badge('plain', t('makes no cycle')),
          ],
        },
      ],
      { first: 15 },
    ),
    includes.length < edge.includes &&
      aside(
        t(
          'The page holds the first {0}; the view module_includes has them all.',
          count(includes.length),
        ),
      ),
  );
}

/** @param {string} title @param {Edge[]} edges @param {'source' | 'target'} end */
function neighbours(title, edges, end) {
  const link = (/** @type {Edge} */ edge) =>
    h(
      'a',
      { href: href('modules', { from: edge.source, to: edge.target, own: '1' }) },
      `${markOf(edge).sign}${edge[end]} (${count(weightOf(edge))})`,
    );
  return [
    h('h3', {}, title),
    h('p', { class: 'meta' }, edges.length ? edges.map(link) : t('No other module.')),
  ];
}

/** @param {Review} review @param {string} name @param {import('./model.js').Finding[]} faults */
function partsTable(review, name, faults) {
  const parts = review.parts.filter((part) => part.module === name);
  /** @param {string | null} folder Null for the module's own files. */
  const faultsIn = (folder) => {
    const isUnder = (/** @type {string} */ path, /** @type {string | null} */ start) =>
      start !== null && path.startsWith(`${start}/`);
    return faults.filter(({ path }) =>
      folder ? isUnder(path, folder) : !parts.some((part) => isUnder(path, part.folder)),
    ).length;
  };
  return table(
    t('Parts of the module'),
    parts,
    [
      {
        title: t('Folder'),
        cell: ({ folder }) =>
          folder
            ? h(
                'a',
                { href: href('findings', { module: name, path: folder, severity: FAULTS }) },
                breakable(folder),
              )
            : t('Its own files'),
      },
      { title: t('Files'), kind: 'number', cell: (part) => count(part.files) },
      { title: t('All lines'), kind: 'number', cell: (part) => count(part.lines) },
      { title: t('Findings'), kind: 'number', cell: ({ folder }) => count(faultsIn(folder)) },
    ],
    { first: 12 },
  );
}

/** @param {Review} review @param {string} name */
function scoreTable(review, name) {
  const scores = review.moduleScores.get(name) ?? [];
  return table(t('Scores of the module'), review.dimensions, [
    {
      title: t('Dimension'),
      cell: ({ id }) =>
        h(
          'a',
          { href: href('findings', { module: name, dimension: id, severity: FAULTS }) },
          t(capitalized(id)),
        ),
    },
    {
      title: t('Score'),
      cell: ({ id }) => scoreBar(scores.find(({ dimension }) => dimension === id)?.score ?? null),
    },
  ]);
}

/** @param {Review} review @param {import('./model.js').Module} module */
export function moduleDetails(review, module) {
  const name = module.module;
  const faults = review.findings.filter((finding) => finding.module === name && isFault(finding));
  const children = childrenOf(review, name);
  return selection(
    name,
    tiles([
      [count(module.source_lines), t('lines of source')],
      [count(module.files), t('files')],
      [
        h(
          'a',
          { href: href('findings', { module: name, severity: FAULTS }) },
          count(faults.length),
        ),
        t('findings, without strengths'),
      ],
    ]),
    children.length > 0 &&
      h(
        'p',
        {},
        t('These are its own files. It holds {0} too: ', counted(children.length, 'module')),
        h('a', { href: href('modules', { within: name }) }, t('see their map')),
        t('.'),
      ),
    h(
      'div',
      { class: 'columns' },
      h(
        'div',
        {},
        h('h3', {}, t('Its scores')),
        scoreTable(review, name),
        neighbours(
          t('It includes'),
          review.edges.filter(({ source }) => source === name),
          'target',
        ),
        neighbours(
          t('It is included by'),
          review.edges.filter(({ target }) => target === name),
          'source',
        ),
      ),
      h('div', {}, h('h3', {}, t('Its parts')), partsTable(review, name, faults)),
    ),
  );
}

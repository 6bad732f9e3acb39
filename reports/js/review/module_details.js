import { aside, breakable, h } from '../lib/dom.js';
import { capitalized, count, counted } from '../lib/format.js';
import { table } from '../lib/lists.js';
import { badge, scoreBar, tiles } from '../lib/marks.js';
import { href } from '../lib/router.js';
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
    h('p', {}, h('a', { href: href('modules') }, 'Close')),
  );
}

/** @param {Review} review @param {Edge} edge */
export function edgeDetails(review, edge) {
  const members = edge.members ?? [edge];
  const includes = review.includes.filter((row) =>
    members.some(({ source, target }) => source === row.source && target === row.target),
  );
  const files = members.length === 1 ? `; they are in ${counted(edge.files, 'file')}` : '';
  /** @type {string[]} */
  const route = JSON.parse(edge.route ?? '[]');
  return selection(
    `${edge.source} → ${edge.target}`,
    h(
      'p',
      {},
      `${describeIncludes(edge)}${files}. `,
      edge.violations > 0 && `${counted(edge.violations, 'crosses', 'cross')} a declared layer. `,
      edge.closes_cycle > 0 && `This edge closes a cycle; the way back is ${route.join(' → ')}.`,
    ),
    table(
      'Includes',
      includes,
      [
        { title: 'In', kind: 'lead', cell: ({ path, line }) => review.forge.place(path, line) },
        {
          title: 'Includes',
          cell: (row) => [
            h('span', { class: 'place' }, breakable(row.header)),
            ' ',
            row.is_violation > 0 && badge('poor', 'layer', '✕'),
            row.is_structural === 0 && badge('plain', 'makes no cycle'),
          ],
        },
      ],
      { first: 15 },
    ),
    includes.length < edge.includes &&
      aside(
        `The page holds the first ${count(includes.length)}; the view module_includes has them all.`,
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
    h('p', { class: 'meta' }, edges.length ? edges.map(link) : 'No other module.'),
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
    'Parts of the module',
    parts,
    [
      {
        title: 'Folder',
        cell: ({ folder }) =>
          folder
            ? h(
                'a',
                { href: href('findings', { module: name, path: folder, severity: FAULTS }) },
                breakable(folder),
              )
            : 'Its own files',
      },
      { title: 'Files', kind: 'number', cell: (part) => count(part.files) },
      { title: 'All lines', kind: 'number', cell: (part) => count(part.lines) },
      { title: 'Findings', kind: 'number', cell: ({ folder }) => count(faultsIn(folder)) },
    ],
    { first: 12 },
  );
}

/** @param {Review} review @param {string} name */
function scoreTable(review, name) {
  const scores = review.moduleScores.get(name) ?? [];
  return table('Scores of the module', review.dimensions, [
    {
      title: 'Dimension',
      cell: ({ id }) =>
        h(
          'a',
          { href: href('findings', { module: name, dimension: id, severity: FAULTS }) },
          capitalized(id),
        ),
    },
    {
      title: 'Score',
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
      [count(module.source_lines), 'lines of source'],
      [count(module.files), 'files'],
      [
        h(
          'a',
          { href: href('findings', { module: name, severity: FAULTS }) },
          count(faults.length),
        ),
        'findings, without strengths',
      ],
    ]),
    children.length > 0 &&
      h(
        'p',
        {},
        `These are its own files. It holds ${counted(children.length, 'module')} too: `,
        h('a', { href: href('modules', { within: name }) }, 'see their map'),
        '.',
      ),
    h(
      'div',
      { class: 'columns' },
      h(
        'div',
        {},
        h('h3', {}, 'Its scores'),
        scoreTable(review, name),
        neighbours(
          'It includes',
          review.edges.filter(({ source }) => source === name),
          'target',
        ),
        neighbours(
          'It is included by',
          review.edges.filter(({ target }) => target === name),
          'source',
        ),
      ),
      h('div', {}, h('h3', {}, 'Its parts'), partsTable(review, name, faults)),
    ),
  );
}

import { aside, h, section, unknown } from '../lib/dom.js';
import { capitalized, count, counted, score } from '../lib/format.js';
import { scroller, table } from '../lib/lists.js';
import { scoreBar, tiles } from '../lib/marks.js';
import { href } from '../lib/router.js';
import { t } from '../lib/words.js';
import { edgeDetails, moduleDetails } from './module_details.js';
import { describeEdge, markOf, moduleGraph, weightOf } from './module_graph.js';
import { cutTree } from './module_tree.js';

/** @typedef {import('./model.js').Review} Review */
/** @typedef {import('./model.js').Module} Module */
/** @typedef {import('./model.js').Edge} Edge */

const MOST_MODULES = 24;

/** @param {Module} module */
const moduleLink = ({ module }) => h('a', { href: href('modules', { module }) }, module);

/** @param {Edge} edge */
const isStructural = (edge) => edge.source_includes > 0 || edge.violations > 0;

/** @param {Module[]} modules @param {Edge[]} edges @param {string} within */
function matrix(modules, edges, within) {
  const ordered = [...modules].sort((a, b) => b.level - a.level);
  const cell = (/** @type {Module} */ from, /** @type {Module} */ to) => {
    const edge = edges.find(({ source, target }) => source === from.module && target === to.module);
    if (!edge) return h('td', { class: from === to && 'self' });
    const { tone, sign } = markOf(edge);
    const link = {
      href: href('modules', { from: edge.source, to: edge.target, within }),
      title: describeEdge(edge),
      'aria-label': describeEdge(edge),
    };
    if (!isStructural(edge)) return h('td', { class: 'muted' }, h('a', link, `(${edge.includes})`));
    return h('td', { class: tone }, h('a', link, sign, weightOf(edge)));
  };
  const head = h(
    'tr',
    {},
    h('td'),
    ordered.map(({ module }, at) => h('th', { scope: 'col', title: module }, at + 1)),
  );
  const rows = ordered.map((from, at) =>
    h(
      'tr',
      {},
      h('th', { scope: 'row' }, `${at + 1} `, moduleLink(from)),
      ordered.map((to) => cell(from, to)),
    ),
  );
  return scroller(
    t('Dependency matrix'),
    h('table', { class: 'matrix' }, h('thead', {}, head), h('tbody', {}, rows)),
  );
}

/** @param {Review} review */
function scoresByModule(review) {
  const scoreOf = (/** @type {Module} */ { module }, /** @type {string} */ id) =>
    score(review.moduleScores.get(module)?.find(({ dimension }) => dimension === id)?.score);
  return table(
    t('Scores by module'),
    review.modules.filter(({ source_lines }) => source_lines > 0),
    [
      { title: t('Module'), cell: moduleLink },
      { title: t('Lines of source'), kind: 'number', cell: (module) => count(module.source_lines) },
      { title: t('Total'), cell: (module) => scoreBar(module.score) },
      ...review.dimensions.map(({ id }) => ({
        title: t(capitalized(id)),
        kind: 'number',
        cell: (/** @type {Module} */ module) => scoreOf(module, id),
      })),
    ],
    { first: MOST_MODULES },
  );
}

/** @param {Review} review @param {import('../lib/router.js').State} state */
function render(review, state) {
  const coded = review.modules.filter(({ source_lines }) => source_lines > 0);
  if (coded.length === 0) return h('p', {}, t('No module has hand-written C or C++ source.'));
  const root = review.modules.find(({ parent }) => parent === null) ?? coded[0];
  const top = review.modules.find(({ module }) => module === state.within) ?? root;
  const { boxes, edges: between } = cutTree(review, top, MOST_MODULES);
  const linked = new Set(between.flatMap(({ source, target }) => [source, target]));
  const drawn = (
    boxes.length > 8 && linked.size > 0 ? boxes.filter(({ module }) => linked.has(module)) : boxes
  ).slice(0, MOST_MODULES);
  const names = new Set(drawn.map(({ module }) => module));
  const edges = between.filter(({ source, target }) => names.has(source) && names.has(target));
  const edge = (state.own ? review.edges : between).find(
    ({ source, target }) => source === state.from && target === state.to,
  );
  const module = review.modules.find((candidate) => candidate.module === state.module);
  const closing = review.edges.filter((each) => each.closes_cycle).length;
  return [
    state.module && !module ? unknown(t('module'), state.module) : null,
    (state.from || state.to) && !edge
      ? unknown(t('edge'), `${state.from ?? ''} → ${state.to ?? ''}`)
      : null,
    tiles([
      [count(coded.length), t('modules with source')],
      [count(review.modules.filter(({ cycle }) => cycle !== null).length), t('of them in a cycle')],
      closing > 0 && [
        count(closing),
        closing === 1 ? t('edge closes it') : t('edges close the cycles'),
      ],
      review.boundaries > 0 && [count(review.violations), t('includes cross a declared layer')],
    ]),
    top !== root &&
      aside(
        t('Only what {0} holds is drawn. ', top.module),
        h('a', { href: href('modules') }, t('See the whole map.')),
      ),
    drawn.length < boxes.length &&
      aside(
        t(
          'The {0} are drawn. The last table has them all.',
          counted(drawn.length, 'largest connected module'),
        ),
      ),
    moduleGraph(drawn, edges.filter(isStructural), state),
    edge && edgeDetails(review, edge),
    module && moduleDetails(review, module),
    edges.length > 0 &&
      section(
        t('Dependency matrix'),
        aside(
          t(
            'A row includes a column; in strict layers nothing lies below the diagonal. Numbers count includes from source; those in brackets, such as from tests alone, make no cycle.',
          ),
        ),
        matrix(drawn, edges, state.within ?? ''),
      ),
    section(t('Scores by module'), scoresByModule(review)),
  ];
}

/** @param {Review} review @returns {import('../lib/router.js').View} */
export function moduleView(review) {
  return { id: 'modules', title: t('Module map'), render: (state) => render(review, state) };
}

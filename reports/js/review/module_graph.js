import { h, svg } from '../lib/dom.js';
import { count, counted, score, tail } from '../lib/format.js';
import { scroller } from '../lib/lists.js';
import { isOnPaper } from '../lib/paper.js';
import { href } from '../lib/router.js';
import { t } from '../lib/words.js';
import { layOut } from './module_layout.js';

/** @typedef {import('./model.js').Module} Module */
/** @typedef {import('./model.js').Edge} Edge */

/** More cannot be read; the matrix has the rest. */
const MOST_EDGES = 45;
const CROWDED = 30;
/** These are drawn even where a longer way implies them. */
const HEAVIEST = 10;
const ARROW = {
  viewBox: '0 0 8 8',
  refX: 7,
  refY: 4,
  markerWidth: 9,
  markerHeight: 9,
  markerUnits: 'userSpaceOnUse',
  orient: 'auto',
};

/** @param {Edge} edge */
export function markOf(edge) {
  if (edge.violations > 0)
    return { tone: 'poor', sign: '✕ ', meaning: t('crosses a declared layer') };
  if (edge.closes_cycle) return { tone: 'fair', sign: '↺ ', meaning: t('closes a cycle') };
  return { tone: 'plain', sign: '', meaning: '' };
}

/** The number on an arrow: the includes that cycles are judged by, if it has any. @param {Edge} edge */
export const weightOf = (edge) => edge.source_includes || edge.includes;

/** @param {Edge} edge */
export function describeIncludes({ includes, source_includes }) {
  if (source_includes === 0) return t('{0} that make no cycle', counted(includes, 'include'));
  const others = includes - source_includes;
  return t(
    '{0} from source{1}',
    counted(source_includes, 'include'),
    others ? t(' and {0}, such as from tests', counted(others, 'other')) : '',
  );
}

/** @param {Edge} edge */
export function describeEdge(edge) {
  const { meaning } = markOf(edge);
  return `${edge.source} → ${edge.target}: ${describeIncludes(edge)}${meaning && `; ${meaning}`}`;
}

/** @param {Edge} edge */
const isMarked = (edge) => markOf(edge).tone !== 'plain';

/**
 * Drops the edges that a longer way implies, so that the layers stay visible. While there is room,
 * that way must be about as heavy.
 * @param {Edge[]} edges
 */
function essential(edges) {
  const plain = edges.filter((edge) => !isMarked(edge)).sort((a, b) => weightOf(b) - weightOf(a));
  const leastShare = edges.length > CROWDED ? 0 : 0.5;
  const isImplied = (/** @type {Edge} */ edge) => {
    const reached = new Set([edge.source]);
    for (const module of reached) {
      for (const next of plain) {
        if (
          next !== edge &&
          next.source === module &&
          weightOf(next) >= leastShare * weightOf(edge)
        )
          reached.add(next.target);
      }
    }
    return reached.has(edge.target);
  };
  const marked = edges.filter(isMarked).sort((a, b) => b.violations - a.violations);
  return [
    ...marked.slice(0, MOST_EDGES / 5),
    ...plain.filter((edge, at) => at < HEAVIEST || !isImplied(edge)),
  ].slice(0, MOST_EDGES);
}

/** @param {Edge} edge @param {import('./module_layout.js').Route} route @param {boolean} isChosen @param {string} prefix @param {string} within */
function drawEdge(edge, route, isChosen, prefix, within) {
  const { tone, sign } = markOf(edge);
  const d = route.path;
  return svg(
    'a',
    {
      href: href('modules', { from: edge.source, to: edge.target, within }),
      class: `edge ${tone}${isChosen ? ' chosen' : ''}`,
    },
    svg('title', {}, describeEdge(edge)),
    svg('path', { d, class: 'reach' }),
    svg('path', {
      d,
      'stroke-width': 1 + Math.log10(weightOf(edge)) / 1.5,
      'marker-end': `url(#${prefix}-${tone})`,
    }),
    svg('text', { x: route.x, y: route.y + 4 }, sign.trim(), count(weightOf(edge))),
  );
}

/** @param {Module} module @param {dagre.Node} box @param {boolean} isChosen @param {string} within */
function drawNode(module, { x, y, width, height }, isChosen, within) {
  const isCyclic = module.cycle !== null;
  return svg(
    'a',
    {
      href: href('modules', { module: module.module, within }),
      class: `node${isCyclic ? ' cyclic' : ''}${isChosen ? ' chosen' : ''}`,
    },
    svg('title', {}, module.module, isCyclic && t(', in a cycle')),
    svg('rect', { x: x - width / 2, y: y - height / 2, width, height, rx: 6 }),
    svg('text', { x, y: y - 3 }, tail(module.module, 28)),
    svg(
      'text',
      { x, y: y + 13, class: 'muted' },
      isCyclic && '↺ ',
      t('{0} lines', d3.format('.2~s')(module.source_lines)),
      module.score !== null && ` · ${score(module.score)}`,
    ),
  );
}

/** @param {Module[]} modules @param {Edge[]} allEdges @param {import('../lib/router.js').State} state */
export function moduleGraph(modules, allEdges, state) {
  const edges = essential(allEdges);
  const { size, boxes, routes } = layOut(
    modules.map(({ module }) => ({
      id: module,
      width: Math.max(126, 8 * tail(module, 28).length + 18),
    })),
    edges.map((edge) => ({
      ...edge,
      isUpward: edge.closes_cycle > 0,
      weight: isMarked(edge) ? 1 : 2,
    })),
  );
  const prefix = isOnPaper() ? 'paper-arrow' : 'arrow';
  const within = state.within ?? '';
  const isChosen = (/** @type {Edge} */ edge) =>
    edge.source === state.from && edge.target === state.to;
  const drawing = svg(
    'svg',
    { viewBox: `0 0 ${size.width} ${size.height}`, class: 'graph' },
    ['plain', 'fair', 'poor'].map((tone) =>
      svg(
        'marker',
        { id: `${prefix}-${tone}`, class: tone, ...ARROW },
        svg('path', { d: 'M0,0L8,4L0,8z' }),
      ),
    ),
    edges.map((edge, at) => drawEdge(edge, routes[at], isChosen(edge), prefix, within)),
    modules.map((module, at) =>
      drawNode(module, boxes[at], module.module === state.module, within),
    ),
  );
  drawing.style.maxWidth = `${size.width}px`;
  drawing.style.minWidth = `${0.92 * (size.width ?? 0)}px`;
  const hidden = allEdges.length - edges.length;
  return h(
    'figure',
    {},
    scroller(t('Module graph'), drawing),
    h(
      'figcaption',
      {},
      t(
        'A module includes those below it; numbers count includes from source. ✕ crosses a declared layer. ↺ is in a cycle, or closes one. ',
      ),
      hidden > 0 &&
        t(
          '{0} only in the matrix, most because a longer way implies them.',
          counted(hidden, 'more edge is', 'more edges are'),
        ),
    ),
  );
}
